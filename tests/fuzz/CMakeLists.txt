if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "The fuzzers need Clang's libFuzzer. Use the preset fuzz, or pass "
                      "-DSHOAL_ENABLE_FUZZERS=OFF.")
endif()
set(SHOAL_FUZZ_SECONDS 120 CACHE STRING "How long CTest runs each fuzzer")

# NAME.cpp, with only the sources of its parser. It starts from the files in seeds/NAME, and keeps
# what it finds in the build folder.
function(shoal_fuzzer name)
  set(target shoal_fuzz_${name})
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE sources)
  add_executable(${target} ${name}.cpp ${sources})
  shoal_target_defaults(${target})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/bench")
  set(checks -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(${target} PRIVATE ${checks} -O1 -g1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(${target} PRIVATE ${checks})
  add_dependencies(shoal_fuzzers ${target})

  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/corpus/${name}")
  add_test(NAME fuzz_${name}
           COMMAND ${target} -max_total_time=${SHOAL_FUZZ_SECONDS} -timeout=5 -malloc_limit_mb=64
                   -artifact_prefix=${name}- corpus/${name}
                   "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}")
  set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
endfunction()

add_custom_target(shoal_fuzzers)
shoal_fuzzer(npy bench/command/npy/dtype.cpp bench/command/npy/header.cpp
             bench/command/npy/reader.cpp)
shoal_fuzzer(einsum core/checks.cpp core/einsum.cpp core/einsum/expression.cpp
             core/einsum/lowering.cpp core/einsum/order.cpp core/einsum/plan.cpp
             core/numbered_operands.cpp core/overlap.cpp)
shoal_fuzzer(profile runtime/batcher/profile.cpp)

if(SHOAL_ENABLE_COMMAND)
  find_package(nlohmann_json REQUIRED)
  set(saved_run_sources "")
  foreach(part results report)
    get_target_property(sources shoal_${part} SOURCES)
    list(TRANSFORM sources PREPEND bench/${part}/)
    list(APPEND saved_run_sources ${sources})
  endforeach()
  shoal_fuzzer(saved_run ${saved_run_sources})
  target_link_libraries(shoal_fuzz_saved_run PRIVATE nlohmann_json::nlohmann_json)
  set_target_properties(shoal_fuzz_saved_run PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
