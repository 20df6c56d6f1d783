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

struct Values {
  Matrices a;
  Matrices b;
};

/// Among the matrices are sparse ones, whose results hold zeros of either sign, and a bad one.
template <class T>
Values repeating_values(int count, int n) {
  Generator generate(precision_of<T>);
  Matrices a = batch_of(7, [&](int) { return generate.positive_definite(n); });
  Matrices b = generate.general(5, n, n);
  a[3] = Dense::identity(n);
  const Dense bad(n, n, nan);  // Rare, since its whole vector may take another kernel.
  b[2] = b[2].upper();
  return {batch_of(count, [&](int i) { return i % 41 == 5 ? bad : a[i % 7]; }),
          batch_of(count, [&](int i) { return b[i % 5]; })};
}

/// Two threads make the call at once, each inside a parallel region.
template <class T>
void require_same_alone(const Operation<T>& operation, const Values& values,
                        Layout layout = Layout::row) {
  CAPTURE(operation.name, values.a.size(), values.a[0].rows(), layout);
  const auto make_operands = [&] { return Operands<T>(values.a, values.b, layout); };
  const std::array operands{make_operands(), make_operands(), make_operands()};
  operation.call(on(Path::fast), operands[2]);
  Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, 2).set_chunk_size(1),
                       [&](int thread) { operation.call(on(Path::fast), operands[thread]); });
  const std::vector<Outcome> together = operands[2].outcomes();
  for (const int thread : {0, 1}) REQUIRE((operands[thread].outcomes() == together));
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("all threads give the bits of one, which a parallel region gets",
                        "[threads]", Scalars) {
  const Values many = repeating_values<TestType>(2003, 4);
  // Two matrices of this order take the scratch memory from the workspace, in any vector width.
  const Values large = repeating_values<TestType>(33, 56);
  // Fewer matrices than lanes, so that their columns are shared out.
  const Values few = repeating_values<TestType>(3, 37);
  for (const Operation<TestType>& operation : every_operation<TestType>()) {
    for (const Values* values : {&many, &large, &few}) require_same_alone(operation, *values);
    if (operation.name.starts_with("gem") || operation.name == "solve") {
      require_same_alone(operation, many, Layout::batch);
    }
  }
}

TEST_CASE("a parallel region may have empty matrices, and ones too large for lanes", "[threads]") {
  for (const Operation<double>& operation : every_operation<double>()) {
    if (operation.name != "inv" && operation.name != "solve") continue;
    for (const int n : {0, 130}) require_same_alone(operation, repeating_values<double>(2, n));
  }
}

TEST_CASE("one factor's many columns go to all threads", "[threads]") {
  constexpr int n = 24;
  constexpr int columns = 4000;
  Generator generate(precision_of<double>);
  const DeviceBatch<double> factor({generate.positive_definite(n)});
  const DeviceBatch<int> pivots({Dense(n, 1)});
  const DeviceBatch<double> b(generate.general(1, n, columns));
  const DeviceBatch<double> x(1, n, columns);
  const int all = Exec().concurrency();
  CHECK(all == threads_that_worked_on([&] {
          lu_solve(Exec(), factor.matrices(), pivots.vectors(), b.matrices(), x.matrices());
        }));
  CHECK(all == threads_that_worked_on(
                   [&] { cholesky_solve(Exec(), factor.matrices(), b.matrices(), x.matrices()); }));
  CHECK(all == threads_that_worked_on([&] {
          apply_q(Exec(), factor.matrices(), factor.vectors(), b.matrices(), x.matrices());
        }));
}

TEMPLATE_LIST_TEST_CASE("apply_q scales a column alike, shared out or not", "[threads]", Scalars) {
  constexpr Precision precision = precision_of<TestType>;
  const Real largest = precision.is_single ? 0x1.8p127L : 0x1.8p1023L;
  const lapack::Qr compact = lapack::qr({{1, 0}, {1, 1}});
  const DeviceBatch<TestType> factors({compact.factors});
  const DeviceBatch<TestType> tau({compact.tau});
  const Dense b{{largest, nan}, {0, 1}};
  for (const int count : {1, 2}) {
    const DeviceBatch<TestType> x(Matrices(count, b));
    apply_q(Exec(), factors.matrices(), tau.vectors(), x.matrices(), x.matrices());
    CHECK(precision.difference_ratio(x.read()[0].block(0, 0, 2, 1),
                                     lapack::form_q(compact) * b.block(0, 0, 2, 1)) < ratio_limit);
  }
}

TEST_CASE("a tiny call stays on the caller's thread, and a large one uses all", "[threads]") {
  const auto operands_of = [](const Values& values) {
    return Operands<double>(values.a, values.b);
  };
  const Operands<double> tiny = operands_of(repeating_values<double>(40, 3));
  const Operands<double> large = operands_of(repeating_values<double>(400, 24));
  for (const Operation<double>& operation : every_operation<double>()) {
    if (!operation.has_fast_path() || operation.name == "copy") continue;  // It rounds nothing.
    CAPTURE(operation.name);
    CHECK(threads_that_worked_on([&] { operation.call(on(Path::fast), tiny); }) == 1);
    CHECK(threads_that_worked_on([&] { operation.call(on(Path::fast), large); }) ==
          Exec().concurrency());
  }
}

}  // namespace shoal::test
