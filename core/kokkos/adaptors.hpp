// Other ways to see a View. None copies anything, and they can be nested.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <shoal/core/kokkos/strided.hpp>

namespace shoal {
namespace detail {

/// The operand as a Strided of the given rank, for an adaptor to rearrange.
template <bool ReadOnly, int AddedRank = 0, class Operand>
auto adapt(const Operand& operand) {
  static_assert(is_operand<Operand>,
                "shoal: an adaptor takes a Kokkos::View or the result of another adaptor");
  constexpr int rank = rank_of<Operand>() + AddedRank;
  static_assert(rank <= max_rank, "shoal: an operand may have at most four batch dimensions");
  using Value = typename Operand::value_type;
  const auto array = array_of(operand);
  return Strided<std::conditional_t<ReadOnly, const Value, Value>, rank,
                 typename Operand::memory_space>{
      {array.data, {rank, array.layout.dimensions}, array.conjugated}};
}

/// Lets one braced list mix int, size_t and other integers.
struct AnyInteger {
  template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
  constexpr AnyInteger(Integer integer) : value(static_cast<Index>(integer)) {}
  Index value;
};

template <class Space, std::size_t Rank, class Value, class Extents, class Strides>
auto make_strided(Value* data, const Extents& extents, const Strides& strides) {
  static_assert(Rank <= max_rank, "shoal: an operand may have at most four batch dimensions");
  Strided<Value, Rank, typename Space::memory_space> result{{data, {Rank}}};
  for (int d = 0; d < result.rank; ++d) {
    result.array.layout.dimensions[d] = {AnyInteger(extents[d]).value,
                                         AnyInteger(strides[d]).value};
  }
  return result;
}

}  // namespace detail

/// Swaps the last two dimensions.
template <class Operand>
auto transpose(const Operand& operand) {
  auto result = detail::adapt</*ReadOnly=*/false>(operand);
  constexpr int rank = decltype(result)::rank;
  static_assert(rank >= 2, "shoal: transpose and adjoint need at least two dimensions");
  std::swap(result.array.layout.dimensions[rank - 2], result.array.layout.dimensions[rank - 1]);
  return result;
}

/// The conjugate transpose. For inputs only.
template <class Operand>
auto adjoint(const Operand& operand) {
  auto result = detail::adapt</*ReadOnly=*/true>(shoal::transpose(operand));
  result.array.conjugated = !result.array.conjugated;
  return result;
}

/// Prepends a dimension of extent 1. For inputs only.
template <class Operand>
auto broadcast(const Operand& operand) {
  auto result = detail::adapt</*ReadOnly=*/true, /*AddedRank=*/1>(operand);
  auto& dimensions = result.array.layout.dimensions;
  std::rotate(dimensions.begin(), dimensions.end() - 1, dimensions.end());
  dimensions.front() = {};
  return result;
}

/// For a View whose last `BatchRank` dimensions are the batch, such as K(n, n, batch) or
/// b(n, batch): moves them to the front.
template <int BatchRank = 1, class Operand>
auto batch_last(const Operand& operand) {
  auto result = detail::adapt</*ReadOnly=*/false>(operand);
  constexpr int rank = decltype(result)::rank;
  static_assert(0 <= BatchRank && BatchRank <= rank,
                "shoal: batch_last needs an operand that has that many dimensions");
  const auto first = result.array.layout.dimensions.begin();
  std::rotate(first, first + (rank - BatchRank), first + rank);
  return result;
}

/// Memory that no View describes. `Space` is the memory space that holds it, or an execution space
/// that stands for its own. Strides count elements, and may be negative, or zero in an input.
template <class Space, class Value, std::size_t Rank>
auto strided(Value* data, const detail::AnyInteger (&extents)[Rank],
             const detail::AnyInteger (&strides)[Rank]) {
  return detail::make_strided<Space, Rank>(data, extents, strides);
}

template <class Space, class Value, class Extent, class Stride, std::size_t Rank>
auto strided(Value* data, const std::array<Extent, Rank>& extents,
             const std::array<Stride, Rank>& strides) {
  return detail::make_strided<Space, Rank>(data, extents, strides);
}

}  // namespace shoal
