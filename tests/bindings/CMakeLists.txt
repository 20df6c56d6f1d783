enable_language(C)

function(shoal_c_program target)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wpedantic -Wstrict-prototypes
                         $<$<BOOL:${SHOAL_WARNINGS_AS_ERRORS}>:-Werror>)
  target_link_libraries(${target} PRIVATE Shoal::c m)
endfunction()

function(shoal_fortran_program target)
  add_executable(${target} ${ARGN})
  shoal_fortran_defaults(${target})
  target_link_libraries(${target} PRIVATE Shoal::fortran)
endfunction()

function(shoal_bindings_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS bindings TIMEOUT 120
    ENVIRONMENT "OMP_NUM_THREADS=3;OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive")
endfunction()

# Writes the manual's program in this language to a file.
function(shoal_extract_program language file)
  set(page "${PROJECT_SOURCE_DIR}/docs/c-and-fortran.md")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
  file(READ "${page}" text)
  string(REGEX MATCH "```${language}\n([^`]*)```" block "${text}")
  set(program "${CMAKE_MATCH_1}")
  file(CONFIGURE OUTPUT ${file} CONTENT "@program@" @ONLY)
endfunction()

# Whatever the build type, these only steer.
set(CMAKE_C_FLAGS_RELEASE "")
set(CMAKE_Fortran_FLAGS_RELEASE "")

shoal_c_program(shoal_c_tests c/layouts.c c/main.c c/misuse.c c/operations.c c/options.c
                c/support.c)
if(NOT Kokkos_DEVICES MATCHES "CUDA|HIP|SYCL")
  target_compile_definitions(shoal_c_tests PRIVATE SHOAL_TEST_WITHOUT_DEVICE)
endif()
foreach(topic layouts misuse operations options)
  shoal_bindings_test(c_${topic} shoal_c_tests ${topic})
endforeach()

shoal_extract_program(c manual.c)
shoal_c_program(shoal_c_manual "${CMAKE_CURRENT_BINARY_DIR}/manual.c")
shoal_bindings_test(c_manual shoal_c_manual)

# Kokkos starts once in a process, so each of these stories needs its own.
add_executable(shoal_c_lifetime lifetime.cpp)
shoal_target_defaults(shoal_c_lifetime)
target_link_libraries(shoal_c_lifetime PRIVATE Shoal::c Kokkos::kokkos Threads::Threads)
set(stories left_to_exit ended_by_call host_owns_kokkos host_ends_it many_threads)
if(SHOAL_ENABLE_OPENMP)
  list(APPEND stories parallel_region)
endif()
foreach(story IN LISTS stories)
  shoal_bindings_test(c_lifetime_${story} shoal_c_lifetime ${story})
endforeach()
set_tests_properties(c_lifetime_left_to_exit c_lifetime_many_threads PROPERTIES
                     PASS_REGULAR_EXPRESSION "Kokkos ended"
                     FAIL_REGULAR_EXPRESSION "failed|Sanitizer")
if(Kokkos_VERSION VERSION_LESS 4)
  # It frees its thread pool's memory only on the thread that started it, which is gone by then.
  set_property(TEST c_lifetime_many_threads APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()

if(shoal_kokkos_has_CUDA)
  add_executable(shoal_c_device_tests device.cpp ../support/main.cpp)
  shoal_target_defaults(shoal_c_device_tests)
  target_link_libraries(shoal_c_device_tests PRIVATE Shoal::c Shoal::shoal shoal_test_runner)
  shoal_bindings_test(c_device shoal_c_device_tests)
endif()

if(SHOAL_ENABLE_FORTRAN)
  shoal_fortran_program(shoal_fortran_tests fortran/arrays.f90 fortran/main.f90 fortran/misuse.f90
                        fortran/operations.f90 fortran/support.f90)
  foreach(topic arrays misuse operations)
    shoal_bindings_test(fortran_${topic} shoal_fortran_tests ${topic})
  endforeach()
  shoal_bindings_test(fortran_stops_without_stat shoal_fortran_tests stop)
  set_tests_properties(fortran_stops_without_stat PROPERTIES
                       PASS_REGULAR_EXPRESSION "ERROR STOP shoal::inv: A must hold square matrices")

  shoal_extract_program(fortran manual.f90)
  shoal_fortran_program(shoal_fortran_manual "${CMAKE_CURRENT_BINARY_DIR}/manual.f90")
  shoal_bindings_test(fortran_manual shoal_fortran_manual)
endif()
