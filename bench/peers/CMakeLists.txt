# Every peer is optional. Shared libraries are loaded at run time, not linked, so that the command
# still starts on a machine that lacks them.

shoal_bench_library(shoal_peers peers.cpp shared_library.cpp)
shoal_host_only(shoal_peers)
shoal_bench_threads(shoal_peers)
target_link_libraries(shoal_peers PRIVATE ${CMAKE_DL_LIBS})
if(NOT SHOAL_ENABLE_BENCHMARKS)
  return()
endif()

set(known_peers openblas mkl libxsmm eigen kokkosbatched cublas cusolver)
set(SHOAL_PEERS all CACHE STRING "The peers to look for: all, none, or a list")
string(REPLACE "," ";" wanted_peers "${SHOAL_PEERS}")
if(wanted_peers STREQUAL "all")
  set(wanted_peers ${known_peers})
endif()
set(unknown_peers ${wanted_peers})
list(REMOVE_ITEM unknown_peers none ${known_peers})
if(unknown_peers)
  list(JOIN known_peers ", " names)
  message(FATAL_ERROR "SHOAL_PEERS is \"${SHOAL_PEERS}\", but must be all, none, or a list of "
                      "some of ${names}.")
endif()

# Peers are compiled as Shoal's SIMD kernels are, at the build type's level of optimisation.
set(peer_flags -ffp-contract=fast -fno-math-errno)
if(SHOAL_ENABLE_OPENMP)
  list(APPEND peer_flags ${SHOAL_HOST_ISA_FLAGS})
endif()

# Makes the target shoal_peer_NAME, if the peer is wanted and everything in NEEDS was found.
function(shoal_add_peer name)
  cmake_parse_arguments(PARSE_ARGV 1 peer "USES_KOKKOS" "HINT" "NEEDS;SOURCES;LINK;DEFINE")
  if(NOT name IN_LIST wanted_peers)
    message(STATUS "Peer ${name}: left out by SHOAL_PEERS")
    return()
  endif()
  foreach(need IN LISTS peer_NEEDS)
    if(NOT ${need} AND NOT TARGET ${need})
      message(STATUS "Peer ${name}: missing (${peer_HINT})")
      return()
    endif()
  endforeach()
  message(STATUS "Peer ${name}: found")

  add_library(shoal_peer_${name} OBJECT ${peer_SOURCES})
  shoal_target_defaults(shoal_peer_${name})
  shoal_bench_threads(shoal_peer_${name})
  target_include_directories(shoal_peer_${name} PRIVATE .. "${PROJECT_BINARY_DIR}/bench")
  target_link_libraries(shoal_peer_${name} PRIVATE ${peer_LINK})
  target_compile_definitions(shoal_peer_${name} PRIVATE ${peer_DEFINE})
  target_compile_options(shoal_peer_${name} PRIVATE ${peer_flags})
  if(NOT peer_USES_KOKKOS)
    shoal_host_only(shoal_peer_${name})
  endif()
  # A plain link would pass Kokkos's flags on, and have nvcc compile the peers' own files.
  target_sources(shoal_peers PRIVATE $<TARGET_OBJECTS:shoal_peer_${name}>)
  target_link_libraries(shoal_peers INTERFACE $<LINK_ONLY:shoal_peer_${name}>)
  string(TOUPPER ${name} macro)
  target_compile_definitions(shoal_peers PRIVATE SHOAL_PEER_${macro})
endfunction()

shoal_add_peer(kokkosbatched USES_KOKKOS
  SOURCES kokkos_batched.cpp kokkos_batched_lu.cpp kokkos_batched_products.cpp kokkos_batched_qr.cpp
          kokkos_batched_svd.cpp
  LINK Kokkos::kokkos Kokkos::kokkoskernels)

