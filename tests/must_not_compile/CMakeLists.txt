# One test for each block of misuse.cpp. The default build compiles the file with no block chosen,
# which shows that a failure comes from the block.

function(shoal_misuse_target name)
  add_library(${name} OBJECT ${ARGN} misuse.cpp)
  target_link_libraries(${name} PRIVATE Shoal::shoal)
endfunction()

shoal_misuse_target(shoal_misuse_none)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS misuse.cpp)
file(STRINGS misuse.cpp blocks REGEX "defined\\(")
foreach(block IN LISTS blocks)
  string(REGEX MATCH "defined\\(([A-Z_]+)\\) +// (.*)" matched "${block}")
  set(macro ${CMAKE_MATCH_1})
  set(sentence "${CMAKE_MATCH_2}")
  string(TOLOWER ${macro} name)

  shoal_misuse_target(shoal_misuse_${name} EXCLUDE_FROM_ALL)
  target_compile_definitions(shoal_misuse_${name} PRIVATE ${macro})
  set_target_properties(shoal_misuse_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME must_not_compile_${name}
           COMMAND ${CMAKE_COMMAND} --build "${CMAKE_BINARY_DIR}" --target shoal_misuse_${name})
  set_tests_properties(must_not_compile_${name} PROPERTIES
                       PASS_REGULAR_EXPRESSION "error: [^\n]*shoal: ${sentence}"
                       FAIL_REGULAR_EXPRESSION "error: .*error: "
                       RESOURCE_LOCK build_folder
                       LABELS build)
endforeach()
