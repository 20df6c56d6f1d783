// One call of each operation in each size class, which is little enough to run under a GPU race
// checker. The tests of products' tiles and of a few tiny systems have the same tag.

#include "support/testing.hpp"

namespace shoal::test {
namespace {

template <class T>
void check_equal_results(const Launch<Exec>& exec, const Operation<T>& operation, const Dense& good,
                         const Dense& b) {
  const int n = good.rows();
  CAPTURE(operation.name, n);
  const Operands<T> operands({good, Dense(n, n, nan), Dense(n, n), good}, Matrices(4, b),
                             n % 2 == 0 ? Layout::row : Layout::batch);
  operation.call(exec, operands);
  const auto outcomes = operands.outcomes();
  CHECK(outcomes[0] == outcomes[3]);
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("equal matrices get equal results, with bad ones between them", "[tour]",
                        Scalars) {
  SHOAL_EACH_PATH(exec);
  Generator generate(precision_of<TestType>);
  for (const Operation<TestType>& operation : every_operation<TestType>()) {
    if (!exec.portable_only && !operation.has_fast_path()) continue;
    for (const int n : orders_for(operation, exec, {3, 13, 34, 66}, {8, 32, 64})) {
      const Dense good = generate.positive_definite(n);
      check_equal_results(exec, operation, good, generate.general(n, n));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("the same for matrices that fill a GPU's registers or shared memory",
                        "[tour]", Scalars) {
  constexpr int n = 88;
  // Nearly diagonal, so that the iteration is short.
  Dense good = Dense::identity(n);
  for (int i = 1; i < 4; ++i) good(i, i - 1) = good(i - 1, i) = 0.25L;
  for (const Operation<TestType>& operation : every_operation<TestType>()) {
    const bool has_such_kernel =
        operation.name == "svd" ? sizeof(TestType) == 16 : operation.name.starts_with("qr");
    if (has_such_kernel) check_equal_results(on(Path::fast), operation, good, good);
  }
}

}  // namespace shoal::test
