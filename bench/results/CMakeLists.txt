shoal_bench_library(shoal_results
  changes.cpp
  crossover.cpp
  json_reader.cpp
  json_writer.cpp
  run.cpp
  speed_up.cpp
  table.cpp)
shoal_host_only(shoal_results)
target_link_libraries(shoal_results PRIVATE nlohmann_json::nlohmann_json)
# The headers cost more to compile than these files do.
set_target_properties(shoal_results PROPERTIES UNITY_BUILD ON)
