# The parts of shoal compare, report and diff. The commands themselves are tested in command/.

add_library(shoal_fake_nvml MODULE fake_nvml.cpp)
shoal_target_defaults(shoal_fake_nvml)
shoal_host_only(shoal_fake_nvml)

set(topics campaign changes energy_meters figures)
list(TRANSFORM topics APPEND .cpp OUTPUT_VARIABLE sources)
add_library(shoal_compare_test_cases OBJECT ${sources})
shoal_target_defaults(shoal_compare_test_cases)
shoal_host_only(shoal_compare_test_cases)
target_include_directories(shoal_compare_test_cases PRIVATE "${PROJECT_SOURCE_DIR}/bench")
target_link_libraries(shoal_compare_test_cases PRIVATE shoal_test_runner)
set_target_properties(shoal_compare_test_cases PROPERTIES UNITY_BUILD ON)

add_executable(shoal_compare_tests ../support/main.cpp $<TARGET_OBJECTS:shoal_compare_test_cases>)
shoal_target_defaults(shoal_compare_tests)
target_link_libraries(shoal_compare_tests PRIVATE shoal_test_reference shoal_measure shoal_report
                                                  Shoal::shoal)
add_dependencies(shoal_compare_tests shoal_fake_nvml)

foreach(topic IN LISTS topics)
  add_test(NAME compare_${topic} COMMAND shoal_compare_tests --filenames-as-tags "[#${topic}]")
  set_tests_properties(compare_${topic} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran"
    ENVIRONMENT "OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive;FAKE_NVML=$<TARGET_FILE:shoal_fake_nvml>")
endforeach()
