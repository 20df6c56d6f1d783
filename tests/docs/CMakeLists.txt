# Every cpp block of the README and of docs/ is compiled and run, all in one translation unit.

function(shoal_count_lines text result)
  string(REGEX REPLACE "[^\n]+" "" newlines "${text}")
  string(LENGTH "${newlines}" count)
  set(${result} ${count} PARENT_SCOPE)
endfunction()

# Appends a function for each block of the page to `functions`, and its row of the table to `rows`.
# The text is never split into a list, which its semicolons and brackets would not survive.
function(shoal_extract_snippets page)
  file(READ "${PROJECT_SOURCE_DIR}/${page}" rest)
  string(PREPEND rest "\n")
  set(line 0)  # The line on which `rest` begins.
  while(rest MATCHES "\n *```cpp *\n")
    string(FIND "${rest}" "${CMAKE_MATCH_0}" start)
    string(LENGTH "${CMAKE_MATCH_0}" fence_length)
    math(EXPR start "${start} + ${fence_length}")
    string(SUBSTRING "${rest}" 0 ${start} skipped)
    string(SUBSTRING "${rest}" ${start} -1 rest)
    shoal_count_lines("${skipped}" skipped_lines)
    math(EXPR line "${line} + ${skipped_lines}")

    string(FIND "${rest}" "```" length)
    if(length EQUAL -1)
      message(FATAL_ERROR "${page}:${line}: this block has no closing fence.")
    endif()
    string(SUBSTRING "${rest}" 0 ${length} body)
    string(REGEX REPLACE "\n *#include[^\n]*" "\n" body "\n${body}")

    string(MAKE_C_IDENTIFIER "${page}_${line}" name)
    string(APPEND functions
           "void ${name}([[maybe_unused]] const Kokkos::DefaultExecutionSpace& exec) {{\n"
           "#line ${line} \"${PROJECT_SOURCE_DIR}/${page}\"${body}}}\n\n")
    string(APPEND rows "    {\"${page}:${line}\", ${name}},\n")
  endwhile()
  set(functions "${functions}" PARENT_SCOPE)
  set(rows "${rows}" PARENT_SCOPE)
endfunction()

file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
set(functions "")
set(rows "")
foreach(page IN LISTS pages)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${page}")
  shoal_extract_snippets("${page}")
endforeach()
# Rewritten only when it differs, so an edit that moves no snippet compiles nothing.
file(CONFIGURE OUTPUT snippets.inc @ONLY
     CONTENT "@functions@constexpr Snippet snippets[] = {\n@rows@};\n")

add_executable(shoal_doc_snippets snippets.cpp)
shoal_target_defaults(shoal_doc_snippets)
shoal_host_flags(shoal_doc_snippets -Wno-shadow)  # A snippet may declare its own `exec`.
target_include_directories(shoal_doc_snippets PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(shoal_doc_snippets PRIVATE Shoal::shoal)

add_test(NAME doc_snippets COMMAND shoal_doc_snippets)
set_tests_properties(doc_snippets PROPERTIES
                     ENVIRONMENT "OMP_NUM_THREADS=3;OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive"
                     LABELS library)
