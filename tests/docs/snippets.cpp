// Runs the cpp blocks of the README and of docs/, which CMakeLists.txt puts into snippets.inc.
#include <Kokkos_Core.hpp>
#include <exception>
#include <iostream>

#include <shoal/map.hpp>
#include <shoal/runtime.hpp>
#include <shoal/shoal.hpp>
#include <shoal/team.hpp>

// The snippets' assertions count in every build type.
#undef NDEBUG
#include <cassert>

namespace {

struct Snippet {
  const char* place;
  void (*run)(const Kokkos::DefaultExecutionSpace& exec);
};

#include "snippets.inc"

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Kokkos::DefaultExecutionSpace exec;
  int failures = 0;
  for (const Snippet& snippet : snippets) {
    std::cout << snippet.place << '\n' << std::flush;  // First, in case it aborts.
    try {
      snippet.run(exec);
      exec.fence();
    } catch (const std::exception& error) {
      std::cout << "FAILED: " << error.what() << '\n';
      ++failures;
    }
  }
  return failures == 0 ? 0 : 1;
}
