find_package(benchmark 1.6.1 QUIET)  # The scorecard says what to do if it is missing.

add_executable(shoal_fusion attention.cpp einsum.cpp main.cpp map.cpp products.cpp runtime.cpp
                            softmax.cpp)
if(SHOAL_ENABLE_CUDA)
  target_sources(shoal_fusion PRIVATE ../harness/gpu_probes.cpp)
endif()
shoal_target_defaults(shoal_fusion)
target_include_directories(shoal_fusion PRIVATE "${PROJECT_SOURCE_DIR}/bench")
target_link_libraries(shoal_fusion PRIVATE Shoal::shoal benchmark::benchmark)
set_target_properties(shoal_fusion PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
