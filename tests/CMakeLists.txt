find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  message(FATAL_ERROR "The tests need Catch2 2 or 3. Install it (on Debian: catch2), or pass "
                      "-DSHOAL_ENABLE_TESTS=OFF.")
endif()
find_package(Threads REQUIRED)

find_path(LAPACKE_INCLUDE_DIR lapacke.h PATH_SUFFIXES lapacke openblas)
find_library(LAPACKE_LIBRARY NAMES lapacke openblas)
if(NOT LAPACKE_INCLUDE_DIR OR NOT LAPACKE_LIBRARY)
  message(FATAL_ERROR "The tests need LAPACKE as their oracle. Install it (on Debian: "
                      "liblapacke-dev), or pass -DSHOAL_ENABLE_TESTS=OFF.")
endif()

# Whatever the build type, the reference is optimised and not sanitized, since it takes most of the
# tests' time. The test bodies are not optimised, since they only steer.
foreach(flags CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_RELEASE CMAKE_CXX_FLAGS_RELWITHDEBINFO)
  string(REGEX REPLACE "-O[0-9g]" "" ${flags} "${${flags}}")
endforeach()

add_library(shoal_test_runner OBJECT support/runner.cpp)
shoal_target_defaults(shoal_test_runner)
shoal_host_only(shoal_test_runner)
target_include_directories(shoal_test_runner PUBLIC .)
target_compile_definitions(shoal_test_runner PUBLIC SHOAL_CATCH2_VERSION=${Catch2_VERSION_MAJOR})
target_link_libraries(shoal_test_runner PUBLIC Catch2::Catch2)

add_library(shoal_test_reference OBJECT
  support/dense.cpp
  support/gallery.cpp
  support/generator.cpp
  support/lapack.cpp
  support/precision.cpp
  support/untiled_attention.cpp)
shoal_target_defaults(shoal_test_reference)
shoal_host_only(shoal_test_reference)
target_link_libraries(shoal_test_reference PUBLIC shoal_test_runner "${LAPACKE_LIBRARY}"
                                           INTERFACE $<TARGET_OBJECTS:shoal_test_runner>)
target_include_directories(shoal_test_reference SYSTEM PRIVATE "${LAPACKE_INCLUDE_DIR}")
target_compile_options(shoal_test_reference PRIVATE -O2 -fno-sanitize=all)
set_source_files_properties(support/device_batch.cpp PROPERTIES COMPILE_OPTIONS -O2)

set(shoal_test_sources
  operations/apply_q.cpp
  operations/attention.cpp
  operations/cholesky.cpp
  operations/cholesky_solve.cpp
  operations/cond.cpp
  operations/copy.cpp
  operations/det.cpp
  operations/eigh.cpp
  operations/einsum.cpp
  operations/epilogue.cpp
  operations/fill_random.cpp
  operations/gemm.cpp
  operations/gemv_softmax.cpp
  operations/half.cpp
  operations/half_gemm.cpp
  operations/inv.cpp
  operations/lstsq.cpp
  operations/lu.cpp
  operations/lu_solve.cpp
  operations/map.cpp
  operations/norm.cpp
  operations/pinv.cpp
  operations/products.cpp
  operations/qr.cpp
  operations/softmax.cpp
  operations/solve.cpp
  operations/solve_triangular.cpp
  operations/spd_solve.cpp
  operations/svd.cpp
  operations/throw_if_flagged.cpp
  promises/batches.cpp
  promises/every_kernel.cpp
  promises/in_kernel.cpp
  promises/in_kernel_shapes.cpp
  promises/kernel_choice.cpp
  promises/largest_order.cpp
  promises/long_batches.cpp
  promises/long_factorisations.cpp
  promises/long_solves.cpp
  promises/misuse.cpp
  promises/overlap.cpp
  promises/profiling.cpp
  promises/reproducibility.cpp
  promises/shared_matrix.cpp
  promises/views.cpp
  promises/wide_offsets.cpp
  runtime/batcher.cpp
  runtime/graph.cpp
  runtime/request_operations.cpp
  runtime/streamer.cpp)
if(SHOAL_ENABLE_OPENMP AND NOT shoal_kokkos_has_CUDA)
  list(APPEND shoal_test_sources promises/threads.cpp promises/workspace_limit.cpp)
