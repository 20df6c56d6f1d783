// The promises on ordering, which only an asynchronous execution space can break.

#include <thread>

#include "support/stream.hpp"
#include "support/testing.hpp"

namespace shoal::test {
namespace {

/// Keeps the stream busy, and only then supplies the input.
void copy_slowly(const Exec& exec, const double* from, double* to, int count) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Exec>(exec, 0, count), KOKKOS_LAMBDA(int i) {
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

}  // namespace shoal::test
