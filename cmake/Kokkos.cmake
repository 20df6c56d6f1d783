# Takes Kokkos and Kokkos Kernels from the parent project, or else from find_package.

set(shoal_kokkos_help
    "Add the prefix it is installed in to CMAKE_PREFIX_PATH, or run ./quickstart.sh, which builds "
    "one on Debian and Ubuntu.")

if(NOT TARGET Kokkos::kokkos)
  find_package(Kokkos QUIET)
  if(NOT Kokkos_FOUND)
    message(FATAL_ERROR "Shoal needs Kokkos 3.4.01 or later. " ${shoal_kokkos_help})
  endif()
  if(Kokkos_VERSION VERSION_LESS 3.4.1)
    message(FATAL_ERROR "Shoal needs Kokkos 3.4.01 or later, but ${Kokkos_DIR} holds "
                        "${Kokkos_VERSION}. " ${shoal_kokkos_help})
  endif()
endif()

if(NOT TARGET Kokkos::kokkoskernels)
  find_package(KokkosKernels QUIET)
  if(NOT KokkosKernels_FOUND)
    message(FATAL_ERROR "Shoal needs Kokkos Kernels, built with the same Kokkos. "
                        ${shoal_kokkos_help})
  endif()
endif()

foreach(device CUDA OPENMP)
  if(Kokkos_ENABLE_${device})
    set(shoal_kokkos_has_${device} ON)
  else()
    set(shoal_kokkos_has_${device} OFF)
  endif()
endforeach()
