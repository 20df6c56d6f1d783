// The stride tests against a search through every element.

#include <set>

#include <shoal/core/overlap.hpp>

#include "support/testing.hpp"

namespace shoal::test {
namespace {

detail::ArrayLayout random_layout(Generator& generate) {
  detail::ArrayLayout layout{1 + generate.integer(3)};
  for (int d = 0; d < layout.rank; ++d) {
    layout.dimensions[d] = {generate.integer(8) == 0 ? 1 : 2 + generate.integer(3),
                            generate.integer(41) - 20};
  }
  return layout;
}

std::multiset<Index> offsets_of(const detail::ArrayLayout& layout, Index start) {
  std::multiset<Index> offsets{start};
  for (int d = 0; d < layout.rank; ++d) {
    const auto [extent, stride] = layout.dimensions[d];
    for (const Index offset : std::multiset<Index>(offsets)) {
      for (Index step = 1; step < extent; ++step) offsets.insert(offset + step * stride);
    }
  }
  return offsets;
}

}  // namespace

TEST_CASE("the overlap tests are exact on small layouts", "[misuse]") {
  Generator generate(precision_of<double>);
  const std::vector<double> memory(1000);
  for (int trial = 0; trial < 5000; ++trial) {
    CAPTURE(trial);
    const detail::ArrayLayout first = random_layout(generate);
    const detail::ArrayLayout second = random_layout(generate);
    const Index start = 480 + generate.integer(40);
    const auto in_first = offsets_of(first, 500);
    const auto in_second = offsets_of(second, start);

    const bool shared = std::any_of(in_first.begin(), in_first.end(),
                                    [&](Index offset) { return in_second.contains(offset); });
    REQUIRE(detail::provably_overlap({&memory[500], sizeof(double), &first},
                                     {&memory[start], sizeof(double), &second}) == shared);
    const bool repeats = std::adjacent_find(in_first.begin(), in_first.end()) != in_first.end();
    REQUIRE(detail::provably_overlaps_itself(first) == repeats);
  }
}

}  // namespace shoal::test
