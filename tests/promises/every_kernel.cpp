// One call of every kernel, which is little enough to run under a GPU race checker.

#include "support/testing.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("equal matrices get equal results, with bad ones between them", "[tour]",
                        Scalars) {
  SHOAL_EACH_PATH(exec);
  Generator generate(precision_of<TestType>);
  for (const Operation<TestType>& operation : every_operation<TestType>()) {
    if (!exec.portable_only && !operation.has_fast_path()) continue;
    for (const int n : orders_for(operation, exec, {3, 13, 34, 66}, {8, 32, 64})) {
      const Layout layout = n % 2 == 0 ? Layout::row : Layout::batch;
      CAPTURE(operation.name, n);
      const Dense good = generate.positive_definite(n);
      const Operands<TestType> operands({good, Dense(n, n, nan), Dense(n, n), good},
                                        Matrices(4, generate.general(n, n)), layout);
      operation.call(exec, operands);
      const auto outcomes = operands.outcomes();
      CHECK(outcomes[0] == outcomes[3]);
    }
  }
}

}  // namespace shoal::test
