#include "support/every_operation.hpp"

namespace shoal::test {

#define SHOAL_OPERATION(function, fast_orders, ...)                              \
  Operation<T> {                                                                 \
#function, fast_orders.largest(), fast_orders.matrices_on_chip,              \
        [](const Launch <Exec>& exec,                                            \
           const Operands <T>& o) { return shoal::function(exec, __VA_ARGS__); } \
  }

template <class Matrices>
Matrices first_column(Matrices matrices) {
  matrices.array.layout.dimensions[matrices.rank - 1].extent = 1;
  return matrices;
}

template <class T>
std::vector<Operation<T>> every_operation() {
  constexpr FastOrders products{.openmp = 512, .cuda = any_order};
  constexpr FastOrders direct{.openmp = 128, .cuda = 128};
  constexpr FastOrders orthogonal{.openmp = 128, .cuda = 128};
  constexpr FastOrders pseudo_inverses{.openmp = 128, .cuda = 128, .matrices_on_chip = 2};
  constexpr FastOrders copies{.openmp = 128, .cuda = any_order};
  constexpr FastOrders none;
  std::vector<Operation<T>> operations{
      SHOAL_OPERATION(gemm, products, o.a.matrices(), o.b.matrices(), o.result.matrices(),
                      {.alpha = 0.3}),
      SHOAL_OPERATION(cholesky, direct, o.a.matrices(), o.result.matrices(), o.info.scalars()),
      SHOAL_OPERATION(cholesky_solve, direct, o.a.matrices(), o.b.matrices(), o.result.matrices()),
      SHOAL_OPERATION(solve_triangular, direct, o.a.matrices(), o.b.matrices(),
                      o.result.matrices()),
      SHOAL_OPERATION(spd_solve, direct, o.a.matrices(), o.b.vectors(), o.result.vectors(),
                      o.info.scalars()),
      SHOAL_OPERATION(gemv, products, o.a.matrices(), o.b.vectors(), o.result.vectors()),
      SHOAL_OPERATION(outer, products, o.a.vectors(), o.b.vectors(), o.result.matrices()),
      SHOAL_OPERATION(gram, products, o.b.matrices(), o.result.matrices()),
      SHOAL_OPERATION(dot, none, o.a.vectors(), o.b.vectors(), o.result.scalars()),
      SHOAL_OPERATION(vdot, none, o.a.vectors(), o.b.vectors(), o.result.scalars()),
      SHOAL_OPERATION(trace, none, o.a.matrices(), o.result.scalars()),
      SHOAL_OPERATION(norm, none, o.a.matrices(), o.reals.scalars()),
      SHOAL_OPERATION(copy, copies, transpose(o.a.matrices()), o.result.matrices()),
      SHOAL_OPERATION(lu, direct, o.b.matrices(), o.result.matrices(), o.integers.vectors(),
                      o.info.scalars()),
      SHOAL_OPERATION(lu_solve, direct, o.a.matrices(), o.zero_pivots.vectors(), o.b.matrices(),
                      o.result.matrices()),
      SHOAL_OPERATION(solve, direct, o.a.matrices(), o.b.matrices(), o.result.matrices(),
                      o.info.scalars()),
      SHOAL_OPERATION(inv, direct, o.a.matrices(), o.result.matrices(), o.info.scalars()),
      SHOAL_OPERATION(det, direct, o.b.matrices(), o.result.scalars(), o.info.scalars()),
      SHOAL_OPERATION(slogdet, direct, o.a.matrices(), o.result.scalars(), o.reals.scalars(),
                      o.info.scalars()),
      SHOAL_OPERATION(qr, orthogonal, o.a.matrices(), o.result.matrices(), o.second.matrices(),
                      o.info.scalars()),
      SHOAL_OPERATION(qr_compact, orthogonal, o.a.matrices(), o.result.matrices(),
                      o.second.vectors(), o.info.scalars()),
      SHOAL_OPERATION(apply_q, orthogonal, o.a.matrices(), o.a.vectors(), o.b.matrices(),
                      o.result.matrices()),
      SHOAL_OPERATION(lstsq, pseudo_inverses, o.a.matrices(), o.b.vectors(), o.result.vectors(),
                      o.integers.scalars(), o.info.scalars()),
      SHOAL_OPERATION(pinv, pseudo_inverses, o.a.matrices(), o.result.matrices(), o.info.scalars()),
      SHOAL_OPERATION(matrix_rank, none, o.a.matrices(), o.integers.scalars(), o.info.scalars()),
      SHOAL_OPERATION(cond, none, o.a.matrices(), o.reals.scalars(), o.info.scalars()),
      SHOAL_OPERATION(eigh, orthogonal, o.a.matrices(), o.reals.vectors(), o.result.matrices(),
                      o.info.scalars()),
      SHOAL_OPERATION(eigvalsh, orthogonal, o.a.matrices(), o.reals.vectors(), o.info.scalars()),
      SHOAL_OPERATION(svd, orthogonal, o.a.matrices(), o.result.matrices(), o.reals.vectors(),
                      o.second.matrices(), o.info.scalars()),
      SHOAL_OPERATION(svdvals, orthogonal, o.a.matrices(), o.reals.vectors(), o.info.scalars()),
      SHOAL_OPERATION(einsum, products, "...ji,...jk->...ik", o.a.matrices(), o.b.matrices(),
                      o.result.matrices()),
  };
  if constexpr (std::is_floating_point_v<T>) {
    constexpr FastOrders rows{.openmp = any_order, .cuda = any_order};
    operations.push_back(SHOAL_OPERATION(softmax, rows, o.b.matrices(), o.result.matrices()));
    operations.push_back(SHOAL_OPERATION(log_softmax_backward, rows, o.a.matrices(), o.b.matrices(),
                                         o.result.matrices()));
    operations.push_back(
        SHOAL_OPERATION(gemv_softmax, rows, o.a.matrices(), o.b.vectors(), o.result.vectors()));
    constexpr FastOrders heads{.openmp = any_order, .cuda = 128};
    operations.push_back(SHOAL_OPERATION(attention, heads, o.b.matrices(), o.a.matrices(),
                                         o.a.matrices(), o.result.matrices(), o.second.vectors(),
                                         {.causal = true}));
    // Its O, lse and dO are just some numbers.
    operations.push_back(SHOAL_OPERATION(
        attention_backward, heads, o.b.matrices(), o.b.matrices(), first_column(o.a.matrices()),
        first_column(o.b.matrices()), o.a.vectors(), first_column(o.b.matrices()),
        o.result.matrices(), o.second.matrices(), o.reals.matrices()));
    operations.push_back(SHOAL_OPERATION(gemm, products, o.a.matrices(), o.b.matrices(),
                                         o.b.matrices(), o.result.matrices(),
                                         {.activation = Activation::relu}));
  }
  return operations;
}

#if SHOAL_ENABLE_F32
template std::vector<Operation<float>> every_operation();
#endif
template std::vector<Operation<double>> every_operation();
#if SHOAL_ENABLE_C64
template std::vector<Operation<std::complex<float>>> every_operation();
#endif
#if SHOAL_ENABLE_C128
template std::vector<Operation<std::complex<double>>> every_operation();
#endif

}  // namespace shoal::test
