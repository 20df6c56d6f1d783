# Options that cannot be built must stop the configuration, and say what to change.

function(shoal_refusal_test name fix)
  add_test(NAME configure_refuses_${name}
           COMMAND ${CMAKE_COMMAND} -S "${PROJECT_SOURCE_DIR}" -B "${CMAKE_CURRENT_BINARY_DIR}/${name}"
                   "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DKokkos_DIR=${Kokkos_DIR}"
                   "-DKokkosKernels_DIR=${KokkosKernels_DIR}" -G "${CMAKE_GENERATOR}" ${ARGN})
  set_tests_properties(configure_refuses_${name} PROPERTIES
                       PASS_REGULAR_EXPRESSION "CMake Error.*${fix}" LABELS build)
endfunction()

shoal_refusal_test(unknown_scalar "SHOAL_SCALARS=f64,c128" -DSHOAL_SCALARS=f64,f128)
shoal_refusal_test(unknown_isa "baseline" -DSHOAL_HOST_ISA=mmx)
shoal_refusal_test(benchmarks_without_command "SHOAL_ENABLE_COMMAND=ON"
                   -DSHOAL_ENABLE_BENCHMARKS=ON -DSHOAL_ENABLE_COMMAND=OFF)
shoal_refusal_test(missing_kokkos "quickstart.sh" -DCMAKE_DISABLE_FIND_PACKAGE_Kokkos=ON)
shoal_refusal_test(missing_mpi "SHOAL_ENABLE_MPI=OFF"
                   -DSHOAL_ENABLE_MPI=ON -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON)
shoal_refusal_test(missing_fortran "SHOAL_ENABLE_FORTRAN=OFF"
                   -DSHOAL_ENABLE_FORTRAN=ON -DCMAKE_Fortran_COMPILER=NOTFOUND)
if(NOT shoal_kokkos_has_CUDA)
  shoal_refusal_test(cuda_without_kokkos_cuda "Kokkos_ENABLE_CUDA=ON" -DSHOAL_ENABLE_CUDA=ON)
endif()
