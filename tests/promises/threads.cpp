// How the SIMD kernels use threads. CTest runs this with several numbers of them.

#include <cfenv>

#include "support/testing.hpp"

namespace shoal::test {
namespace {

template <class Action>
void on_every_thread(const Action& action) {
  const Kokkos::RangePolicy<Exec> threads(0, Exec().concurrency());
  Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(threads).set_chunk_size(1), action);
}

/// Each thread has floating-point flags of its own, which show whether it has rounded anything.
template <class Call>
int threads_that_worked_on(const Call& call) {
  on_every_thread([](int) { std::feclearexcept(FE_INEXACT); });
  call();
  std::vector<int> worked(Exec().concurrency());
  on_every_thread([&](int thread) { worked[thread] = std::fetestexcept(FE_INEXACT) != 0 ? 1 : 0; });
  return static_cast<int>(std::count(worked.begin(), worked.end(), 1));
}

template <class T>
Operands<T> repeating_operands(int count, int n) {
  Generator generate(precision_of<T>);
  const Matrices a = batch_of(7, [&](int) { return generate.positive_definite(n); });
  const Matrices b = generate.general(5, n, n);
  return {batch_of(count, [&](int i) { return a[i % 7]; }),
          batch_of(count, [&](int i) { return b[i % 5]; })};
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("all threads give the bits of one, which a parallel region gets",
                        "[threads]", Scalars) {
  const Launch<Exec> exec = on(Path::fast);
  // At the larger order, a kernel that holds two matrices takes its scratch memory from the
  // workspace.
  for (const auto& [count, n] : {std::pair{2003, 4}, std::pair{83, 28}}) {
    const auto fresh = [count = count, n = n] { return repeating_operands<TestType>(count, n); };
    for (const Operation<TestType>& operation : every_operation<TestType>()) {
      if (!operation.has_fast_path()) continue;
      CAPTURE(operation.name, n);
      const Operands<TestType> together = fresh();
      operation.call(exec, together);

      const std::array apart{fresh(), fresh()};
      Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, 2).set_chunk_size(1),
                           [&](int thread) { operation.call(exec, apart[thread]); });
      const auto expected = together.outcomes();
      for (const Operands<TestType>& alone : apart) REQUIRE((alone.outcomes() == expected));
    }
  }
}

TEST_CASE("a tiny call stays on the caller's thread, and a large one uses all", "[threads]") {
  const Operands<double> tiny = repeating_operands<double>(40, 3);
  const Operands<double> large = repeating_operands<double>(400, 24);
  for (const Operation<double>& operation : every_operation<double>()) {
    if (!operation.has_fast_path() || operation.name == "copy") continue;  // It rounds nothing.
    CAPTURE(operation.name);
    CHECK(threads_that_worked_on([&] { operation.call(on(Path::fast), tiny); }) == 1);
    CHECK(threads_that_worked_on([&] { operation.call(on(Path::fast), large); }) ==
          Exec().concurrency());
  }
}

}  // namespace shoal::test
