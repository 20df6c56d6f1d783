# Every header is included as <shoal/FOLDER/NAME>. Links in the build folder give the source folders
# that prefix, so that no name as common as "core" lands on a user's include path.

set(SHOAL_INCLUDE_DIR "${PROJECT_BINARY_DIR}/include")
configure_file(core/config.hpp.in "${SHOAL_INCLUDE_DIR}/shoal/config.hpp" @ONLY)

foreach(path core backends algorithms runtime algorithms/map.hpp algorithms/shoal.hpp
             algorithms/team.hpp runtime/mpi.hpp runtime/runtime.hpp bindings/shoal.h)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${path}" "${SHOAL_INCLUDE_DIR}/shoal/${name}" SYMBOLIC)
endforeach()
