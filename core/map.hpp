#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <shoal/core/any_array.hpp>
#include <shoal/core/loops.hpp>

namespace shoal::detail {

inline constexpr const char* map_label = "shoal::map";

/// Requires outputs of one shape, to which the inputs broadcast. An output may be the same View as
/// an input, but overlap nothing else.
void check_map_operands(std::span<const AnyArray> operands, std::size_t input_count);

/// A layout's dimensions, counted from the last, in order from that whose entries lie closest.
std::array<int, max_rank> places_by_distance(const ArrayLayout& layout);

/// In the order of the first output's memory.
template <std::size_t Count>
LoopNest<Count, max_rank> make_map_loops(const std::array<AnyArray, Count>& operands,
                                         std::size_t input_count) {
  check_map_operands(operands, input_count);
  const ArrayLayout& output = operands[input_count].layout;
  LoopNest<Count, max_rank> nest;
  for (const int place : places_by_distance(output)) {
    Loop<Count> loop{output.from_last(place).extent};
    for (std::size_t k = 0; k < Count; ++k) {
      loop.strides[k] = operands[k].layout.from_last(place).stride;
    }
    nest.enclose(loop);
  }
  return nest;
}

}  // namespace shoal::detail
