#include "support/runner.hpp"

int main(int argc, char** argv) { return shoal::test::run_tests(argc, argv); }
