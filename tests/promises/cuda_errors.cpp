#include "support/stream.hpp"
#include "support/testing.hpp"

namespace shoal::test {

// A capture that has gone wrong makes every launch on its stream fail, and does no lasting harm.
// compute-sanitizer reports those failures, so its runs leave this tag out.
TEST_CASE("a CUDA error is an exception that names the call", "[cuda][provokes_errors]") {
  const Stream stream;
  const Launch<Exec> exec{Exec(stream.get())};
  for (const Operation<double>& operation : every_operation<double>()) {
    for (const int n : {8, 40}) {
      if (!operation.promises_fast_path(n)) continue;
      CAPTURE(operation.name, n);
      const auto expected = random_operands<double>(3, n);
      const auto operands = random_operands<double>(3, n);
      // Kokkos ends the program if a portable kernel cannot be launched.
      REQUIRE(operation.call(exec, expected).backend == Backend::cuda);

      REQUIRE(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal) == cudaSuccess);
      CHECK(cudaStreamSynchronize(stream.get()) == cudaErrorStreamCaptureUnsupported);
      cudaGetLastError();
      CHECK_THROWS_AS(operation.call(exec, operands), DeviceError);
      CHECK_THROWS_WITH(operation.call(exec, operands), says("shoal::" + operation.name + ": "));
      CHECK(cudaGetLastError() == cudaSuccess);
      cudaGraph_t graph = nullptr;
      CHECK(cudaStreamEndCapture(stream.get(), &graph) == cudaErrorStreamCaptureInvalidated);
      cudaGetLastError();

      operation.call(exec, operands);
      CHECK(operands.outcomes() == expected.outcomes());
    }
  }
}

}  // namespace shoal::test
