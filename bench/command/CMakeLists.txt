find_package(CLI11 QUIET)
if(NOT TARGET CLI11::CLI11)
  message(FATAL_ERROR "The shoal command needs CLI11 2.1 or later. Install it (libcli11-dev on "
                      "Debian and Ubuntu), or pass -DSHOAL_ENABLE_COMMAND=OFF.")
endif()

# Everything that can do without Kokkos, and so without nvcc.
add_library(shoal_command_host OBJECT
  compare/cells.cpp
  compare/compare.cpp
  compare/diff.cpp
  compare/report.cpp
  compare/saved_run.cpp
  compare/session.cpp
  compare/user_files.cpp
  determinant.cpp
  einsum.cpp
  host_memory.cpp
  info.cpp
  job.cpp
  main.cpp
  npy/dtype.cpp
  npy/header.cpp
  npy/reader.cpp
  operation.cpp
  output.cpp
  progress_bar.cpp
  ranks.cpp
  residual.cpp
  run.cpp
  share.cpp
  traffic/direct_call.cpp
  traffic/figures.cpp
  traffic/loads.cpp
  traffic/traffic.cpp
  traffic/tune.cpp
  verdict.cpp)
shoal_host_only(shoal_command_host)
target_link_libraries(shoal_command_host PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS
             SHOAL_ENABLE_BENCHMARKS=$<BOOL:${SHOAL_ENABLE_BENCHMARKS}>)
# In a header, because nvcc_wrapper mangles a quoted definition.
file(CONFIGURE OUTPUT build_facts.hpp CONTENT "\
#define SHOAL_KOKKOS_KERNELS_VERSION \"${KokkosKernels_VERSION}\"
#define SHOAL_COMPILER \"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"
#define SHOAL_BUILD_TYPE \"${CMAKE_BUILD_TYPE}\"
")
target_include_directories(shoal_command_host PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(shoal_command $<TARGET_OBJECTS:shoal_command_host> calls.cpp runtime.cpp
                             traffic/service.cpp)
set_target_properties(shoal_command PROPERTIES OUTPUT_NAME shoal
                                               RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_link_libraries(shoal_command PRIVATE shoal_measure shoal_report Shoal::shoal)
if(SHOAL_ENABLE_MPI)
  target_link_libraries(shoal_command_host PRIVATE MPI::MPI_CXX)
  target_link_libraries(shoal_command PRIVATE Shoal::mpi)
endif()

foreach(target shoal_command_host shoal_command)
  shoal_target_defaults(${target})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/bench")
endforeach()
