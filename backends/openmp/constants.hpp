// Turns small run-time counts into constants, so that their loops unroll into registers.
#pragma once

#include <type_traits>

#include <shoal/core/portability.hpp>

// Inlines all that a function calls, lambdas included, so that the constants reach their loops.
#ifdef __SANITIZE_ADDRESS__  // With its checks such a function is too slow to compile.
#define SHOAL_FLATTEN
#else
#define SHOAL_FLATTEN __attribute__((flatten))
#endif

namespace shoal::detail::openmp {

template <int N>
using Constant = std::integral_constant<int, N>;

/// Calls `action(count)` with the count, from 1 to `Largest`, as a constant.
template <int Largest, class Action>
SHOAL_INLINE void with_constant(Index count, const Action& action) {
  if constexpr (Largest > 1) {
    if (count < Largest) return with_constant<Largest - 1>(count, action);
  }
  action(Constant<Largest>());
}

/// Covers `count` items with calls of `action(first, size)`. The size is a constant: `Largest`
/// while that fits, and then its halves.
template <int Largest, class Action>
SHOAL_INLINE void in_pieces(Index count, const Action& action, Index first = 0) {
  for (; first + Largest <= count; first += Largest) action(first, Constant<Largest>());
  if constexpr (Largest > 1) in_pieces<Largest / 2>(count, action, first);
}

/// The same, but up to three last items are one piece.
template <int Largest, class Action>
SHOAL_INLINE void in_pieces_and_rest(Index count, const Action& action, Index first = 0) {
  for (; first + Largest <= count; first += Largest) action(first, Constant<Largest>());
  if constexpr (Largest > 4) {
    in_pieces_and_rest<4>(count, action, first);
  } else if (first < count) {
    with_constant<Largest - 1>(count - first, [&](auto rest) { action(first, rest); });
  }
}

}  // namespace shoal::detail::openmp
