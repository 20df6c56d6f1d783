# Configures only if CMake finds a Kokkos with OpenMP, and Kokkos Kernels.
cmake_minimum_required(VERSION 3.22)
project(KokkosProbe LANGUAGES CXX)

include(../../cmake/Kokkos.cmake)
if(NOT shoal_kokkos_has_OPENMP)
  message(FATAL_ERROR "This Kokkos has no OpenMP backend.")
endif()
