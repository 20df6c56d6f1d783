add_library(shoal_fortran_descriptors OBJECT descriptors.cpp)
shoal_library_defaults(shoal_fortran_descriptors)
shoal_host_only(shoal_fortran_descriptors)
# The header's own folder holds others, which would hide those of another C++ compiler.
file(CONFIGURE OUTPUT include/ISO_Fortran_binding.h
     CONTENT "#include \"${SHOAL_FORTRAN_BINDING_HEADER}\"\n")
target_include_directories(shoal_fortran_descriptors SYSTEM PRIVATE
                           "${CMAKE_CURRENT_BINARY_DIR}/include")

# Always static: a program then keeps the procedures that match the module it was compiled with, and
# depends only on the C interface, which does not change.
add_library(shoal_fortran STATIC shoal.f90 shoal_h.f90 $<TARGET_OBJECTS:shoal_fortran_descriptors>)
add_library(Shoal::fortran ALIAS shoal_fortran)
shoal_fortran_defaults(shoal_fortran)
set(modules "${CMAKE_CURRENT_BINARY_DIR}/modules")
set_target_properties(shoal_fortran PROPERTIES POSITION_INDEPENDENT_CODE ON
                                               Fortran_MODULE_DIRECTORY "${modules}")
file(MAKE_DIRECTORY "${modules}")
target_include_directories(shoal_fortran PUBLIC $<BUILD_INTERFACE:${modules}>)
target_link_libraries(shoal_fortran PUBLIC Shoal::c)

shoal_public_library(shoal_fortran fortran)
if(SHOAL_ENABLE_INSTALL)
  # Beside the libraries, since a module is no more portable than they are.
  set(installed_modules "${CMAKE_INSTALL_LIBDIR}/shoal/fortran")
  install(DIRECTORY "${modules}/" DESTINATION "${installed_modules}")
  target_include_directories(shoal_fortran INTERFACE $<INSTALL_INTERFACE:${installed_modules}>)
endif()
