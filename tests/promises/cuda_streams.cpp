// The promises on ordering, which only an asynchronous execution space can break.

#include <thread>

#include "support/stream.hpp"
#include "support/testing.hpp"

namespace shoal::test {
namespace {

/// Lets a kernel that asks for it start before this one has ended.
KOKKOS_INLINE_FUNCTION void let_the_next_kernel_start() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

/// Keeps the stream busy, and only then supplies the input.
void copy_slowly(const Exec& exec, const double* from, double* to, int count) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Exec>(exec, 0, count), KOKKOS_LAMBDA(int i) {
        let_the_next_kernel_start();
        KOKKOS_IF_ON_DEVICE(const long long start = clock64();
                            while (clock64() - start < 2'000'000);)
        to[i] = from[i];
      });
}

}  // namespace

TEST_CASE("work stays in order on each of two instances", "[cuda]") {
  const Path path = GENERATE(Path::fast, Path::portable);
  const std::array<Stream, 2> streams;
  const std::array instances{Exec(streams[0].get()), Exec(streams[1].get())};
  for (const Operation<double>& operation : every_operation<double>()) {
    for (const int n : orders_for(operation, on(path), {8, 90}, {40})) {
      CAPTURE(path, operation.name, n);
      const auto expected = random_operands<double>(3, n);
      operation.call(on(path), expected);
      const Matrices unwritten(3, Dense(n, n, nan));
      const std::array operands{Operands<double>(unwritten, expected.b.read()),
                                Operands<double>(unwritten, expected.b.read())};

      const auto queue_on = [&](int which) {
        copy_slowly(instances[which], expected.a.data(), operands[which].a.data(), 3 * n * n);
        operation.call(on(path, instances[which]), operands[which]);
        // Spoils the input, which is harmless only if the operation has run by then.
        cudaMemsetAsync(operands[which].a.data(), 0xff, sizeof(double), streams[which].get());
      };
      std::thread other(queue_on, 1);
      queue_on(0);
      other.join();
      CHECK(operands[0].outcomes() == expected.outcomes());
      CHECK(operands[1].outcomes() == expected.outcomes());
    }
  }
}

TEST_CASE("calls can be captured in a graph and replayed", "[cuda]") {
  const Path path = GENERATE(Path::fast, Path::portable);
  const Stream stream;
  const Exec instance(stream.get());
  for (const Operation<double>& operation : every_operation<double>()) {
    for (const int n : orders_for(operation, on(path), {8, 90}, {40})) {
      CAPTURE(path, operation.name, n);
      const auto expected = random_operands<double>(3, n);
      const auto replayed = random_operands<double>(3, n);
      const auto unwritten = replayed.outcomes();

      cudaGraph_t graph = nullptr;
      REQUIRE(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal) == cudaSuccess);
      const Kernel captured = operation.call(on(path, instance), replayed);
      REQUIRE(cudaStreamEndCapture(stream.get(), &graph) == cudaSuccess);
      CHECK(replayed.outcomes() == unwritten);
      if (path == Path::fast && operation.promises_fast_path(n))
        CHECK(captured.backend == Backend::cuda);

      operation.call(on(path, instance), expected);
      cudaGraphExec_t executable = nullptr;
      REQUIRE(cudaGraphInstantiate(&executable, graph) == cudaSuccess);
      REQUIRE(cudaGraphLaunch(executable, stream.get()) == cudaSuccess);
      REQUIRE(cudaGraphLaunch(executable, stream.get()) == cudaSuccess);
      CHECK(replayed.outcomes() == expected.outcomes());
      cudaGraphExecDestroy(executable);
      cudaGraphDestroy(graph);
    }
  }
}

TEST_CASE("a captured call waits for the kernel, the copy or the other stream before it",
          "[cuda]") {
  const std::string supplier = GENERATE("kernel", "copy", "other stream");
  constexpr int n = 8;
  constexpr int entries = 3 * n * n;
  const Stream stream, other_stream;
  const Exec instance(stream.get()), other_instance(other_stream.get());
  cudaEvent_t event = nullptr;
  REQUIRE(cudaEventCreate(&event) == cudaSuccess);
  const auto order = [&](const Stream& first, const Stream& second) {
    cudaEventRecord(event, first.get());
    cudaStreamWaitEvent(second.get(), event);
  };

  for (const Operation<double>& operation : every_operation<double>()) {
    CAPTURE(supplier, operation.name);
    const auto expected = random_operands<double>(3, n);
    operation.call(on(Path::fast), expected);
    const Operands<double> replayed(Matrices(3, Dense(n, n, nan)), expected.b.read());
    const Kokkos::View<double*> halfway("halfway", entries);
    copy_slowly(instance, expected.a.data(), halfway.data(), 1);  // A first launch is not captured.
    instance.fence();

    cudaGraph_t graph = nullptr;
    REQUIRE(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal) == cudaSuccess);
    if (supplier == "kernel") {
      copy_slowly(instance, expected.a.data(), replayed.a.data(), entries);
    } else if (supplier == "copy") {
      copy_slowly(instance, expected.a.data(), halfway.data(), entries);
      cudaMemcpyAsync(replayed.a.data(), halfway.data(), entries * sizeof(double),
                      cudaMemcpyDefault, stream.get());
    } else {
      order(stream, other_stream);
      copy_slowly(other_instance, expected.a.data(), replayed.a.data(), entries);
      cudaMemsetAsync(halfway.data(), 0, sizeof(double), stream.get());
      order(other_stream, stream);
    }
    operation.call(on(Path::fast, instance), replayed);
    REQUIRE(cudaStreamEndCapture(stream.get(), &graph) == cudaSuccess);

    cudaGraphExec_t executable = nullptr;
    REQUIRE(cudaGraphInstantiate(&executable, graph) == cudaSuccess);
    REQUIRE(cudaGraphLaunch(executable, stream.get()) == cudaSuccess);
    CHECK(replayed.outcomes() == expected.outcomes());
    cudaGraphExecDestroy(executable);
    cudaGraphDestroy(graph);
  }
  cudaEventDestroy(event);
}

}  // namespace shoal::test
