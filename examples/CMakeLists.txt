add_executable(shoal_example_solve solve.cpp)
shoal_target_defaults(shoal_example_solve)
target_link_libraries(shoal_example_solve PRIVATE Shoal::shoal)

if(SHOAL_ENABLE_MPI)
  add_executable(shoal_example_ranks ranks.cpp)
  shoal_target_defaults(shoal_example_ranks)
  target_link_libraries(shoal_example_ranks PRIVATE Shoal::mpi)
endif()

if(SHOAL_ENABLE_FORTRAN)
  add_subdirectory(robertson)
endif()

if(SHOAL_ENABLE_TESTS)
  add_test(NAME example_solve COMMAND shoal_example_solve)
endif()
