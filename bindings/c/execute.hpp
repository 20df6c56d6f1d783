// Runs a problem where the options say.
#pragma once

#include <string>

#include <Kokkos_Core.hpp>

#include <shoal/algorithms/backends.hpp>
#include <shoal/algorithms/run.hpp>
#include <shoal/core/kokkos/runtime.hpp>

#include "c/options.hpp"
#include "c/status.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <shoal/core/cuda_runtime.hpp>
#endif

namespace shoal::detail::c {

#ifdef KOKKOS_ENABLE_CUDA
/// Making a Kokkos instance allocates, and ending it waits. One that was kept would outlive the
/// caller's stream. So the CUDA kernels are offered the problem without any.
template <class Problem>
void execute_on_stream(cudaStream_t stream, const Problem& problem) {
  if (!problem.has_work()) return;
  const int device = Kokkos::Cuda().cuda_device();
#if SHOAL_ENABLE_CUDA
  {
    const ProfilingRegion region(problem.label);
    if (try_run(cuda::Queue{stream, device, false, SIZE_MAX}, problem)) return;
  }
#endif
  const CudaDeviceScope scope(device, problem.label);
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  check_cuda(cudaStreamIsCapturing(stream, &capture), problem.label, "asking about the stream");
  if (capture != cudaStreamCaptureStatusNone) {
    throw Unsupported(std::string(problem.label) +
                      ": no CUDA kernel serves this size, so the call cannot be captured.");
  }
  const Kokkos::Cuda space(stream);
  detail::run(force_portable(space), problem);
  check_cuda(cudaStreamSynchronize(stream), problem.label, "waiting for the stream");
}

template <class Problem>
void execute_and_wait(const Problem& problem) {
  const Kokkos::Cuda space;
  // Kokkos selects its device for a launch, and does not put the caller's back.
  const CudaDeviceScope scope(space.cuda_device(), problem.label);
  detail::run(as_launch(space), problem);
  check_cuda(cudaStreamSynchronize(space.cuda_stream()), problem.label, "waiting for the result");
}
#endif

inline void require_place(const char* label, const Options& options) {
  if (options.on_device && runs_on_host<Kokkos::DefaultExecutionSpace>) {
    throw Unsupported(std::string(label) +
                      ": the option memory is SHOAL_MEMORY_DEVICE, but this build's Kokkos has no "
                      "device.");
  }
#ifndef KOKKOS_ENABLE_CUDA
  if (options.stream != nullptr) {
    throw Unsupported(std::string(label) + ": the option stream needs a Kokkos with CUDA.");
  }
#endif
}

template <class Problem>
void execute(const Options& options, const Problem& problem) {
  if (!options.on_device) {
    detail::run(as_launch(Kokkos::DefaultHostExecutionSpace()), problem);
  } else if constexpr (!runs_on_host<Kokkos::DefaultExecutionSpace>) {
#ifdef KOKKOS_ENABLE_CUDA
    if (options.stream == nullptr) return execute_and_wait(problem);
    execute_on_stream(static_cast<cudaStream_t>(options.stream), problem);
#else
    const Kokkos::DefaultExecutionSpace space;
    detail::run(as_launch(space), problem);
    space.fence();
#endif
  }
}

}  // namespace shoal::detail::c
