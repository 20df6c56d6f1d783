add_library(shoal_c
  c/device.cpp
  c/lifetime.cpp
  c/operands.cpp
  c/operations.cpp
  c/options.cpp
  c/status.cpp)
add_library(Shoal::c ALIAS shoal_c)
shoal_library_defaults(shoal_c)
# The headers cost more to compile than these files do.
set_target_properties(shoal_c PROPERTIES UNITY_BUILD ON)
target_include_directories(shoal_c PRIVATE . PUBLIC $<BUILD_INTERFACE:${SHOAL_INCLUDE_DIR}>)
target_link_libraries(shoal_c PRIVATE Shoal::shoal)
shoal_public_library(shoal_c c HEADERS shoal.h)
# Unlike the C++ interface, this one only grows, so its name stays from release to release.
set_target_properties(shoal_c PROPERTIES SOVERSION 0)

if(SHOAL_ENABLE_FORTRAN)
  add_subdirectory(fortran)
endif()
