#pragma once

namespace shoal::test {

/// Takes Catch2's options, and --all-sizes.
int run_tests(int argc, char** argv);

bool wants_all_sizes();

}  // namespace shoal::test
