find_package(CUDAToolkit 12 REQUIRED)

add_library(shoal_cuda OBJECT
  apply_q.cu
  cholesky.cu
  copy.cu
  det.cu
  eigh.cu
  gemm.cu
  gemv.cu
  gemv_softmax.cu
  half_gemm.cu
  inv.cu
  lstsq.cu
  lu.cu
  lu_solve.cu
  pinv.cu
  qr.cu
  qr_compact.cu
  softmax.cu
  solve.cu
  solve_few.cu
  solve_triangular.cu
  spd_solve.cu
  svd.cu)

# Attention uses instructions that only Hopper has, which the architecture 90a stands for.
add_library(shoal_cuda_attention OBJECT attention.cu attention_backward.cu)
set(attention_architectures ${CMAKE_CUDA_ARCHITECTURES})
if(90 IN_LIST attention_architectures)
  list(APPEND attention_architectures 90-virtual)  # Later devices cannot run 90a.
endif()
list(TRANSFORM attention_architectures REPLACE "^90(-real)?$" "90a-real")
set_target_properties(shoal_cuda_attention PROPERTIES
                      CUDA_ARCHITECTURES "${attention_architectures}")

foreach(target shoal_cuda shoal_cuda_attention)
  shoal_library_defaults(${target})
  if(cuda_std_20 IN_LIST CMAKE_CUDA_COMPILE_FEATURES)
    target_compile_features(${target} PRIVATE cuda_std_20)
  else() # CMake before 3.25.2 does not know that nvcc can.
    target_compile_options(${target} PRIVATE -std=c++20)
  endif()
  target_sources(shoal PRIVATE $<TARGET_OBJECTS:${target}>)
endforeach()
target_link_libraries(shoal PRIVATE CUDA::cudart)
