# The option SHOAL_ENABLE_FORTRAN, its compiler, and the settings of Shoal's own Fortran targets.

if(SHOAL_ENABLE_FORTRAN OR (PROJECT_IS_TOP_LEVEL AND NOT DEFINED SHOAL_ENABLE_FORTRAN))
  include(CheckLanguage)
  check_language(Fortran)
  if(CMAKE_Fortran_COMPILER)
    enable_language(Fortran)
    # Each compiler lays out its array descriptors in its own way, so only its own header will do.
    cmake_path(GET CMAKE_Fortran_COMPILER PARENT_PATH shoal_fortran_bin)
    find_file(SHOAL_FORTRAN_BINDING_HEADER ISO_Fortran_binding.h NO_DEFAULT_PATH
              NO_CMAKE_FIND_ROOT_PATH
              PATHS ${CMAKE_Fortran_IMPLICIT_INCLUDE_DIRECTORIES}
                    ${CMAKE_Fortran_IMPLICIT_LINK_DIRECTORIES} "${shoal_fortran_bin}/.."
              PATH_SUFFIXES include include/flang)
  endif()
endif()

set(shoal_has_fortran OFF)
if(CMAKE_Fortran_COMPILER AND SHOAL_FORTRAN_BINDING_HEADER)
  set(shoal_has_fortran ON)
endif()
option(SHOAL_ENABLE_FORTRAN "Shoal::fortran, the Fortran module" ${shoal_has_fortran})
if(SHOAL_ENABLE_FORTRAN AND NOT shoal_has_fortran)
  message(FATAL_ERROR "SHOAL_ENABLE_FORTRAN is on, but no Fortran compiler with an "
                      "ISO_Fortran_binding.h was found. Install one (gfortran on Debian and "
                      "Ubuntu), or pass -DSHOAL_ENABLE_FORTRAN=OFF.")
endif()

function(shoal_fortran_defaults target)
  set(flags -std=f2018 -Wall -Wextra -Wno-compare-reals)
  if(SHOAL_WARNINGS_AS_ERRORS)
    list(APPEND flags -Werror)
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:${flags}>")
  # clang-tidy would try to read the sources.
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()
