#include "inverter.hpp"

#include <shoal/shoal.hpp>

void invert(const Kokkos::View<double**, Kokkos::HostSpace>& matrix) {
  const Kokkos::DefaultHostExecutionSpace exec;
  const Kokkos::View<int, Kokkos::HostSpace> info("info");
  shoal::inv(exec, matrix, matrix, info);
  shoal::throw_if_flagged(exec, info);
}
