# Settings that Shoal's own targets share. None of them reaches a target that links Shoal.

function(shoal_target_defaults target)
  set(warnings -Wall -Wextra -Wshadow)
  if(SHOAL_WARNINGS_AS_ERRORS)
    list(APPEND warnings -Werror)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>)
  endif()
  shoal_host_flags(${target} ${warnings})
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE "${SHOAL_INCLUDE_DIR}")
endfunction()

function(shoal_library_defaults target)
  shoal_target_defaults(${target})
  # The checks for NaN must survive a parent project's -ffast-math.
  shoal_host_flags(${target} -fno-fast-math -fno-math-errno)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # The headers call any compiled function, so a parent's hidden visibility must not apply.
  foreach(property C_VISIBILITY_PRESET CXX_VISIBILITY_PRESET CUDA_VISIBILITY_PRESET
                   VISIBILITY_INLINES_HIDDEN)
    set_property(TARGET ${target} PROPERTY ${property})
  endforeach()
endfunction()

# Flags for the host compiler, whether it is called directly or by nvcc.
function(shoal_host_flags target)
  foreach(flag IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:${flag}>
                                             $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${flag}>)
  endforeach()
endfunction()

# Keeps nvcc away from a target that includes no Kokkos header.
function(shoal_host_only target)
  if(CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper$")
    target_compile_options(${target} PRIVATE --host-only)
    # CMake leaves these out, as nvcc would find them by itself.
    foreach(folder IN LISTS CUDAToolkit_INCLUDE_DIRS)
      target_compile_options(${target} PRIVATE "SHELL:-isystem \"${folder}\"")
    endforeach()
  endif()
endfunction()
