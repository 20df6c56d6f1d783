// With an argument that names a mishap, one rank meets it. Otherwise each runs the tests.

#include <string_view>

#include <shoal/mpi.hpp>

#include "support/runner.hpp"

int main(int argc, char** argv) {
  const std::string_view mishap = argc > 1 ? argv[1] : "";
  return shoal::mpi::run(argc, argv, [&] {
    const auto fail_on_rank_1 = [] {
      if (shoal::mpi::rank() == 1) throw std::runtime_error("the mesh is missing");
    };
    if (mishap == "alone") {
      fail_on_rank_1();
      MPI_Barrier(MPI_COMM_WORLD);  // Where the others wait for it.
    }
    if (mishap == "together") shoal::mpi::together(fail_on_rank_1);
    if (shoal::test::run_tests(argc, argv) != 0) throw std::runtime_error("a test failed");
  });
}
