#include "scorecard/operation.hpp"

#include <algorithm>

namespace shoal::scorecard {

const std::vector<Operation>& operations() {
  using enum Item;
  using enum Role;
  constexpr Parameter info{integer, status};
  static const std::vector<Operation> all{
      {Op::gemm, "gemm", {{matrix, input}, {matrix, input}, {matrix, output}}, product_residual},
      {Op::gemv, "gemv", {{matrix, input}, {vector, input}, {vector, output}}, product_residual},
      {Op::cholesky, "cholesky", {{positive_definite_matrix, in_place}, info}, cholesky_residual},
      {Op::spd_solve,
       "spd_solve",
       {{positive_definite_matrix, consumed}, {vector, in_place}, info},
       solve_residual},
      {Op::lu, "lu", {{matrix, in_place}, {pivots, output}, info}, lu_residual},
      {Op::solve, "solve", {{matrix, consumed}, {vector, in_place}, info}, solve_residual},
      {Op::inv, "inv", {{matrix, in_place}, {matrix, spare}, info}, inv_residual},
      {Op::qr, "qr", {{matrix, in_place}, {vector, output}, info}, qr_residual},
      {Op::eigh,
       "eigh",
       {{hermitian_matrix, in_place}, {real_vector, output}, info},
       eigh_residual},
      {Op::svd,
       "svd",
       {{matrix, consumed}, {matrix, output}, {real_vector, output}, {matrix, output}, info},
       svd_residual},
      {Op::copy, "copy", {{matrix, input}, {matrix, output}}, copy_residual},
  };
  return all;
}

const Operation& operation(Op op) { return *std::ranges::find(operations(), op, &Operation::op); }

}  // namespace shoal::scorecard
