find_package(Threads REQUIRED)

# Each of these checks its own result.
set(examples solve dg_transport scoring)
if(SHOAL_ENABLE_C64)
  list(APPEND examples mimo_ofdm)
endif()

foreach(example IN LISTS examples)
  add_executable(shoal_example_${example} ${example}.cpp)
  shoal_target_defaults(shoal_example_${example})
  target_link_libraries(shoal_example_${example} PRIVATE Shoal::shoal)
  if(SHOAL_ENABLE_TESTS)
    add_test(NAME example_${example} COMMAND shoal_example_${example})
    # Other tests run meanwhile, and spinning threads would take their processors.
    set_tests_properties(example_${example} PROPERTIES
                         ENVIRONMENT "OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive")
  endif()
endforeach()
target_link_libraries(shoal_example_scoring PRIVATE Threads::Threads)

if(SHOAL_ENABLE_MPI)
  add_executable(shoal_example_ranks ranks.cpp)
  shoal_target_defaults(shoal_example_ranks)
  target_link_libraries(shoal_example_ranks PRIVATE Shoal::mpi)
endif()

if(SHOAL_ENABLE_FORTRAN)
  add_subdirectory(robertson)
endif()
