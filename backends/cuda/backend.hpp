// The CUDA backend: hand-written kernels, queued on a stream.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <optional>

#include <shoal/core/apply_q.hpp>
#include <shoal/core/attention.hpp>
#include <shoal/core/cholesky.hpp>
#include <shoal/core/copy.hpp>
#include <shoal/core/det.hpp>
#include <shoal/core/eigh.hpp>
#include <shoal/core/gemm.hpp>
#include <shoal/core/gemv_softmax.hpp>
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

namespace shoal::detail::cuda {

struct Queue {
  cudaStream_t stream;
  int device;
  /// Name the kernel without running it.
  bool choose_only;
  /// The caller's limit on a block's shared memory, which applies besides the device's.
  std::size_t max_shared_bytes;
  /// With `choose_only`, also ask the driver for the wave, which takes microseconds.
  bool finds_wave = false;
};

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
std::optional<Kernel> try_run(const Queue& queue, const QrProblem<T>& problem);
template <class T>
std::optional<Kernel> try_run(const Queue& queue, const QrCompactProblem<T>& problem);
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

}  // namespace shoal::detail::cuda
