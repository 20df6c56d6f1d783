// LAPACK as the oracle, in double precision.
#pragma once

#include "support/dense.hpp"

namespace shoal::test::lapack {

struct Lu {
  Dense factors;
  /// A column, counted from zero.
  Dense pivots;
  int info;
};
Lu lu(const Dense& a);

struct Qr {
  Dense factors;
  Dense tau;
};
Qr qr(const Dense& a);
/// The full Q of a compact factorisation.
Dense form_q(const Qr& qr);

/// Each as a column.
Dense eigenvalues(const Dense& a);
Dense singular_values(const Dense& a);

struct LeastSquares {
  Dense x;
  int rank;
};
LeastSquares least_squares(const Dense& a, const Dense& b, double rtol);

}  // namespace shoal::test::lapack
