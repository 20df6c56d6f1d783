// Each rank makes and inverts its own share of a batch, and the first gathers the results.
// Run it as: mpirun -n 3 shoal_example_ranks

#include <iostream>

#include <shoal/mpi.hpp>

int main(int argc, char** argv) {
  return shoal::mpi::run(argc, argv, [] {
    const Kokkos::DefaultExecutionSpace exec;
    const int batch = 100'000, n = 8;
    const shoal::mpi::Share share = shoal::mpi::share_of(batch);

    Kokkos::View<double***> A("A", share.count, n, n);
    Kokkos::View<int*> info("info", share.count);
    // A matrix depends on its index in the whole batch, and so not on the number of ranks.
    shoal::fill_random(exec, A, {.first_index = share.first});
    shoal::inv(exec, A, A, info);

    const int gathered = shoal::mpi::rank() == 0 ? batch : 0;
    Kokkos::View<double***, Kokkos::HostSpace> inverses("inverses", gathered, n, n);
    Kokkos::View<int*, Kokkos::HostSpace> all_info("all info", gathered);
    shoal::mpi::gather(exec, A, inverses);
    shoal::mpi::gather(exec, info, all_info);

    shoal::mpi::together(
        [&] { shoal::throw_if_flagged(Kokkos::DefaultHostExecutionSpace(), all_info); });
    if (gathered > 0) {
      std::cout << shoal::mpi::rank_count() << " ranks inverted " << batch
                << " matrices. The last entry is " << inverses(batch - 1, n - 1, n - 1) << ".\n";
    }
  });
}
