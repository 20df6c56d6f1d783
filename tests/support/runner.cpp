// Kept apart from main, so that nvcc never compiles Catch2's implementation.
#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

#include <algorithm>
#include <string_view>

#include "support/runner.hpp"

namespace shoal::test {
namespace {

bool all_sizes = false;

}  // namespace

int run_tests(int argc, char** argv) {
  char** const end = std::remove(argv, argv + argc, std::string_view("--all-sizes"));
  all_sizes = end != argv + argc;
  return Catch::Session().run(static_cast<int>(end - argv), argv);
}

bool wants_all_sizes() { return all_sizes; }

}  // namespace shoal::test
