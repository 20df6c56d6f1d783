#include "harness/operation.hpp"

#include <algorithm>
#include <map>

namespace shoal::bench {

const std::vector<Operation>& operations() {
  using enum Item;
  using enum Role;
  constexpr Parameter info{integer, status};
  static const std::vector<Parameter> factors_and_product{
      {matrix, input}, {right_side, input}, {product, output}};
  static const std::vector<Operation> all{
      {Op::gemm, "gemm", factors_and_product, product_residual},
      {Op::gemv, "gemv", factors_and_product, product_residual},
      {Op::cholesky, "cholesky", {{positive_definite_matrix, in_place}, info}, cholesky_residual},
      {Op::spd_solve,
       "spd_solve",
       {{positive_definite_matrix, consumed}, {right_side, in_place}, info},
       solve_residual},
      {Op::lu, "lu", {{matrix, in_place}, {pivots, output}, info}, lu_residual},
      {Op::solve, "solve", {{matrix, consumed}, {right_side, in_place}, info}, solve_residual},
      {Op::inv, "inv", {{matrix, in_place}, {matrix, spare}, info}, inv_residual},
      {Op::qr, "qr", {{matrix, in_place}, {vector, output}, info}, qr_residual},
      {Op::eigh,
       "eigh",
       {{hermitian_matrix, in_place}, {real_vector, output}, info},
       eigh_residual},
      {Op::svd,
       "svd",
       {{matrix, consumed}, {matrix, output}, {real_vector, output}, {square, output}, info},
       svd_residual},
      {Op::copy, "copy", {{matrix, input}, {matrix, output}}, copy_residual},
      // Any matrix with a safe diagonal is the LU factors of something.
      {Op::lu_solve,
       "lu_solve",
       {{positive_definite_matrix, input},
        {pivots, input},
        {right_side, input},
        {right_side, output}},
       lu_solve_residual},
      {Op::qr_compact,
       "qr_compact",
       {{matrix, input}, {matrix, output}, {vector, output}, info},
       qr_compact_residual},
      {Op::qr_thin,
       "qr_thin",
       {{matrix, input}, {matrix, output}, {square, output}, info},
       qr_thin_residual},
      // X replaces the leading rows of B.
      {Op::lstsq,
       "lstsq",
       {{matrix, consumed}, {product, in_place}, {integer, output}, info},
       lstsq_residual},
      {Op::eigvalsh,
       "eigvalsh",
       {{hermitian_matrix, input}, {real_vector, output}, info},
       eigvalsh_residual},
      {Op::svdvals, "svdvals", {{matrix, input}, {real_vector, output}, info}, svdvals_residual},
  };
  return all;
}

const Operation& operation(Op op) { return *std::ranges::find(operations(), op, &Operation::op); }

double flops_of(const Cell& cell) {
  const double m = cell.rows, n = cell.n, k = cell.columns;
  // A shared matrix is factored once.
  const double cube = n * n * n / static_cast<double>(cell.shared_matrix ? cell.count : 1);
  const std::map<Op, double> multiply_adds{{Op::gemm, m * n * k},
                                           {Op::gemv, m * n},
                                           {Op::cholesky, cube / 6},
                                           {Op::spd_solve, cube / 6 + n * n * k},
                                           {Op::lu, cube / 3},
                                           {Op::solve, cube / 3 + n * n * k},
                                           {Op::inv, cube},
                                           {Op::qr, m * n * n - cube / 3},
                                           {Op::eigh, 5 * cube / 3},
                                           {Op::svd, 4 * m * n * n - 2 * cube / 3},
                                           {Op::copy, 0}};
  return multiply_adds.at(cell.op) * (cell.type == Type::c64 || cell.type == Type::c128 ? 8 : 2);
}

}  // namespace shoal::bench
