add_executable(shoal_mpi_tests exchange.cpp main.cpp)
shoal_target_defaults(shoal_mpi_tests)
target_link_libraries(shoal_mpi_tests PRIVATE shoal_test_reference Shoal::mpi)
set_target_properties(shoal_mpi_tests PROPERTIES UNITY_BUILD ON)

function(shoal_mpi_test name ranks program)
  add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks}
                                ${MPIEXEC_PREFLAGS} $<TARGET_FILE:${program}> ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${shoal_mpi_environment}" TIMEOUT 120)
endfunction()

foreach(ranks 1 2 3)
  shoal_mpi_test(ranks_${ranks} ${ranks} shoal_mpi_tests)
endforeach()
foreach(mishap alone together)
  shoal_mpi_test(ranks_fail_${mishap} 3 shoal_mpi_tests ${mishap})
  set_tests_properties(ranks_fail_${mishap} PROPERTIES
                       PASS_REGULAR_EXPRESSION "rank 1: the mesh is missing"
                       FAIL_REGULAR_EXPRESSION "assertions")
endforeach()
if(TARGET shoal_example_ranks)
  shoal_mpi_test(example_ranks 3 shoal_example_ranks)
endif()
