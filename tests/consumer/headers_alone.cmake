# Compiles each installed public header as the only one of a translation unit.

find_path(SHOAL_HEADERS shoal.hpp PATHS "${Shoal_DIR}/../../../include/shoal" NO_DEFAULT_PATH REQUIRED)
file(GLOB headers RELATIVE "${SHOAL_HEADERS}" "${SHOAL_HEADERS}/*.hpp" "${SHOAL_HEADERS}/*.h")

add_library(headers_alone OBJECT EXCLUDE_FROM_ALL)
target_link_libraries(headers_alone PRIVATE Shoal::shoal)
if(Shoal_mpi_FOUND)
  target_link_libraries(headers_alone PRIVATE Shoal::mpi)
endif()

foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <shoal/${header}>\n")
  target_sources(headers_alone PRIVATE "${PROJECT_BINARY_DIR}/alone/${header}.cpp")
endforeach()
