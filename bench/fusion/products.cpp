// 16-bit products, and what an epilogue and gemv_softmax save.

#include "fusion/suite.hpp"

#if SHOAL_ENABLE_CUDA
#include "harness/gpu_probes.hpp"
#endif

namespace shoal::fusion {

struct BiasAndRelu {
  template <class Number>
  KOKKOS_FUNCTION Number operator()(Number entry, Number bias) const {
    return entry + bias < 0 ? 0 : entry + bias;
  }
};

namespace {

enum class Finish { none, fused, separate };

template <class T>
void time_gemm(benchmark::State& state, Index n, Finish finish) {
  const Exec exec;
  const Index count = large / 2 / n / n;
  const auto a = random_batch<T>(count, n, n, 0), b = random_batch<T>(count, n, n, 1),
             c = random_batch<T>(count, n, n, 2);
  const auto bias = random_batch<T>(1, 1, n, 3);
  time_calls(state, 3 * c.size() * sizeof(T), [&] {
    if (finish == Finish::fused) return gemm(exec, a, b, bias, c, {.activation = Activation::relu});
    const Kernel kernel = gemm(exec, a, b, c);
    return finish == Finish::separate ? map(exec, BiasAndRelu(), c, bias, c) : kernel;
  });
}

template <class T>
void add_gemm_of(const std::string& type) {
  if constexpr (detail::is_enabled_scalar<T>) {
    for (const Index n : {16, 32, 64, 128}) {
      const auto add = [&](const std::string& name, Finish finish) {
        add_benchmark(name_of(name, type, n), 3,
                      [=](benchmark::State& state) { time_gemm<T>(state, n, finish); });
      };
      add("gemm", Finish::none);
      add("gemm_bias_relu", Finish::fused);
      add("gemm_then_map", Finish::separate);
    }
  }
}

void time_classifier(benchmark::State& state, Index count, bool is_fused) {
  const Exec exec;
  const auto a = random_batch<Real>(count, 32, 64, 0);
  const RowMajor<Real**> x("x", count, 64);
  const RowMajor<Real**> y("y", count, 32);
  fill_random(exec, x);
  time_calls(state, (a.size() + x.size() + y.size()) * sizeof(Real), [&] {
    if (is_fused) return gemv_softmax(exec, a, x, y);
    gemv(exec, a, x, y);
    return softmax(exec, y, y);
  });
}

}  // namespace

void add_product_benchmarks() {
  add_gemm_of<bfloat16>("bf16");
  add_gemm_of<float>("f32");
  constexpr int small_trials = 1000;
#if SHOAL_ENABLE_CUDA
  add_benchmark("empty_kernel", small_trials, [](benchmark::State& state) {
    time_calls(state, 0, [stream = Exec().cuda_stream()] { bench::launch_empty_kernel(stream); });
  });
#endif
  for (const Index count : {Index{32}, large / 2 / 32 / 64}) {
    for (const bool is_fused : {true, false}) {
      add_benchmark((is_fused ? "gemv_softmax/" : "gemv_then_softmax/") + std::to_string(count),
                    count == 32 ? small_trials : 3,
                    [=](benchmark::State& state) { time_classifier(state, count, is_fused); });
    }
  }
}

}  // namespace shoal::fusion
