find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(shoal_openmp OBJECT cholesky.cpp gemm.cpp solve_triangular.cpp spd_solve.cpp)
shoal_library_defaults(shoal_openmp)
target_link_libraries(shoal_openmp PRIVATE OpenMP::OpenMP_CXX)
# Only these sources get the instruction set: nothing passes a vector across their boundary.
target_compile_options(shoal_openmp PRIVATE ${SHOAL_HOST_ISA_FLAGS} -ffp-contract=fast)
shoal_host_only(shoal_openmp)

target_sources(shoal PRIVATE $<TARGET_OBJECTS:shoal_openmp>)
target_link_libraries(shoal PRIVATE OpenMP::OpenMP_CXX)
