// Solves a system through the batched call, and through the batcher's thread.

#include <array>
#include <iostream>

#include <shoal/runtime.hpp>

namespace {

constexpr std::array matrix{0.0, 4.0, 5.0, 0.0};
constexpr std::array right_side{8.0, 15.0};

bool solves_directly() {
  const Kokkos::DefaultHostExecutionSpace exec;
  const Kokkos::View<double*, Kokkos::HostSpace> x("x", 2);
  const Kokkos::View<int, Kokkos::HostSpace> info("info");
  shoal::solve(exec, shoal::strided<Kokkos::HostSpace>(matrix.data(), {2, 2}, {2, 1}),
               shoal::strided<Kokkos::HostSpace>(right_side.data(), {2}, {1}), x, info);
  shoal::throw_if_flagged(exec, info);
  return x(0) == 3 && x(1) == 2;
}

bool solves_by_request() {
  const Kokkos::DefaultExecutionSpace exec;
  shoal::Batcher batcher(exec);
  auto future = batcher.submit(shoal::op::Solve{},
                               shoal::strided<Kokkos::HostSpace>(matrix.data(), {2, 2}, {2, 1}),
                               shoal::strided<Kokkos::HostSpace>(right_side.data(), {2}, {1}));
  const auto [x, info] = future.get();
  return info() == 0 && x(0) == 3 && x(1) == 2;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  if (solves_directly() && solves_by_request()) return 0;
  std::cerr << "The solution is wrong.\n";
  return 1;
}
