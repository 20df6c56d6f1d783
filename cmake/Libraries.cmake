# The libraries that users link, and their place in the installed package.

if(SHOAL_ENABLE_INSTALL)
  include(GNUInstallDirs)
endif()

# shoal_public_library(TARGET COMPONENT [HEADERS name...])
#
# Installs the library as Shoal::COMPONENT, with the headers <shoal/name> and all that they include.
function(shoal_public_library target component)
  cmake_parse_arguments(PARSE_ARGV 2 public "" "" HEADERS)
  # Until version 1, any minor release may change the binary interface.
  set_target_properties(${target} PROPERTIES
                        EXPORT_NAME ${component}
                        VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  # A Kokkos that the parent builds would otherwise be subject to Shoal's warnings.
  target_include_directories(${target} SYSTEM PRIVATE
                             "$<TARGET_PROPERTY:Kokkos::kokkoskernels,INTERFACE_INCLUDE_DIRECTORIES>")
  get_target_property(type ${target} TYPE)
  if(shoal_borrows_kokkos AND type STREQUAL "SHARED_LIBRARY")
    shoal_borrow_kokkos(${target})
  endif()

  if(SHOAL_ENABLE_INSTALL)
    set_property(GLOBAL APPEND PROPERTY SHOAL_COMPONENTS ${component})
    set_property(GLOBAL APPEND PROPERTY SHOAL_PUBLIC_HEADERS ${public_HEADERS})
    shoal_install_rpath(${target} "${CMAKE_INSTALL_FULL_LIBDIR}")
    install(TARGETS ${target} EXPORT ShoalTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  endif()
endfunction()

# Lets a target that is installed in `folder` find Shoal's shared libraries wherever the prefix is
# moved, and those of Kokkos and MPI where they are now.
function(shoal_install_rpath target folder)
  set_property(TARGET ${target} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
  if(BUILD_SHARED_LIBS)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY "${folder}"
               OUTPUT_VARIABLE to_libraries)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH
                 "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries}")
  endif()
endfunction()
