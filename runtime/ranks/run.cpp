#include <shoal/runtime/ranks/ranks.hpp>

#include <exception>
#include <iostream>
#include <vector>

#include <Kokkos_Core.hpp>

namespace shoal::mpi {
namespace {

constexpr int status_of_failure = 1;

/// The other ranks may be waiting for this one, anywhere.
void abort_all(const std::string& cause) {
  std::cerr << std::string(RankError(rank(), cause).what()) + "\n" << std::flush;
  MPI_Abort(MPI_COMM_WORLD, status_of_failure);
}

}  // namespace

int run(int argc, char** argv, const std::function<void()>& body) {
  int thread_level = 0;
  detail::check_mpi(MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_level),
                    "MPI_Init_thread");
  int status = status_of_failure;
  try {
    detail::initialize_kokkos(place_on_node(), {argv, argv + argc});
    body();
    status = 0;
  } catch (const RankError& error) {
    if (!error.is_known_to_all()) abort_all(error.cause());
    if (rank() == 0) std::cerr << std::string(error.what()) + "\n" << std::flush;
  } catch (const std::exception& error) {
    abort_all(error.what());
  } catch (...) {
    abort_all("an exception that is no std::exception");
  }
  if (Kokkos::is_initialized()) Kokkos::finalize();
  MPI_Finalize();
  return status;
}

}  // namespace shoal::mpi
