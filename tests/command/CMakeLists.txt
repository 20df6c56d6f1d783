# The first python3 on the path is often not the one that has NumPy, so try each in turn.
function(shoal_find_python_with_numpy)
  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
  list(TRANSFORM folders APPEND /python3 OUTPUT_VARIABLE candidates)
  foreach(python IN LISTS candidates ITEMS /usr/bin/python3)
    execute_process(COMMAND "${python}" -c "import numpy" RESULT_VARIABLE status
                    OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
      set(SHOAL_PYTHON "${python}" CACHE FILEPATH "A Python 3 that has NumPy" FORCE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "The tests of the shoal command need Python 3 with NumPy. Install it "
                      "(python3-numpy on Debian and Ubuntu), or pass -DSHOAL_PYTHON=PATH.")
endfunction()

if(NOT SHOAL_PYTHON)
  shoal_find_python_with_numpy()
endif()

foreach(topic bad_input compare einsum formats fusion general operations output pieces report
              saved_runs traffic usage)
  add_test(NAME command_${topic} COMMAND "${SHOAL_PYTHON}" -B -m unittest test_${topic}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(command_${topic} PROPERTIES
                       ENVIRONMENT "SHOAL_COMMAND=$<TARGET_FILE:shoal_command>;OMP_WAIT_POLICY=passive")
endforeach()
set_property(TEST command_pieces APPEND PROPERTY ENVIRONMENT ${shoal_mpi_environment})
# Its batches are too large for a build that is not optimised.
set_property(TEST command_report PROPERTY LABELS build)
