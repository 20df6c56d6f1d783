find_package(CUDAToolkit 12 REQUIRED)

add_library(shoal_cuda OBJECT cholesky.cu gemm.cu solve_triangular.cu spd_solve.cu)
shoal_library_defaults(shoal_cuda)
target_compile_features(shoal_cuda PRIVATE cuda_std_20)

target_sources(shoal PRIVATE $<TARGET_OBJECTS:shoal_cuda>)
target_link_libraries(shoal PRIVATE CUDA::cudart)
