// What fusing kernels, and recomputing in place of storing, save.

#include <cmath>

#include "fusion/suite.hpp"

namespace shoal::fusion {

struct Sine {
  KOKKOS_FUNCTION Real operator()(Real x) const { return std::sin(x); }
};
struct Cosine {
  KOKKOS_FUNCTION Real operator()(Real x) const { return std::cos(x); }
};
struct Square {
  KOKKOS_FUNCTION Real operator()(Real x) const { return x * x; }
};
struct Plus {
  KOKKOS_FUNCTION Real operator()(Real x, Real y) const { return x + y; }
};
struct SumOfSquares {
  KOKKOS_FUNCTION Real operator()(Real x) const {
    return Square()(std::sin(x)) + Square()(std::cos(x));
  }
};

/// Keeps each layer's result for the backward pass.
struct Sigmoids {
  static KOKKOS_FUNCTION Real sigmoid(Real x) { return 1 / (1 + std::exp(-x)); }
  KOKKOS_FUNCTION void operator()(Real x, Real& first, Real& second, Real& third) const {
    first = sigmoid(x);
    second = sigmoid(first);
    third = sigmoid(second);
  }
};
struct GradientFromStored {
  KOKKOS_FUNCTION Real operator()(Real dy, Real first, Real second, Real third) const {
    return dy * third * (1 - third) * second * (1 - second) * first * (1 - first);
  }
};
struct GradientRecomputed {
  KOKKOS_FUNCTION Real operator()(Real dy, Real x) const {
    Real layers[3];
    Sigmoids()(x, layers[0], layers[1], layers[2]);
    return GradientFromStored()(dy, layers[0], layers[1], layers[2]);
  }
};

namespace {

using Vector = Kokkos::View<Real*>;

Vector random_vector(std::uint64_t seed) {
  Vector x("x", large);
  fill_random_vectors(Exec(), RowMajor<Real**>(x.data(), large / 1024, 1024), {.seed = seed});
  return x;
}

/// `body` is given a random input and two more vectors. The rate counts one read and one write.
template <class Body>
void add_entrywise(const char* name, const Body& body) {
  add_benchmark(name, 3, [=](benchmark::State& state) {
    const Vector x = random_vector(0);
    const Vector y("y", large);
    const Vector spare("spare", large);
    time_calls(state, 2 * large * sizeof(Real), [&] { body(x, y, spare); });
  });
}

void time_gradient(benchmark::State& state, bool recompute) {
  const Exec exec;
  const Vector x = random_vector(0);
  const Vector dy = random_vector(1);
  const Vector dx("dx", large);
  const Vector first("first", large);
  const Vector second("second", large);
  const Vector third("third", large);
  map(exec, Sigmoids(), x, outputs(first, second, third));
  time_calls(state, (recompute ? 3 : 5) * large * sizeof(Real), [&] {
    return recompute ? map(exec, GradientRecomputed(), dy, x, dx)
                     : map(exec, GradientFromStored(), dy, first, second, third, dx);
  });
}

}  // namespace

void add_map_benchmarks() {
  add_entrywise("copy", [](const Vector& x, const Vector& y, const Vector& /*spare*/) {
    Kokkos::deep_copy(Exec(), y, x);
  });
  add_entrywise("map/sin2_cos2/fused",
                [](const Vector& x, const Vector& y, const Vector& /*spare*/) {
                  map(Exec(), SumOfSquares(), x, y);
                });
  add_entrywise("map/sin2_cos2/five_kernels",
                [](const Vector& x, const Vector& y, const Vector& spare) {
                  const Exec exec;
                  map(exec, Sine(), x, y);
                  map(exec, Square(), y, y);
                  map(exec, Cosine(), x, spare);
                  map(exec, Square(), spare, spare);
                  map(exec, Plus(), y, spare, y);
                });
  for (const bool recompute : {false, true}) {
    add_benchmark(recompute ? "map/sigmoids_backward/recomputed" : "map/sigmoids_backward/stored",
                  3, [=](benchmark::State& state) { time_gradient(state, recompute); });
  }
}

}  // namespace shoal::fusion
