shoal_bench_library(shoal_measure
  campaign.cpp
  energy.cpp
  plans.cpp
  roofs.cpp
  station.cpp
  trial.cpp)
shoal_host_only(shoal_measure)
target_link_libraries(shoal_measure INTERFACE shoal_peers shoal_harness shoal_results)
set_target_properties(shoal_measure PROPERTIES UNITY_BUILD ON)
