// The C interface on CUDA memory and streams.
#include <cstddef>

#include <Kokkos_Core.hpp>

#include <shoal/shoal.h>
#include <shoal/config.hpp>

#include "support/catch.hpp"

namespace shoal::test {
namespace {

constexpr int batch = 50;

template <class Value>
using OnDevice = Kokkos::View<Value*, Kokkos::CudaSpace>;

template <class Value>
auto on_host(const OnDevice<Value>& view) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
}

/// Each matrix shifts its rows round, so that every step's pivot is the last row.
struct Systems {
  explicit Systems(int order) : n(order) {
    const auto a_host = on_host(a_memory);
    const auto b_host = on_host(b_memory);
    for (int row = 0; row < batch * n; ++row) {
      a_host(row * n + (row + 1) % n) = 1;
      b_host(row) = row;
    }
    Kokkos::deep_copy(a_memory, a_host);
    Kokkos::deep_copy(b_memory, b_host);
  }

  void factor_and_solve(cudaStream_t stream) const {
    shoal_options options = SHOAL_OPTIONS_INIT;
    options.memory = SHOAL_MEMORY_DEVICE;
    options.stream = stream;
    options.pivot_base = 1;
    REQUIRE(shoal_lu(&a, &a, &pivots, &info, &options) == SHOAL_SUCCESS);
    REQUIRE(shoal_lu_solve(&a, &pivots, &b, &b, &options) == SHOAL_SUCCESS);
  }

  void require_solved() const {
    const auto x = on_host(b_memory);
    const auto rows = on_host(pivot_memory);
    for (int row = 0; row < batch * n; ++row) {
      REQUIRE(rows(row) == n);
      REQUIRE(x(row / n * n + (row + 1) % n) == row);
    }
  }

  int n;
  OnDevice<double> a_memory{"A", static_cast<std::size_t>(batch* n* n)};
  OnDevice<double> b_memory{"b", static_cast<std::size_t>(batch* n)};
  OnDevice<int> pivot_memory{"pivots", b_memory.size()};
  OnDevice<int> info_memory{"info", batch};
  shoal_array a{a_memory.data(), SHOAL_F64, 3, {batch, n, n}, {n * n, n, 1}};
  shoal_array b{b_memory.data(), SHOAL_F64, 2, {batch, n}, {n, 1}};
  shoal_array pivots{pivot_memory.data(), SHOAL_I32, 2, {batch, n}, {n, 1}};
  shoal_array info{info_memory.data(), SHOAL_I32, 1, {batch}, {1}};
};

cudaStream_t new_stream() {
  cudaStream_t stream = nullptr;
  REQUIRE(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
  return stream;
}

}  // namespace

TEST_CASE("without a stream, a call is done when it returns") {
  const Systems systems(GENERATE(3, 20, 100, 130));
  systems.factor_and_solve(nullptr);
  CHECK(cudaStreamQuery(Kokkos::Cuda().cuda_stream()) == cudaSuccess);
  systems.require_solved();
}

TEST_CASE("a stream orders the calls, and may be destroyed afterwards") {
  const Systems systems(GENERATE(3, 20, 100, 130));
  const cudaStream_t stream = new_stream();
  systems.factor_and_solve(stream);
  REQUIRE(cudaStreamSynchronize(stream) == cudaSuccess);
  REQUIRE(cudaStreamDestroy(stream) == cudaSuccess);
  Kokkos::fence();
  systems.require_solved();
}

#if SHOAL_ENABLE_CUDA
TEST_CASE("calls on a stream can be captured in a graph") {
  const Systems systems(20);
  const Systems too_large(130);
  const cudaStream_t stream = new_stream();
  shoal_options options = SHOAL_OPTIONS_INIT;
  options.memory = SHOAL_MEMORY_DEVICE;
  options.stream = stream;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
  systems.factor_and_solve(stream);
  CHECK(shoal_inv(&too_large.a, &too_large.a, &too_large.info, &options) ==
        SHOAL_ERROR_UNSUPPORTED);
  REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
  CHECK(on_host(systems.pivot_memory)(0) == 0);

  REQUIRE(cudaGraphInstantiateWithFlags(&runnable, graph, 0) == cudaSuccess);
  REQUIRE(cudaGraphLaunch(runnable, stream) == cudaSuccess);
  REQUIRE(cudaStreamSynchronize(stream) == cudaSuccess);
  systems.require_solved();
  cudaGraphExecDestroy(runnable);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
}
#endif

TEST_CASE("a call on the host refuses device memory") {
  const Systems systems(3);
  CHECK(shoal_inv(&systems.a, &systems.a, &systems.info, nullptr) == SHOAL_ERROR_INVALID_ARGUMENT);
  CHECK_THAT(shoal_last_error(), says("is in device memory"));
}

}  // namespace shoal::test
