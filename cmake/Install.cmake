# What `cmake --install` adds to the libraries: headers, the command, and the files of find_package.

include(CMakePackageConfigHelpers)

set(shoal_config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Shoal")
get_property(shoal_components GLOBAL PROPERTY SHOAL_COMPONENTS)
get_property(shoal_public_headers GLOBAL PROPERTY SHOAL_PUBLIC_HEADERS)

configure_file(cmake/InstallHeaders.cmake.in InstallHeaders.cmake @ONLY)
install(SCRIPT "${PROJECT_BINARY_DIR}/InstallHeaders.cmake")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/shoal")

if(SHOAL_ENABLE_COMMAND)
  shoal_install_rpath(shoal_command "${CMAKE_INSTALL_FULL_BINDIR}")
  install(TARGETS shoal_command)
endif()

# The quick start's Kokkos would go with the checkout, so the package takes it along. In a folder of
# Shoal's own it cannot overwrite another Kokkos.
set(shoal_kokkos_config_folder "${Kokkos_DIR}")
file(REAL_PATH "${PROJECT_SOURCE_DIR}/build/kokkos" shoal_quick_start_kokkos)
file(REAL_PATH "${Kokkos_DIR}" shoal_found_kokkos)
cmake_path(IS_PREFIX shoal_quick_start_kokkos "${shoal_found_kokkos}" shoal_bundles_kokkos)
if(shoal_bundles_kokkos)
  set(shoal_bundle "${CMAKE_INSTALL_LIBDIR}/shoal/kokkos")
  install(DIRECTORY "${shoal_quick_start_kokkos}/" DESTINATION "${shoal_bundle}"
          USE_SOURCE_PERMISSIONS PATTERN complete EXCLUDE)
  cmake_path(RELATIVE_PATH shoal_found_kokkos BASE_DIRECTORY "${shoal_quick_start_kokkos}"
             OUTPUT_VARIABLE shoal_within_bundle)
  set(shoal_kokkos_config_folder "${shoal_bundle}/${shoal_within_bundle}")
endif()

install(EXPORT ShoalTargets NAMESPACE Shoal:: DESTINATION "${shoal_config_folder}")
configure_package_config_file(cmake/ShoalConfig.cmake.in package/ShoalConfig.cmake
                              INSTALL_DESTINATION "${shoal_config_folder}"
                              PATH_VARS shoal_kokkos_config_folder
                              NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(package/ShoalConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/ShoalConfig.cmake"
              "${PROJECT_BINARY_DIR}/package/ShoalConfigVersion.cmake"
        DESTINATION "${shoal_config_folder}")
