// Starts Kokkos without linking Shoal itself. With a Kokkos of its own, Shoal would refuse the
// call.

#include <iostream>

#include "inverter.hpp"

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Kokkos::View<double**, Kokkos::HostSpace> matrix("matrix", 2, 2);
  matrix(0, 1) = 4;
  matrix(1, 0) = 2;
  invert(matrix);
  if (matrix(0, 1) == 0.5 && matrix(1, 0) == 0.25) return 0;
  std::cerr << "The inverse is wrong.\n";
  return 1;
}
