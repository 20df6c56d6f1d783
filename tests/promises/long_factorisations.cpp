// Long batches in the batch layout may be factored in scratch memory, with the same bits as short
// ones, which the other tests hold against the reference.

#include "support/testing.hpp"

namespace shoal::test {
namespace {

/// Enough for several runs on each of five threads, and some left over.
constexpr int long_count = 2603;
/// Stored so, a matrix's entries are whole pages apart.
constexpr int stored_count = 3072;

template <class Operand>
Operand first_members(Operand operand, int count) {
  operand.array.layout.dimensions[0].extent = count;
  return operand;
}

/// `factor(a, result, steps, info)` must treat a long batch as it does the few matrices that the
/// batch repeats. One of them is bad, and one singular. `Step` is a pivot, or a reflector's tau.
template <class T, class Step = int, class Factor>
void require_same_as_short(const Matrices& good, bool in_place, const Factor& factor) {
  const int m = good[0].rows();
  const int n = good[0].cols();
  CAPTURE(m, n, in_place);
  Matrices few = good;
  few[1](m - 1, 0) = infinity;
  few[3] = Dense(m, n);
  const auto outcomes_of = [&](int count, int stored) {
    const DeviceBatch<T> a(batch_of(stored, [&](int i) { return few[i % few.size()]; }),
                           Layout::batch);
    const DeviceBatch<T> result = in_place ? a : DeviceBatch<T>(stored, m, n, Layout::batch);
    const DeviceBatch<Step> steps(count, std::min(m, n), 1, Layout::padded);
    const InfoBatch info(count, Layout::padded);
    const Dense next = result.read().at(count % stored);
    factor(first_members(a.matrices(), count), first_members(result.matrices(), count),
           steps.vectors(), info.scalars());
    if (count < stored) REQUIRE(result.read()[count].has_bits_of(next));
    return std::array{result.read(), steps.read(), info.read()};
  };
  const auto expected = outcomes_of(size_of(few), size_of(few));
  const auto actual = outcomes_of(long_count, stored_count);
  for (std::size_t output = 0; output < actual.size(); ++output) {
    int first_wrong = 0;
    while (first_wrong < long_count &&
           actual[output][first_wrong].has_bits_of(expected[output][first_wrong % few.size()])) {
      ++first_wrong;
    }
    CAPTURE(output);
    REQUIRE(first_wrong == long_count);
  }
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("long batches of factorisations in the batch layout", "[long]", Scalars) {
  using T = TestType;
  Generator generate(precision_of<T>);
  // The larger order takes its scratch memory from the workspace. Some CPUs stage only that one.
  for (const auto& [n, in_place] : {std::pair{8, false}, {16, true}, {16, false}}) {
    const Matrices square = batch_of(7, [&, n = n](int) { return generate.positive_definite(n); });
    for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
      require_same_as_short<T>(square, in_place, [&](auto a, auto l, auto /*pivots*/, auto info) {
        cholesky(Exec(), a, l, info, {.triangle = triangle});
      });
    }
    require_same_as_short<T>(square, in_place, [](auto a, auto x, auto /*pivots*/, auto info) {
      inv(Exec(), a, x, info);
    });
  }
  for (const auto& [m, n] : {std::pair{29, 9}, {9, 29}}) {
    require_same_as_short<T>(
        generate.general(7, m, n), true,
        [](auto a, auto factors, auto pivots, auto info) { lu(Exec(), a, factors, pivots, info); });
    require_same_as_short<T, T>(generate.general(7, m, n), m > n,
                                [](auto a, auto factors, auto tau, auto info) {
                                  qr_compact(Exec(), a, factors, tau, info);
                                });
  }
  require_same_as_short<T>(generate.general(7, 17, 17), false,
                           [](auto a, auto factors, auto pivots, auto info) {
                             lu(Exec(), adjoint(a), factors, pivots, info);
                           });
}

}  // namespace shoal::test
