// softmax on short, medium and long rows. torch_peers.py times PyTorch on the same.

#include "fusion/suite.hpp"

namespace shoal::fusion {

struct Logit {
  KOKKOS_FUNCTION Real operator()(Real uniform) const { return 4 * uniform; }
};

namespace {

enum class Pass { forward, logarithmic, backward };

template <class T>
void time_softmax(benchmark::State& state, Pass pass, Index length, int axis) {
  const Exec exec;
  const Index rows = axis == 0 ? length : large / length;
  const RowMajor<Real**> uniform("uniform", rows, large / rows);
  const RowMajor<T**> x("x", rows, large / rows);
  const RowMajor<T**> y("y", rows, large / rows);
  const RowMajor<T**> dx("dx", rows, large / rows);
  fill_random(exec, uniform);
  map(exec, Logit(), uniform, x);
  softmax(exec, x, y, {axis});
  time_calls(state, (pass == Pass::backward ? 3 : 2) * large * sizeof(T), [&] {
    if (pass == Pass::backward) return softmax_backward(exec, y, x, dx, {axis});
    return pass == Pass::forward ? softmax(exec, x, y, {axis}) : log_softmax(exec, x, y, {axis});
  });
}

template <class T>
void add_softmax_of(const std::string& type) {
  if constexpr (detail::is_enabled_scalar<T>) {
    const auto add = [&](const std::string& name, Pass pass, Index length, int axis) {
      add_benchmark(name_of(name, type, length), 3,
                    [=](benchmark::State& state) { time_softmax<T>(state, pass, length, axis); });
    };
    for (const Index length : {64, 1024, 32768, 131072}) {
      add("softmax", Pass::forward, length, -1);
      add("log_softmax", Pass::logarithmic, length, -1);
      add("softmax_backward", Pass::backward, length, -1);
    }
    for (const Index length : {64, 1024}) add("softmax_axis_0", Pass::forward, length, 0);
  }
}

}  // namespace

void add_softmax_benchmarks() {
  add_softmax_of<float>("f32");
  add_softmax_of<double>("f64");
  add_softmax_of<bfloat16>("bf16");
}

}  // namespace shoal::fusion
