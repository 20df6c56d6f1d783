# Everything that can do without Kokkos, and so without nvcc.
add_library(shoal_harness_host OBJECT
  host.cpp
  host_probe.cpp
  only.cpp
  operation.cpp
  residuals.cpp
  spectrum.cpp
  workload.cpp)
shoal_target_defaults(shoal_harness_host)
shoal_host_only(shoal_harness_host)
shoal_bench_threads(shoal_harness_host)
target_include_directories(shoal_harness_host PRIVATE ..)
# It measures the CPU and not the build, so it is always optimised.
set(probe_flags -O2 -ffp-contract=fast)
if(SHOAL_ENABLE_OPENMP)
  list(APPEND probe_flags ${SHOAL_HOST_ISA_FLAGS})
endif()
set_source_files_properties(host_probe.cpp PROPERTIES COMPILE_OPTIONS "${probe_flags}")

shoal_bench_library(shoal_harness device.cpp shoal_calls.cpp)
target_link_libraries(shoal_harness PRIVATE shoal_harness_host Shoal::shoal)

if(SHOAL_ENABLE_CUDA)
  target_sources(shoal_harness PRIVATE gpu_probes.cpp)  # Kokkos has these compiled as CUDA.
  target_sources(shoal_harness_host PRIVATE gpu.cpp)
  target_link_libraries(shoal_harness_host PRIVATE CUDA::cudart)
endif()
