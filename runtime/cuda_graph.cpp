#include <shoal/runtime/graph.hpp>

#include <memory>

#include <shoal/core/cuda_runtime.hpp>
#include <shoal/core/first_launch.hpp>

namespace shoal::detail {
namespace {

struct GraphDestroyer {
  void operator()(cudaGraph_t graph) const { cudaGraphDestroy(graph); }
};
using Captured = std::unique_ptr<CUgraph_st, GraphDestroyer>;

Captured capture(cudaStream_t stream, const std::function<void()>& calls) {
  // Other threads stay free to use their own streams.
  check_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal), graph_label,
             "starting to record (the instance must not be on CUDA's legacy stream)");
  cudaGraph_t graph = nullptr;
  try {
    calls();
  } catch (...) {
    if (cudaStreamEndCapture(stream, &graph) == cudaSuccess) cudaGraphDestroy(graph);
    cudaGetLastError();  // The exception is the cause.
    throw;
  }
  check_cuda(cudaStreamEndCapture(stream, &graph), graph_label,
             "recording (the calls must not fence, or allocate Views)");
  return Captured(graph);
}

}  // namespace

std::function<void()> record(const Kokkos::Cuda& space, std::function<void()> calls) {
  const CudaDeviceScope recording(space.cuda_device(), graph_label);
  FirstLaunch::prepare_all();
  const Captured graph = capture(space.cuda_stream(), calls);
  cudaGraphExec_t instantiated = nullptr;
  check_cuda(cudaGraphInstantiate(&instantiated, graph.get()), graph_label, "preparing the graph");

  const std::shared_ptr<CUgraphExec_st> executable(instantiated, cudaGraphExecDestroy);
  return [space, executable, owner_of_operands = std::move(calls)] {
    const CudaDeviceScope replaying(space.cuda_device(), graph_label);
    check_cuda(cudaGraphLaunch(executable.get(), space.cuda_stream()), graph_label, "a replay");
  };
}

}  // namespace shoal::detail
