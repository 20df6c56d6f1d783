find_package(benchmark 1.6.1 QUIET)
if(NOT benchmark_FOUND)
  message(FATAL_ERROR "The scorecard needs Google Benchmark 1.6.1 or later (libbenchmark-dev on "
                      "Debian and Ubuntu). Install it, or pass -DSHOAL_ENABLE_BENCHMARKS=OFF.")
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)

# Only these sources, and the KokkosBatched peer, include Kokkos.
add_library(shoal_scorecard STATIC device.cpp shoal_calls.cpp shoal_in_kernel.cpp)
shoal_target_defaults(shoal_scorecard)
target_include_directories(shoal_scorecard PUBLIC "${PROJECT_SOURCE_DIR}/bench")
target_link_libraries(shoal_scorecard PRIVATE Shoal::shoal)

# Adds sources to the scorecard, with settings of their own.
function(shoal_scorecard_part target)
  add_library(${target} OBJECT ${ARGN})
  shoal_target_defaults(${target})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/bench")
  target_link_libraries(${target} PRIVATE OpenMP::OpenMP_CXX)
  target_link_libraries(shoal_scorecard PRIVATE ${target})
endfunction()

shoal_scorecard_part(shoal_scorecard_harness
  card.cpp
  contest.cpp
  copy_table.cpp
  csv_file.cpp
  floor.cpp
  grid.cpp
  host.cpp
  like_for_like.cpp
  only.cpp
  operation.cpp
  residuals.cpp
  scorecard.cpp
  spectrum.cpp
  table.cpp
  timing.cpp
  workload.cpp
  workloads/race.cpp
  workloads/report.cpp
  workloads/sections.cpp
  workloads/workloads.cpp)
shoal_host_only(shoal_scorecard_harness)
target_link_libraries(shoal_scorecard_harness PRIVATE benchmark::benchmark)

if(SHOAL_ENABLE_CUDA)
  find_package(CUDAToolkit REQUIRED)
  target_sources(shoal_scorecard PRIVATE empty_kernel.cpp)  # Kokkos has these compiled as CUDA.
  target_sources(shoal_scorecard_harness PRIVATE gpu.cpp)
  target_link_libraries(shoal_scorecard_harness PRIVATE CUDA::cudart)
endif()

add_subdirectory(peers)
