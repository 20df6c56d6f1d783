// The OpenMP backend: SIMD kernels, run by a number of threads.
#pragma once

#include <optional>

#include <shoal/core/cholesky.hpp>
#include <shoal/core/gemm.hpp>
#include <shoal/core/kernel.hpp>
#include <shoal/core/solve_triangular.hpp>
#include <shoal/core/spd_solve.hpp>

namespace shoal::detail::openmp {

struct Queue {
  int threads;
  /// Name the kernel without running it.
  bool choose_only;
};

// Each returns the kernel that served the problem, or nothing if it declines.
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const CholeskyProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const GemmProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SolveTriangularProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SpdSolveProblem<T>& problem);

}  // namespace shoal::detail::openmp
