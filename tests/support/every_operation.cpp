#include "support/every_operation.hpp"

namespace shoal::test {

#define SHOAL_OPERATION(function, has_fast_path, ...)                            \
  Operation<T> {                                                                 \
#function, has_fast_path,                                                    \
        [](const Launch <Exec>& exec,                                            \
           const Operands <T>& o) { return shoal::function(exec, __VA_ARGS__); } \
  }

template <class T>
std::vector<Operation<T>> every_operation() {
  return {
      SHOAL_OPERATION(gemm, true, o.a.matrices(), o.b.matrices(), o.result.matrices(),
                      {.alpha = 0.3}),
      SHOAL_OPERATION(cholesky, true, o.a.matrices(), o.result.matrices(), o.info.scalars()),
      SHOAL_OPERATION(cholesky_solve, true, o.a.matrices(), o.b.matrices(), o.result.matrices()),
      SHOAL_OPERATION(solve_triangular, true, o.a.matrices(), o.b.matrices(), o.result.matrices()),
      SHOAL_OPERATION(spd_solve, true, o.a.matrices(), o.b.vectors(), o.result.vectors(),
                      o.info.scalars()),
      SHOAL_OPERATION(gemv, true, o.a.matrices(), o.b.vectors(), o.result.vectors()),
      SHOAL_OPERATION(outer, true, o.a.vectors(), o.b.vectors(), o.result.matrices()),
      SHOAL_OPERATION(gram, true, o.b.matrices(), o.result.matrices()),
      SHOAL_OPERATION(dot, false, o.a.vectors(), o.b.vectors(), o.result.scalars()),
      SHOAL_OPERATION(vdot, false, o.a.vectors(), o.b.vectors(), o.result.scalars()),
      SHOAL_OPERATION(trace, false, o.a.matrices(), o.result.scalars()),
      SHOAL_OPERATION(norm, false, o.a.matrices(), o.reals.scalars()),
      SHOAL_OPERATION(copy, false, transpose(o.a.matrices()), o.result.matrices()),
      SHOAL_OPERATION(lu, false, o.b.matrices(), o.result.matrices(), o.integers.vectors(),
                      o.info.scalars()),
      SHOAL_OPERATION(lu_solve, false, o.a.matrices(), o.zero_pivots.vectors(), o.b.matrices(),
                      o.result.matrices()),
      SHOAL_OPERATION(solve, false, o.a.matrices(), o.b.matrices(), o.result.matrices(),
                      o.info.scalars()),
      SHOAL_OPERATION(inv, false, o.a.matrices(), o.result.matrices(), o.info.scalars()),
      SHOAL_OPERATION(det, false, o.b.matrices(), o.result.scalars(), o.info.scalars()),
      SHOAL_OPERATION(slogdet, false, o.a.matrices(), o.result.scalars(), o.reals.scalars(),
                      o.info.scalars()),
      SHOAL_OPERATION(qr, false, o.a.matrices(), o.result.matrices(), o.second.matrices(),
                      o.info.scalars()),
      SHOAL_OPERATION(qr_compact, false, o.a.matrices(), o.result.matrices(), o.second.vectors(),
                      o.info.scalars()),
      SHOAL_OPERATION(apply_q, false, o.a.matrices(), o.a.vectors(), o.b.matrices(),
                      o.result.matrices()),
      SHOAL_OPERATION(lstsq, false, o.a.matrices(), o.b.vectors(), o.result.vectors(),
                      o.integers.scalars(), o.info.scalars()),
      SHOAL_OPERATION(pinv, false, o.a.matrices(), o.result.matrices(), o.info.scalars()),
      SHOAL_OPERATION(matrix_rank, false, o.a.matrices(), o.integers.scalars(), o.info.scalars()),
      SHOAL_OPERATION(cond, false, o.a.matrices(), o.reals.scalars(), o.info.scalars()),
      SHOAL_OPERATION(eigh, false, o.a.matrices(), o.reals.vectors(), o.result.matrices(),
                      o.info.scalars()),
      SHOAL_OPERATION(eigvalsh, false, o.a.matrices(), o.reals.vectors(), o.info.scalars()),
      SHOAL_OPERATION(svd, false, o.a.matrices(), o.result.matrices(), o.reals.vectors(),
                      o.second.matrices(), o.info.scalars()),
      SHOAL_OPERATION(svdvals, false, o.a.matrices(), o.reals.vectors(), o.info.scalars()),
  };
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
