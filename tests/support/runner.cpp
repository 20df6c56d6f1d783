// Kept apart from main, so that nvcc never compiles Catch2's implementation.
#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

#include "support/runner.hpp"

int shoal::test::run_tests(int argc, char** argv) { return Catch::Session().run(argc, argv); }
