add_executable(shoal_example_robertson robertson.f90)
shoal_fortran_defaults(shoal_example_robertson)
target_link_libraries(shoal_example_robertson PRIVATE Shoal::fortran)

if(SHOAL_ENABLE_TESTS)
  add_test(NAME example_robertson COMMAND shoal_example_robertson)
endif()
