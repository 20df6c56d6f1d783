// Each block is compiled alone, and must fail with the sentence in its comment and no other error.
// With none of them chosen, the file compiles.

#include <shoal/map.hpp>
#include <shoal/runtime.hpp>
#include <shoal/shoal.hpp>
#include <shoal/team.hpp>

/// Memory that no execution space can reach.
struct Elsewhere {
  using memory_space = Elsewhere;
  using execution_space = Kokkos::DefaultExecutionSpace;
};

void misuse(const Kokkos::DefaultExecutionSpace& exec, const Kokkos::View<double***>& a,
            const Kokkos::View<double***>& c, const Kokkos::View<int*>& info) {
  shoal::cholesky(exec, a, c, info);

#if defined(NOT_A_SPACE)  // the first argument must be an instance of an enabled execution space
  shoal::gemm(Kokkos::HostSpace(), a, a, c);
#elif defined(NOT_A_VIEW)        // each operand must be a Kokkos::View or the result of an adaptor
  shoal::cholesky_solve(exec, a, a.data(), c);
#elif defined(UNREACHABLE)       // an operand is in memory that this execution space cannot reach
  shoal::gemm(exec, a, shoal::strided<Elsewhere>(a.data(), {2, 2}, {2, 1}), c);
#elif defined(INTEGER_MATRICES)  // the scalar type must be float, double, or a complex of either
  shoal::gram(exec, Kokkos::View<int**>(), Kokkos::View<int**>());
#elif defined(INTEGER_FACTORS)   // factors must hold float, double, a complex of either, float16
  shoal::gemm(exec, Kokkos::View<int**>(), Kokkos::View<int**>(), Kokkos::View<int**>());
#elif defined(NARROW_PRODUCT)  // the matrices and vectors of a call must have the same scalar type
  shoal::gemm(exec, a, a, Kokkos::View<float***>());
#elif defined(MASK_NOT_BOOL)   // a mask must hold bool
  shoal::attention(exec, a, a, a, info, c);
#elif defined(NARROW_LSE)      // lse must hold double if the operands do
  shoal::attention(exec, a, a, a, c, Kokkos::View<float**>());
#elif defined(MIXED_SCALARS)   // the matrices and vectors of a call must have the same scalar type
  shoal::solve_triangular(exec, a, Kokkos::View<float**>(), Kokkos::View<double**>());
#elif defined(INFO_NOT_INT)    // info, pivots and ranks must hold int
  shoal::cholesky(exec, a, c, Kokkos::View<long*>());
#elif defined(CONST_OUTPUT)    // an output cannot be const, or come from adjoint or broadcast
  shoal::spd_solve(exec, a, a, Kokkos::View<const double***>(), info);
#elif defined(ADJOINT_OUTPUT)  // an output cannot be const, or come from adjoint or broadcast
  shoal::gemm(exec, a, a, shoal::adjoint(c));
#elif defined(VECTOR_FOR_MATRIX)      // an operand has too few dimensions
  shoal::gemm(exec, a, Kokkos::View<double*>(), c);
#elif defined(FIVE_BATCH_DIMENSIONS)  // an operand may have at most four batch dimensions
  shoal::gemm(exec, Kokkos::View<double*******>(), a, c);
#elif defined(WRONG_REAL_TYPE)        // eigenvalues, singular values and norms must have
  shoal::eigvalsh(exec, a, Kokkos::View<float**>(), info);
#elif defined(NORM_OF_SAME_RANK)      // the result of norm must have one or two dimensions fewer
  shoal::norm(exec, a, c);
#elif defined(TRANSPOSED_VECTOR)      // transpose and adjoint need at least two dimensions
  shoal::transpose(info);
#elif defined(COMPLEX_SOFTMAX)        // the scalar type must be float, double, float16 or bfloat16
  shoal::softmax(exec, Kokkos::View<Kokkos::complex<double>*>(), c);
#elif defined(EINSUM_WITHOUT_OUTPUT)  // this call lacks an operand
  shoal::einsum(exec, "bii", a);
#elif defined(WRONG_FUNCTOR)          // the functor must take an entry of each input
  shoal::map(exec, std::plus<double>(), a, c);
#elif defined(BATCH_IN_KERNEL)       // inside a kernel, transpose and adjoint take a View of rank 2
  shoal::serial::transpose(a);
#elif defined(REQUEST_WITH_OUTPUT)   // submit takes the operation's inputs and no more
  shoal::Batcher(exec).submit(shoal::op::Inv{}, a, c);
#elif defined(TWO_BATCH_DIMENSIONS)  // each input of a request must have no batch dimension, or one
  shoal::Batcher(exec).submit(shoal::op::Inv{}, Kokkos::View<double****, Kokkos::HostSpace>());
#elif defined(STREAMED_FROM_ELSEWHERE)  // a Streamer's operands must be in host memory
  const auto far = shoal::strided<Elsewhere>(a.data(), {2, 2}, {2, 1});
  shoal::Streamer(exec).run(shoal::op::Softmax{}, shoal::inputs(far), shoal::outputs(far));
#endif
}
