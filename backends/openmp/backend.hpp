// The OpenMP backend: SIMD kernels, run by a number of threads.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include <shoal/core/apply_q.hpp>
#include <shoal/core/attention.hpp>
#include <shoal/core/cholesky.hpp>
#include <shoal/core/copy.hpp>
#include <shoal/core/det.hpp>
#include <shoal/core/eigh.hpp>
#include <shoal/core/gemm.hpp>
#include <shoal/core/gemv_softmax.hpp>
#include <shoal/core/gram.hpp>
#include <shoal/core/inv.hpp>
#include <shoal/core/kernel.hpp>
#include <shoal/core/lstsq.hpp>
#include <shoal/core/lu.hpp>
#include <shoal/core/lu_solve.hpp>
#include <shoal/core/pinv.hpp>
#include <shoal/core/qr.hpp>
#include <shoal/core/softmax.hpp>
#include <shoal/core/solve.hpp>
#include <shoal/core/solve_triangular.hpp>
#include <shoal/core/spd_solve.hpp>
#include <shoal/core/svd.hpp>

namespace shoal::detail::openmp {

struct Queue {
  int threads;
  /// Name the kernel without running it.
  bool choose_only;
  /// Lends memory that starts on a cache line, for as long as the pointer lives.
  std::shared_ptr<std::byte> (*borrow)(std::size_t bytes);
  std::size_t max_borrowed_bytes;
};

/// Throws if this CPU lacks an instruction that the kernels were built with. Call it before them.
void require_instruction_set();

// Each returns the kernel that served the problem, or nothing if it declines.
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const ApplyQProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const AttentionProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const AttentionBackwardProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const CholeskyProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const CopyProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const DetProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const EighProblem<T>& problem);
template <FullScalar T>
std::optional<Kernel> try_run(const Queue& queue, const GemmProblem<T>& problem);
template <class Format, class Result>
std::optional<Kernel> try_run(const Queue& queue, const GemmProblem<Half<Format>, Result>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const GemvSoftmaxProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const GramProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const InvProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const LstsqProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const LuProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const LuSolveProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const PinvProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const QrCompactProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const QrProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SoftmaxProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SoftmaxBackwardProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SolveProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SolveTriangularProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SpdSolveProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SvdProblem<T>& problem);

}  // namespace shoal::detail::openmp
