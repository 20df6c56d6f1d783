add_executable(shoal_example_robertson robertson.f90)
shoal_fortran_defaults(shoal_example_robertson)
target_link_libraries(shoal_example_robertson PRIVATE Shoal::fortran)

if(SHOAL_ENABLE_TESTS)
  add_test(NAME example_robertson COMMAND shoal_example_robertson)
  set_tests_properties(example_robertson PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endif()
