// Solves many small positive definite systems at once, and checks the answers.

#include <algorithm>
#include <cmath>
#include <iostream>

#include <shoal/shoal.hpp>

namespace {

double worst_residual() {
  const Kokkos::DefaultExecutionSpace exec;
  const int batch = 100'000;
  const int n = 8;
  const Kokkos::View<double***> a("A", batch, n, n);
  const Kokkos::View<double***> b("B", batch, n, 1);
  const Kokkos::View<double***> x("X", batch, n, 1);
  const Kokkos::View<int*> info("info", batch);
  shoal::fill_random(exec, a, {.seed = 1, .kind = shoal::RandomKind::positive_definite});
  shoal::fill_random(exec, b, {.seed = 2});

  const shoal::Kernel kernel = shoal::spd_solve(exec, a, b, x, info);
  shoal::throw_if_flagged(exec, info);
  std::cout << "Solved " << batch << " systems of order " << n << " with the "
            << to_string(kernel.backend) << " backend (" << kernel.name << ").\n";

  shoal::gemm(exec, a, x, b, {.beta = -1});  // B = A·X − B
  const auto residuals = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), b);
  double worst = 0;
  for (int matrix = 0; matrix < batch; ++matrix) {
    for (int i = 0; i < n; ++i) {
      const double size = std::abs(residuals(matrix, i, 0));
      if (std::isnan(size)) return size;
      worst = std::max(worst, size);
    }
  }
  return worst;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const double worst = worst_residual();
  std::cout << "The worst residual is " << worst << ".\n";
  return worst < 1e-14 ? 0 : 1;
}
