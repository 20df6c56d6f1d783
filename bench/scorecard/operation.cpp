#include "scorecard/operation.hpp"

#include <algorithm>

namespace shoal::scorecard {
namespace {

double gemm_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  const Matrix& b = sample.before[1];
  const Matrix& c = sample.after[2];
  const Matrix x = probe(c.cols());
  return norm(c * x - a * (b * x)) / (norm(a) * norm(b));
}

double cholesky_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  const Matrix factor = triangle_of(sample.after[0], sample.triangle);
  const Matrix x = probe(a.cols());
  const Matrix product = sample.triangle == Triangle::lower ? factor * (adjoint(factor) * x)
                                                            : adjoint(factor) * (factor * x);
  return norm(a * x - product) / norm(a);
}

double solve_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  const Matrix& b = sample.before[1];
  const Matrix& x = sample.after[1];
  return norm(b - a * x) / (norm(a) * norm(x));
}

}  // namespace

const std::vector<Operation>& operations() {
  using enum Item;
  using enum Role;
  constexpr Parameter info{integer, status};
  static const std::vector<Operation> all{
      {Op::gemm, "gemm", {{matrix, input}, {matrix, input}, {matrix, output}}, gemm_residual},
      {Op::cholesky, "cholesky", {{positive_definite_matrix, in_place}, info}, cholesky_residual},
      {Op::spd_solve,
       "spd_solve",
       {{positive_definite_matrix, consumed}, {vector, in_place}, info},
       solve_residual},
  };
  return all;
}

const Operation& operation(Op op) { return *std::ranges::find(operations(), op, &Operation::op); }

}  // namespace shoal::scorecard