endif()
if(shoal_kokkos_has_CUDA)
  list(APPEND shoal_test_sources promises/cuda_streams.cpp)
endif()
if(SHOAL_ENABLE_CUDA)
  list(APPEND shoal_test_sources promises/cuda_errors.cpp promises/cuda_few_systems.cpp
                                 promises/cuda_huge_batch.cpp promises/cuda_shared_memory.cpp)
endif()

add_executable(shoal_tests support/device_batch.cpp support/every_operation.cpp support/main.cpp
                           ${shoal_test_sources})
shoal_target_defaults(shoal_tests)
target_link_libraries(shoal_tests PRIVATE shoal_test_reference Shoal::shoal Threads::Threads)
# The headers cost more to compile than most test files do.
set_target_properties(shoal_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
# Its kernels are worth optimising, as a user's would be.
set_source_files_properties(promises/in_kernel.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-O2>)

function(shoal_test_of_file name file threads)
  add_test(NAME ${name} COMMAND shoal_tests --filenames-as-tags "[#${file}]~[.]")
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "OMP_NUM_THREADS=${threads};OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive"
    FAIL_REGULAR_EXPRESSION "No tests ran" LABELS library)
endfunction()

foreach(source IN LISTS shoal_test_sources)
  cmake_path(GET source STEM file)
  if(file STREQUAL "threads")
    shoal_test_of_file(threads_2 threads 2)
    shoal_test_of_file(threads_5 threads 5)
  else()
    shoal_test_of_file(${file} ${file} 3)  # Three threads split the batches unevenly.
  endif()
endforeach()

# These end Kokkos, so each is a program of its own.
foreach(source promises/finalize.cpp runtime/teardown.cpp)
  cmake_path(GET source STEM name)
  add_executable(shoal_test_${name} ${source})
  shoal_target_defaults(shoal_test_${name})
  target_link_libraries(shoal_test_${name} PRIVATE Shoal::shoal)
  add_test(NAME ${name} COMMAND shoal_test_${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 120)
endforeach()

# These end the process, so each runs alone, behind a command that survives it.
foreach(misuse "solve: the matrix must be n x n" "svd: the workspace is too small")
  string(REGEX MATCH "^[a-z]+" name "${misuse}")
  add_test(NAME in_kernel_${name}_aborts
           COMMAND ${CMAKE_COMMAND} -E env $<TARGET_FILE:shoal_tests> "[${name}_aborts]")
  set_tests_properties(in_kernel_${name}_aborts PROPERTIES PASS_REGULAR_EXPRESSION "shoal: ${misuse}")
endforeach()

# An emulated CPU that has none of the wider vectors must get an error, not a crash.
find_program(SHOAL_QEMU qemu-x86_64)
include(CheckCXXSymbolExists)
set(CMAKE_REQUIRED_FLAGS ${SHOAL_HOST_ISA_FLAGS})
check_cxx_symbol_exists(__AVX__ cstddef SHOAL_${SHOAL_HOST_ISA}_HAS_AVX)
if(SHOAL_ENABLE_OPENMP AND NOT shoal_kokkos_has_CUDA AND SHOAL_QEMU
   AND SHOAL_${SHOAL_HOST_ISA}_HAS_AVX)
  add_test(NAME older_cpu COMMAND ${SHOAL_QEMU} -cpu Nehalem $<TARGET_FILE:shoal_tests> "[older_cpu]")
  set_tests_properties(older_cpu PROPERTIES LABELS build FAIL_REGULAR_EXPRESSION "No tests ran")
endif()

add_subdirectory(bindings)
add_subdirectory(configure)
add_subdirectory(docs)
add_subdirectory(must_not_compile)
add_subdirectory(queues)
if(SHOAL_ENABLE_MPI)
  # Open MPI refuses root and more ranks than cores, as in a container, and never frees all it has.
  set(shoal_mpi_environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
      OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
      ASAN_OPTIONS=detect_leaks=0 OMP_WAIT_POLICY=passive "SHOAL_MPIEXEC=${MPIEXEC_EXECUTABLE}")
  add_subdirectory(ranks)
endif()
if(SHOAL_ENABLE_COMMAND)
  add_subdirectory(command)
  add_subdirectory(compare)
endif()
if(SHOAL_ENABLE_BENCHMARKS)
  add_subdirectory(scorecard)
endif()
