#include "support/testing.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("a tiny matrix has the same bits in a full vector as alone", "[bits]",
                        Scalars) {
  Generator generate(precision_of<TestType>);
  for (const Operation<TestType>& operation : every_operation<TestType>()) {
    if (operation.name != "cholesky" && operation.name != "inv") continue;
    for (const int n : {2, 3, 4}) {
      for (const Layout layout : {Layout::row, Layout::col}) {
        CAPTURE(operation.name, n, layout);
        const auto outcomes_for = [&](const Matrices& a) {
          const Operands<TestType> operands(a, a, layout);
          operation.call(on(Path::fast), operands);
          return operands.outcomes();
        };
        const Matrices a = batch_of(48, [&](int) { return generate.positive_definite(n); });
        const auto whole = outcomes_for(a);
        for (int i = 0; i < size_of(a); ++i) REQUIRE(outcomes_for({a[i]})[0] == whole[i]);
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("a matrix's bits do not depend on the batch around it", "[bits]", Scalars) {
  SHOAL_EACH_PATH(exec);
  Generator generate(precision_of<TestType>);
  for (const Operation<TestType>& operation : every_operation<TestType>()) {
    for (const int n : orders_for(operation, exec, {2, 4, 7, 16, 27, 40}, {72})) {
      const Layout layout = layout_number(generate.integer(5));
      CAPTURE(operation.name, n, layout);
      const int count = n <= 8 ? 70 : count_for(n);
      Matrices a = batch_of(count, [&](int) { return generate.positive_definite(n); });
      Matrices b = generate.general(count, n, n);
      const auto outcomes_for = [&](const Matrices& some_a, const Matrices& some_b) {
        const Operands<TestType> operands(some_a, some_b, layout);
        operation.call(exec, operands);
        return operands.outcomes();
      };
      const auto whole = outcomes_for(a, b);

      const int chosen = generate.integer(count);
      CHECK(outcomes_for({a[chosen]}, {b[chosen]})[0] == whole[chosen]);

      // In reverse order, and with every other neighbour gone bad.
      std::reverse(a.begin(), a.end());
      std::reverse(b.begin(), b.end());
      for (int i = 1; i < count; i += 2) a[i] = Dense(n, n, i % 4 == 1 ? nan : 0);
      const auto reversed = outcomes_for(a, b);
      for (int i = 0; i < count; i += 2) REQUIRE(reversed[i] == whole[count - 1 - i]);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("a matrix's bits do not depend on alignment", "[bits]", Scalars) {
  SHOAL_EACH_PATH(exec);
  Generator generate(precision_of<TestType>);
  for (const Operation<TestType>& operation : every_operation<TestType>()) {
    for (const int n : orders_for(operation, exec, {4, 8, 16, 32}, {64, 80})) {
      CAPTURE(operation.name, n);
      const Matrices a = batch_of(3, [&](int) { return generate.positive_definite(n); });
      const Matrices b = generate.general(3, n, n);
      const auto outcomes_in = [&](Layout layout) {
        const Operands<TestType> operands(a, b, layout);
        operation.call(exec, operands);
        return operands.outcomes();
      };
      const auto aligned = outcomes_in(Layout::row);
      CHECK(outcomes_in(Layout::padded) == aligned);
      // Only a fast path moves contiguous entries in packets.
      if (operation.has_fast_path() && !exec.portable_only)
        CHECK(outcomes_in(Layout::shifted) == aligned);
    }
  }
}

#ifdef KOKKOS_ENABLE_SERIAL
TEST_CASE("bits do not depend on the number of threads", "[bits]") {
  const bool portable = GENERATE(false, true);
  for (const int n : {5, 32, 70}) {
    const int count = 200'000 / (n * n);
    const Kokkos::View<double***, Kokkos::HostSpace> a("A", count, n, n);
    const Kokkos::View<double**, Kokkos::HostSpace> b("b", count, n);
    const Kokkos::View<int*, Kokkos::HostSpace> info("info", count);
    fill_random(Kokkos::Serial(), a, {.kind = RandomKind::positive_definite});
    fill_random_vectors(Kokkos::Serial(), b);
    const auto solve_on = [&]<class Space>(const Space& space) {
      std::vector<double> x(b.size());
      spd_solve(Launch<Space>{space, portable}, a, b,
                strided<Kokkos::HostSpace>(x.data(), {count, n}, {n, 1}), info);
      return x;
    };
    CHECK((solve_on(Kokkos::Serial()) == solve_on(Kokkos::DefaultHostExecutionSpace())));
  }
}
#endif

TEST_CASE("an earlier call leaves nothing in the workspace", "[bits]") {
  constexpr int n = 70;
  for (const Operation<double>& operation : every_operation<double>()) {
    CAPTURE(operation.name);
    const auto first = random_operands<double>(5, n);
    const auto second = random_operands<double>(5, n);
    operation.call(on(Path::portable), first);
    operation.call(on(Path::portable), {Matrices(9, Dense(n, n, nan)), Matrices(9, Dense(n, n))});
    operation.call(on(Path::portable), second);
    CHECK(first.outcomes() == second.outcomes());
  }
}

}  // namespace shoal::test
