// Long batches in the batch layout may be factored in scratch memory, with the same bits as short
// ones, which the other tests hold against the reference.

#include "support/flat_batch.hpp"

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

TEMPLATE_LIST_TEST_CASE("qr_compact in the batch layout, with two batch dimensions", "[long]",
                        Scalars) {
  constexpr Index n = 16;
  constexpr Index third = stored_count / 3;
  constexpr Index used = 1000;  // The gap after each third keeps the dimensions from merging.
  const FlatBatch<TestType> a(stored_count, n, n, Layout::batch, 1);
  const auto in_pieces_of = [&](Index size) {
    const FlatBatch<TestType> factors(stored_count, n, n, Layout::batch, 2);
    const FlatBatch<TestType> tau(stored_count, n, 1, Layout::batch, 3);
    const FlatArray<int> info(stored_count);
    for (Index first = 0; first < used; first += size) {
      const auto matrices = [&](const FlatBatch<TestType>& batch) {
        return strided<Exec>(batch.data() + first, std::array<Index, 4>{3, size, n, n},
                             std::array<Index, 4>{third, 1, stored_count, stored_count * n});
      };
      qr_compact(Exec(), adjoint(matrices(a)), matrices(factors),
                 strided<Exec>(tau.data() + first, std::array<Index, 3>{3, size, n},
                               std::array<Index, 3>{third, 1, stored_count}),
                 strided<Exec>(info.data() + first, std::array<Index, 2>{3, size},
                               std::array<Index, 2>{third, 1}));
    }
    const std::vector<int> flags = info.read();
    for (Index first = 0; first < stored_count; first += third)
      REQUIRE(std::count(&flags[first], &flags[first + used], 0) == used);
    return std::pair{factors.read(), tau.read()};
  };
  const auto whole = in_pieces_of(used);
  const auto pieces = in_pieces_of(10);
  REQUIRE(has_same_bits(whole.first, pieces.first));
  REQUIRE(has_same_bits(whole.second, pieces.second));
}

}  // namespace shoal::test
