shoal_bench_library(shoal_report
  axis.cpp
  chart.cpp
  energy_use.cpp
  explorer.cpp
  latency.cpp
  markup.cpp
  page.cpp
  peers.cpp
  roofline.cpp
  subject.cpp
  throughput.cpp)
shoal_host_only(shoal_report)
target_link_libraries(shoal_report INTERFACE shoal_results)
set_target_properties(shoal_report PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