if(SHOAL_ENABLE_OPENMP)
  find_library(SHOAL_OPENBLAS_LIBRARY NAMES libopenblas.so.0 libopenblas.so
               PATH_SUFFIXES openblas-openmp)
  shoal_add_peer(openblas
    NEEDS SHOAL_OPENBLAS_LIBRARY HINT "install libopenblas-openmp-dev"
    SOURCES openblas.cpp)

  find_library(SHOAL_MKL_LIBRARY NAMES libmkl_rt.so libmkl_rt.so.3 libmkl_rt.so.2
               HINTS ENV MKLROOT PATH_SUFFIXES lib lib/intel64)
  shoal_add_peer(mkl
    NEEDS SHOAL_MKL_LIBRARY HINT "set MKLROOT, or add its prefix to CMAKE_PREFIX_PATH"
    SOURCES mkl.cpp mkl_compact.cpp)

  if(TARGET shoal_peer_openblas OR TARGET shoal_peer_mkl)
    target_sources(shoal_peers PRIVATE lapack.cpp lapack_orthogonal.cpp)
    target_compile_options(shoal_peers PRIVATE ${peer_flags})
  endif()

  # libxsmm is linked statically, with its stand-in for the BLAS that it would fall back on. That
  # computes nothing, so it must stay hidden from any LAPACK that the program links.
  find_path(SHOAL_LIBXSMM_INCLUDE_DIR libxsmm.h)
  find_library(SHOAL_LIBXSMM_LIBRARY libxsmm.a)
  find_library(SHOAL_LIBXSMM_NOBLAS_LIBRARY libxsmmnoblas.a)
  shoal_add_peer(libxsmm
    NEEDS SHOAL_LIBXSMM_INCLUDE_DIR SHOAL_LIBXSMM_LIBRARY SHOAL_LIBXSMM_NOBLAS_LIBRARY
    HINT "install libxsmm-dev"
    SOURCES libxsmm.cpp
    LINK "${SHOAL_LIBXSMM_LIBRARY}" "${SHOAL_LIBXSMM_NOBLAS_LIBRARY}" ${CMAKE_DL_LIBS}
         -Wl,--exclude-libs=libxsmmnoblas.a)
  if(TARGET shoal_peer_libxsmm)
    target_include_directories(shoal_peer_libxsmm SYSTEM PRIVATE "${SHOAL_LIBXSMM_INCLUDE_DIR}")
  endif()

  set(SHOAL_EIGEN_LARGEST_ORDER 32 CACHE STRING "The Eigen peer skips orders above this")
  find_package(Eigen3 3.4 QUIET NO_MODULE)
  shoal_add_peer(eigen
    NEEDS Eigen3::Eigen HINT "install libeigen3-dev"
    SOURCES eigen.cpp eigen_cholesky.cpp eigen_gemm.cpp eigen_gemv.cpp eigen_lu.cpp
            eigen_eigh_f32.cpp eigen_eigh_f64.cpp eigen_eigh_c64.cpp eigen_eigh_c128.cpp
    LINK Eigen3::Eigen
    DEFINE EIGEN_DONT_PARALLELIZE EIGEN_NO_DEBUG
           SHOAL_EIGEN_LARGEST_ORDER=${SHOAL_EIGEN_LARGEST_ORDER})
  if(TARGET shoal_peer_eigen)
    # GCC's time grows faster than the number of Eigen's types in a file.
    set_target_properties(shoal_peer_eigen PROPERTIES UNITY_BUILD OFF)
  endif()
  if(TARGET shoal_peer_eigen AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Spares each std::complex product a test for NaN, which Shoal's products do not make either.
    target_compile_options(shoal_peer_eigen PRIVATE -ffinite-math-only)
    # GCC 12 warns about its own AVX-512 intrinsics, once Eigen has inlined them.
    target_compile_options(shoal_peer_eigen PRIVATE -Wno-maybe-uninitialized -Wno-uninitialized)
  endif()
endif()

if(SHOAL_ENABLE_CUDA)
  foreach(name cublas cusolver)
    shoal_add_peer(${name}
      NEEDS CUDA::${name} HINT "it is part of the full CUDA Toolkit"
      SOURCES ${name}.cpp
      LINK CUDA::cudart)
  endforeach()
endif()

configure_file(library_paths.hpp.in library_paths.hpp @ONLY)
