find_package(Threads REQUIRED)

# Everything that can do without Kokkos, and so without nvcc.
add_library(shoal_runtime OBJECT
  batcher/engine.cpp
  batcher/first_guess.cpp
  batcher/kind.cpp
  batcher/launcher.cpp
  batcher/pacer.cpp
  batcher/profile.cpp
  batcher/request.cpp
  batcher/scheduler.cpp
  batcher/statistics.cpp
  host_copy.cpp
  host_cpu.cpp
  host_image.cpp
  streaming/chunks.cpp
  streaming/conveyor.cpp
  streaming/parallel_copier.cpp
  streaming/pipeline.cpp)
shoal_library_defaults(shoal_runtime)
shoal_host_only(shoal_runtime)
if(shoal_kokkos_has_OPENMP)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  target_link_libraries(shoal_runtime PRIVATE OpenMP::OpenMP_CXX)
endif()

target_sources(shoal PRIVATE batcher.cpp device.cpp placement.cpp $<TARGET_OBJECTS:shoal_runtime>)
if(shoal_kokkos_has_CUDA)
  target_sources(shoal PRIVATE cuda_graph.cpp)
endif()
target_link_libraries(shoal PRIVATE Threads::Threads)

# A library of its own, so that only programs that use MPI link it.
if(SHOAL_ENABLE_MPI)
  add_library(shoal_mpi ranks/exchange.cpp ranks/ranks.cpp ranks/run.cpp)
  add_library(Shoal::mpi ALIAS shoal_mpi)
  shoal_library_defaults(shoal_mpi)
  target_link_libraries(shoal_mpi PUBLIC Shoal::shoal MPI::MPI_CXX)
  shoal_public_library(shoal_mpi mpi HEADERS mpi.hpp)
endif()
