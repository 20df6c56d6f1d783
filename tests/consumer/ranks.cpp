// Starts MPI and Kokkos through Shoal::mpi, as a single rank.

#include <stdexcept>

#include <shoal/mpi.hpp>

int main(int argc, char** argv) {
  return shoal::mpi::run(argc, argv, [] {
    if (!Kokkos::is_initialized()) throw std::runtime_error("The program has another Kokkos.");
    if (shoal::mpi::share_of(10).count != 10) throw std::runtime_error("The share is wrong.");
  });
}
