// What einsum costs over the call that it lowers to.

#include "fusion/suite.hpp"

namespace shoal::fusion {
namespace {

enum class Way { direct, planned, unplanned };

void time_product(benchmark::State& state, Way way, bool transposed, Index batch, Index n) {
  const Exec exec;
  const RowMajor<Real***> a("A", batch, n, n);
  const RowMajor<Real***> b("B", batch, n, n);
  const RowMajor<Real***> c("C", batch, n, n);
  fill_random(exec, a);
  fill_random(exec, b, {.seed = 1});
  const char* const subscripts = transposed ? "bji,bjk->bik" : "bij,bjk->bik";
  const EinsumPlan plan(subscripts, a, b, c);
  time_calls(state, 3 * batch * n * n * sizeof(Real), [&] {
    if (way == Way::planned) return einsum(exec, plan, a, b, c);
    if (way == Way::unplanned) return einsum(exec, subscripts, a, b, c);
    return transposed ? gemm(exec, transpose(a), b, c) : gemm(exec, a, b, c);
  });
}

}  // namespace

void add_einsum_benchmarks() {
  constexpr Index n = 16;
  for (const Index batch : {Index{32}, large / n / n / 4}) {
    for (const bool transposed : {false, true}) {
      const std::string name =
          std::string(transposed ? "einsum/bji/" : "einsum/bij/") + std::to_string(batch);
      const auto add = [&](const char* suffix, Way way) {
        add_benchmark(name + suffix, batch == 32 ? 200 : 3, [=](benchmark::State& state) {
          time_product(state, way, transposed, batch, n);
        });
      };
      add("/gemm", Way::direct);
      add("/planned", Way::planned);
      add("/unplanned", Way::unplanned);
    }
  }
}

}  // namespace shoal::fusion
