#include <shoal/core/map.hpp>

#include <algorithm>
#include <numeric>

#include <shoal/core/matrix.hpp>
#include <shoal/core/numbered_operands.hpp>

namespace shoal::detail {

void check_map_operands(std::span<const AnyArray> operands, std::size_t input_count) {
  const NumberedOperands numbered(map_label, operands, input_count, /*in_place=*/true);
  const Checks checks = numbered.checks();
  checks.require_addressable();
  checks.require_broadcast_to(*checks.operands[input_count]);
  checks.require_separate_outputs();
}

std::array<int, max_rank> places_by_distance(const ArrayLayout& layout) {
  std::array<int, max_rank> places{};
  std::iota(places.begin(), places.end(), 0);
  std::ranges::sort(places, {},
                    [&](int place) { return distance_of(layout.from_last(place).stride); });
  return places;
}

}  // namespace shoal::detail
