add_library(shoal_core OBJECT
  call.cpp
  overlap.cpp
  cholesky.cpp
  cholesky_solve.cpp
  fill_random.cpp
  gemm.cpp
  solve_triangular.cpp
  spd_solve.cpp)
shoal_library_defaults(shoal_core)
shoal_host_only(shoal_core)
