#pragma once

namespace shoal::test {

int run_tests(int argc, char** argv);

}  // namespace shoal::test
