find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(shoal_openmp OBJECT
  apply_q.cpp
  attention.cpp
  attention_backward.cpp
  batch/transfer.cpp
  cholesky.cpp
  copy.cpp
  det.cpp
  eigh.cpp
  epilogue.cpp
  extensions_in_use.cpp
  gemm.cpp
  gemv_softmax.cpp
  gram.cpp
  half_gemm.cpp
  inv.cpp
  lanes/cholesky.cpp
  lanes/eigh.cpp
  lanes/exchange.cpp
  lanes/householder.cpp
  lanes/lu.cpp
  lanes/product.cpp
  lanes/substitution.cpp
  lanes/svd.cpp
  lstsq.cpp
  lu.cpp
  lu_solve.cpp
  matrix/packed.cpp
  matrix/row_dots.cpp
  matrix/tiles.cpp
  pinv.cpp
  qr.cpp
  softmax.cpp
  solve.cpp
  solve_triangular.cpp
  spd_solve.cpp
  svd.cpp)
shoal_library_defaults(shoal_openmp)
target_link_libraries(shoal_openmp PRIVATE OpenMP::OpenMP_CXX)
# Only these sources get the instruction set: nothing passes a vector across their boundary. They
# spell out their fused multiply-adds.
target_compile_options(shoal_openmp PRIVATE ${SHOAL_HOST_ISA_FLAGS} -ffp-contract=off)
# Left to itself GCC copies a struct of vectors in narrower pieces, and the next load of one then
# waits for them to reach the cache. That halves the speed of small complex kernels.
# Clang's tools reject these flags, so builds that are not optimised, as for linting, go without.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mmove-max=512 SHOAL_COMPILER_TAKES_MOVE_MAX)
if(SHOAL_COMPILER_TAKES_MOVE_MAX)
  target_compile_options(shoal_openmp PRIVATE
    $<$<CONFIG:Release,RelWithDebInfo>:-mmove-max=512 -mstore-max=512>)
endif()
shoal_host_only(shoal_openmp)

target_sources(shoal PRIVATE instruction_set.cpp $<TARGET_OBJECTS:shoal_openmp>)
target_link_libraries(shoal PRIVATE OpenMP::OpenMP_CXX)
