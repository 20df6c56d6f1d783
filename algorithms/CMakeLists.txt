add_library(shoal
  $<TARGET_OBJECTS:shoal_core>
  apply_q.cpp
  attention.cpp
  cholesky.cpp
  cond.cpp
  copy.cpp
  det.cpp
  dot.cpp
  eigh.cpp
  einsum.cpp
  einsum_loops.cpp
  fill_random.cpp
  gemm.cpp
  gemv_softmax.cpp
  gram.cpp
  inv.cpp
  lstsq.cpp
  lu.cpp
  lu_solve.cpp
  matrix_rank.cpp
  norm.cpp
  pinv.cpp
  qr.cpp
  softmax.cpp
  solve.cpp
  solve_triangular.cpp
  spd_solve.cpp
  svd.cpp
  throw_if_flagged.cpp
  trace.cpp)
add_library(Shoal::shoal ALIAS shoal)
shoal_library_defaults(shoal)
# A compiler may fuse multiply-adds in a loop but not in its copy for unit strides, which a batch of
# one can have. A matrix's bits would then depend on the batch count.
shoal_host_flags(shoal -ffp-contract=off)
set_target_properties(shoal PROPERTIES LINKER_LANGUAGE CXX)
# These must not see the template of the other files' kernels. einsum would instantiate them itself,
# and GCC would take that template to fit gemm's problem too.
set_source_files_properties(einsum.cpp gemm.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_compile_features(shoal PUBLIC cxx_std_20)
target_include_directories(shoal PUBLIC $<BUILD_INTERFACE:${SHOAL_INCLUDE_DIR}>)
if(NOT shoal_borrows_kokkos)
  # Only headers of Kokkos Kernels are used, so the installed package does without it.
  target_link_libraries(shoal PUBLIC Kokkos::kokkos PRIVATE $<BUILD_INTERFACE:Kokkos::kokkoskernels>)
endif()
shoal_public_library(shoal shoal HEADERS map.hpp runtime.hpp shoal.hpp team.hpp)
