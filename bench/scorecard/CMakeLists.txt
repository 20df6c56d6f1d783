find_package(benchmark 1.6.1 QUIET)
if(NOT benchmark_FOUND)
  message(FATAL_ERROR "The scorecard needs Google Benchmark 1.6.1 or later (libbenchmark-dev on "
                      "Debian and Ubuntu). Install it, or pass -DSHOAL_ENABLE_BENCHMARKS=OFF.")
endif()

add_library(shoal_scorecard_host OBJECT
  card.cpp
  contest.cpp
  copy_table.cpp
  csv_file.cpp
  floor.cpp
  grid.cpp
  like_for_like.cpp
  scorecard.cpp
  table.cpp
  timing.cpp
  workloads/race.cpp
  workloads/report.cpp
  workloads/sections.cpp
  workloads/workloads.cpp)
shoal_target_defaults(shoal_scorecard_host)
shoal_host_only(shoal_scorecard_host)
target_include_directories(shoal_scorecard_host PRIVATE ..)
target_link_libraries(shoal_scorecard_host PRIVATE benchmark::benchmark)

shoal_bench_library(shoal_scorecard shoal_in_kernel.cpp)
target_link_libraries(shoal_scorecard PRIVATE shoal_scorecard_host shoal_peers shoal_harness
                                              Shoal::shoal)
