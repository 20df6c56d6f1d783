# The options, and the combinations of them that cannot be built.

option(SHOAL_ENABLE_CUDA "Hand-written CUDA kernels" ${shoal_kokkos_has_CUDA})
option(SHOAL_ENABLE_OPENMP "SIMD kernels under OpenMP" ${shoal_kokkos_has_OPENMP})

# A subproject looks for MPI only on request, or where its parent has found one.
if(SHOAL_ENABLE_MPI
   OR (NOT DEFINED SHOAL_ENABLE_MPI AND (PROJECT_IS_TOP_LEVEL OR TARGET MPI::MPI_CXX)))
  if(PROJECT_IS_TOP_LEVEL)
    set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Leave out the C++ bindings that MPI 3 removed")
  endif()
  find_package(MPI 3 QUIET COMPONENTS CXX)
endif()
option(SHOAL_ENABLE_MPI "Shoal::mpi, and shoal run on several ranks" ${MPI_CXX_FOUND})
option(SHOAL_ENABLE_COMMAND "The shoal command" ${PROJECT_IS_TOP_LEVEL})
option(SHOAL_ENABLE_EXAMPLES "The examples" ${PROJECT_IS_TOP_LEVEL})
option(SHOAL_ENABLE_INSTALL "Rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(SHOAL_ENABLE_TESTS "The tests" OFF)
option(SHOAL_ENABLE_FUZZERS "libFuzzer targets for the parsers, with Clang" OFF)
option(SHOAL_ENABLE_BENCHMARKS "shoal scorecard, with the peers that are found" OFF)
option(SHOAL_WARNINGS_AS_ERRORS "Stop at a compiler warning in Shoal's own code" OFF)

set(shoal_known_scalars f32 f64 c64 c128 f16 bf16)
set(SHOAL_SCALARS "${shoal_known_scalars}" CACHE STRING
    "Scalar types: any of f32, f64, c64, c128, f16, bf16")

set(shoal_known_isas native avx512 avx2 baseline)
set(SHOAL_HOST_ISA native CACHE STRING "The SIMD kernels' instruction set")
set_property(CACHE SHOAL_HOST_ISA PROPERTY STRINGS ${shoal_known_isas})

foreach(device CUDA OPENMP)
  if(SHOAL_ENABLE_${device} AND NOT shoal_kokkos_has_${device})
    message(FATAL_ERROR
            "SHOAL_ENABLE_${device} is on, but this Kokkos was built without that backend. Point "
            "CMAKE_PREFIX_PATH at one built with -DKokkos_ENABLE_${device}=ON, in a new build "
            "folder, or pass -DSHOAL_ENABLE_${device}=OFF.")
  endif()
endforeach()

if(SHOAL_ENABLE_MPI AND NOT MPI_CXX_FOUND)
  message(FATAL_ERROR "SHOAL_ENABLE_MPI is on, but no MPI 3 was found. Install one (libopenmpi-dev "
                      "on Debian and Ubuntu), or pass -DSHOAL_ENABLE_MPI=OFF.")
endif()

if(SHOAL_ENABLE_BENCHMARKS AND NOT SHOAL_ENABLE_COMMAND)
  message(FATAL_ERROR "The benchmarks are part of the shoal command. Pass "
                      "-DSHOAL_ENABLE_COMMAND=ON or -DSHOAL_ENABLE_BENCHMARKS=OFF.")
endif()

# Scalars
string(REPLACE "," ";" shoal_scalars "${SHOAL_SCALARS}")
list(REMOVE_DUPLICATES shoal_scalars)
set(shoal_unknown_scalars ${shoal_scalars})
list(REMOVE_ITEM shoal_unknown_scalars ${shoal_known_scalars})
set(shoal_wide_scalars ${shoal_scalars})
list(REMOVE_ITEM shoal_wide_scalars f16 bf16)
if(NOT shoal_wide_scalars OR shoal_unknown_scalars)
  message(FATAL_ERROR "SHOAL_SCALARS is \"${SHOAL_SCALARS}\", but must list one or more of f32, "
                      "f64, c64 and c128, and may add f16 and bf16, as in "
                      "-DSHOAL_SCALARS=f64,c128.")
endif()
set(shoal_type_f32 float)
set(shoal_type_f64 double)
set(shoal_type_c64 "::shoal::detail::Complex<float>")
set(shoal_type_c128 "::shoal::detail::Complex<double>")
set(shoal_type_f16 "::shoal::float16")
set(shoal_type_bf16 "::shoal::bfloat16")
set(SHOAL_SCALAR_EXPANSION "")
set(SHOAL_REAL_EXPANSION "")
set(SHOAL_HALF_PRODUCT_EXPANSION "")
foreach(scalar IN LISTS shoal_known_scalars)
  string(TOUPPER ${scalar} name)
  set(SHOAL_ENABLE_${name} OFF)
  if(scalar IN_LIST shoal_scalars)
    set(SHOAL_ENABLE_${name} ON)
    set(expansion " MACRO(${shoal_type_${scalar}}, __VA_ARGS__)")
    if(scalar IN_LIST shoal_wide_scalars)
      string(APPEND SHOAL_SCALAR_EXPANSION "${expansion}")
    else()
      foreach(result ${shoal_type_${scalar}} float)
        string(APPEND SHOAL_HALF_PRODUCT_EXPANSION
               " MACRO(${shoal_type_${scalar}}, ${result}, __VA_ARGS__)")
      endforeach()
    endif()
    if(NOT scalar MATCHES "^c")
      string(APPEND SHOAL_REAL_EXPANSION "${expansion}")
    endif()
  endif()
endforeach()

if(SHOAL_ENABLE_TESTS AND NOT SHOAL_ENABLE_F64)
  message(FATAL_ERROR "The tests need double. Add f64 to SHOAL_SCALARS, or pass "
                      "-DSHOAL_ENABLE_TESTS=OFF.")
endif()

# The host's instruction set
if(NOT SHOAL_HOST_ISA IN_LIST shoal_known_isas)
  message(FATAL_ERROR "SHOAL_HOST_ISA is \"${SHOAL_HOST_ISA}\", but must be native, avx512, avx2 "
                      "or baseline (SSE2 on x86-64, NEON on Arm).")
endif()
# Elsewhere the kernels use only what every such CPU has, and nothing checks for more.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
  set(shoal_isa_flags_native -march=native)
endif()
set(shoal_isa_flags_avx512 -march=skylake-avx512)
set(shoal_isa_flags_avx2 -march=haswell)
set(SHOAL_HOST_ISA_FLAGS ${shoal_isa_flags_${SHOAL_HOST_ISA}})
if(SHOAL_ENABLE_OPENMP AND SHOAL_HOST_ISA_FLAGS)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(${SHOAL_HOST_ISA_FLAGS} SHOAL_COMPILER_TARGETS_${SHOAL_HOST_ISA})
  if(NOT SHOAL_COMPILER_TARGETS_${SHOAL_HOST_ISA})
    message(FATAL_ERROR "SHOAL_HOST_ISA is ${SHOAL_HOST_ISA}, but this compiler does not take "
                        "${SHOAL_HOST_ISA_FLAGS}. Pass -DSHOAL_HOST_ISA=baseline.")
  endif()
endif()

# The CUDA kernels are built for the device that Kokkos was built for.
if(SHOAL_ENABLE_CUDA AND NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES ${Kokkos_CUDA_ARCHITECTURES})
  # A Kokkos that the parent builds tells only through its options.
  foreach(architecture TURING75 AMPERE80 AMPERE86 AMPERE87 ADA89 HOPPER90 BLACKWELL100 BLACKWELL120)
    if(Kokkos_ARCH_${architecture} AND NOT CMAKE_CUDA_ARCHITECTURES)
      string(REGEX MATCH "[0-9]+" CMAKE_CUDA_ARCHITECTURES ${architecture})
    endif()
  endforeach()
  if(NOT CMAKE_CUDA_ARCHITECTURES)
    message(FATAL_ERROR "This Kokkos does not say which GPU it was built for. Name it, as in "
                        "-DCMAKE_CUDA_ARCHITECTURES=90.")
  endif()
endif()
