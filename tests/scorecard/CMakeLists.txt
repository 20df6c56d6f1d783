add_library(shoal_scorecard_test_cases OBJECT residuals.cpp scorecard.cpp workloads.cpp)
shoal_host_only(shoal_scorecard_test_cases)
target_compile_options(shoal_scorecard_test_cases PRIVATE -O0)
target_include_directories(shoal_scorecard_test_cases PRIVATE .. "${PROJECT_SOURCE_DIR}/bench")
target_link_libraries(shoal_scorecard_test_cases PRIVATE Catch2::Catch2)
target_compile_definitions(shoal_scorecard_test_cases PRIVATE
                           SHOAL_CATCH2_VERSION=${Catch2_VERSION_MAJOR})

add_executable(shoal_scorecard_tests ../support/main.cpp
                                     $<TARGET_OBJECTS:shoal_scorecard_test_cases>)
target_link_libraries(shoal_scorecard_tests PRIVATE shoal_test_reference shoal_scorecard
                                                    Shoal::shoal)

shoal_target_defaults(shoal_scorecard_test_cases)
shoal_target_defaults(shoal_scorecard_tests)

if(SHOAL_ENABLE_OPENMP OR SHOAL_ENABLE_CUDA)
  add_test(NAME scorecard COMMAND shoal_scorecard_tests)
  set_tests_properties(scorecard PROPERTIES LABELS scorecard
                       ENVIRONMENT "OMP_NUM_THREADS=3;OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive")
endif()
