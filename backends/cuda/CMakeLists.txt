find_package(CUDAToolkit 12 REQUIRED)

add_library(shoal_cuda OBJECT
  apply_q.cu
  cholesky.cu
  copy.cu
  det.cu
  eigh.cu
  gemm.cu
  gemv.cu
  inv.cu
  lstsq.cu
  lu.cu
  lu_solve.cu
  pinv.cu
  qr.cu
  qr_compact.cu
  softmax.cu
  solve.cu
  solve_triangular.cu
  spd_solve.cu
  svd.cu)
shoal_library_defaults(shoal_cuda)
if(cuda_std_20 IN_LIST CMAKE_CUDA_COMPILE_FEATURES)
  target_compile_features(shoal_cuda PRIVATE cuda_std_20)
else() # CMake before 3.25.2 does not know that nvcc can.
  target_compile_options(shoal_cuda PRIVATE -std=c++20)
endif()

target_sources(shoal PRIVATE $<TARGET_OBJECTS:shoal_cuda>)
target_link_libraries(shoal PRIVATE CUDA::cudart)
