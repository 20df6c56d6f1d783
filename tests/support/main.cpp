#include <Kokkos_Core.hpp>

#include "support/runner.hpp"

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return shoal::test::run_tests(argc, argv);
}
