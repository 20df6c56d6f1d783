# Shared libraries over a static Kokkos.
#
# Kokkos has global state, so a process must hold one copy of it. Shoal's shared libraries therefore
# hold none: they borrow the copy in the program or library that links them.

set(shoal_borrows_kokkos OFF)
if(BUILD_SHARED_LIBS AND TARGET Kokkos::kokkoscore)
  get_target_property(shoal_kokkos_type Kokkos::kokkoscore TYPE)
  if(shoal_kokkos_type STREQUAL "STATIC_LIBRARY")
    set(shoal_borrows_kokkos ON)
  endif()
endif()

if(shoal_borrows_kokkos AND APPLE)
  message(FATAL_ERROR "On macOS a shared Shoal needs a shared Kokkos. Build Kokkos with "
                      "-DBUILD_SHARED_LIBS=ON, or Shoal with -DBUILD_SHARED_LIBS=OFF.")
endif()

function(shoal_borrow_kokkos target)
  # The flags that linking Kokkos and Kokkos Kernels would bring, without their archives.
  set(of_kokkos "TARGET_PROPERTY:Kokkos::kokkoskernels")
  target_compile_definitions(${target} PRIVATE "$<${of_kokkos},INTERFACE_COMPILE_DEFINITIONS>")
  target_compile_options(${target} PRIVATE "$<${of_kokkos},INTERFACE_COMPILE_OPTIONS>")
  target_link_options(${target} PRIVATE "$<${of_kokkos},INTERFACE_LINK_OPTIONS>")

  # Whatever links this target gets the archives, unless it is another of Shoal's libraries.
  set_property(TARGET ${target} PROPERTY SHOAL_BORROWS_KOKKOS ON)
  target_link_libraries(${target} INTERFACE
                        "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:SHOAL_BORROWS_KOKKOS>>>:Kokkos::kokkos>")

  # The linker takes from an archive what libshoal needs only if it keeps libshoal, which it would
  # drop from a program that calls it only through this target.
  if(NOT target STREQUAL "shoal")
    target_link_libraries(${target} INTERFACE $<LINK_ONLY:shoal>)
    target_link_options(${target} INTERFACE
                        "LINKER:--push-state,--no-as-needed,$<TARGET_FILE:Shoal::shoal>,--pop-state")
  endif()
endfunction()
