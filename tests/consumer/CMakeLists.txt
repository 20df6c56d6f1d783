# A project of a user's, which gets Shoal by one route. routes.sh builds it outside the checkout.
cmake_minimum_required(VERSION 3.22)
project(Consumer LANGUAGES C)  # The package must enable C++ for a project that has none.

set(ROUTE package CACHE STRING "package, subdirectory or git")
set(SOURCE "" CACHE STRING "Shoal's folder, or the URL of its repository")
set(REVISION "" CACHE STRING "The commit to take from that repository")
option(WITH_FORTRAN "Also build a Fortran program" OFF)

if(WITH_FORTRAN)
  enable_language(Fortran)
  set(SHOAL_ENABLE_FORTRAN ON)
endif()

if(ROUTE STREQUAL "package")
  find_package(Shoal 0.1 REQUIRED OPTIONAL_COMPONENTS mpi)
  include(headers_alone.cmake)
else()
  include(parent.cmake)
endif()

enable_testing()

function(add_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_program(solve solve.cpp Shoal::shoal)
add_program(solve_from_c solve.c Shoal::c)
if(WITH_FORTRAN)
  add_program(solve_from_fortran solve.f90 Shoal::fortran)
endif()

# A library that keeps Shoal to itself, under a program that starts Kokkos.
add_library(inverter inverter.cpp)
target_link_libraries(inverter PUBLIC Kokkos::kokkos PRIVATE Shoal::shoal)
add_program(layered layered.cpp inverter)

if(Shoal_mpi_FOUND OR SHOAL_ENABLE_MPI)
  add_program(ranks ranks.cpp Shoal::mpi)
endif()
