// How wrong one result is, relative to its operands' norms: at most a small multiple of n·ε.
#pragma once

#include <vector>

#include "harness/conventions.hpp"
#include "harness/matrix.hpp"

namespace shoal::bench {

/// One member of the batch, indexed by parameter.
struct Sample {
  std::vector<Matrix> before;  ///< Of the parameters that are read.
  std::vector<Matrix> after;   ///< Of those that are results.
  Conventions conventions;
};

double product_residual(const Sample& sample);
double cholesky_residual(const Sample& sample);
double solve_residual(const Sample& sample);
double lu_residual(const Sample& sample);
double lu_solve_residual(const Sample& sample);
double inv_residual(const Sample& sample);
double qr_residual(const Sample& sample);
double qr_compact_residual(const Sample& sample);
double qr_thin_residual(const Sample& sample);
double lstsq_residual(const Sample& sample);
double eigh_residual(const Sample& sample);
double eigvalsh_residual(const Sample& sample);
double svd_residual(const Sample& sample);
double svdvals_residual(const Sample& sample);
double copy_residual(const Sample& sample);

}  // namespace shoal::bench
