#pragma once

#include <Kokkos_Core.hpp>

void invert(const Kokkos::View<double**, Kokkos::HostSpace>& matrix);
