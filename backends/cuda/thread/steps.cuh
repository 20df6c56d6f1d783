// Loops over arrays in registers, which only constants can index.
#pragma once

#include <type_traits>

#include <shoal/backends/cuda/thread/memory.cuh>

namespace shoal::detail::cuda {

template <int N>
using Count = std::integral_constant<int, N>;

/// Calls `visit(first, Count<N>())` for runs that cover [begin, end): of `Longest`, and then of
/// each half of that which fits. The compiler cannot move a load past a store to the same matrix,
/// so loops that should overlap their accesses read a whole run before they write any of it.
template <int Longest = 4, class Visit>
SHOAL_DEVICE void for_runs(int begin, int end, const Visit& visit) {
  static_assert(Longest == 4 || Longest == 8);
  int first = begin;
#pragma unroll 1
  for (; first + Longest <= end; first += Longest) visit(first, Count<Longest>());
  const auto at_most_once = [&]<int Run>(Count<Run> run) {
    if (first + Run > end) return;
    visit(first, run);
    first += Run;
  };
  if constexpr (Longest == 8) at_most_once(Count<4>());
  at_most_once(Count<2>());
  at_most_once(Count<1>());
}

/// Step k of a factorisation, which is known at compile time to be one of `Length` from `First` on.
template <int First, int Length>
struct Step {
  static constexpr int first = First;
  static constexpr int end = First + Length;

  int k;

  // For a constant i, each of these is constant too, except near k.
  SHOAL_DEVICE bool is_before(int i) const { return i >= end || (i > first && i > k); }
  SHOAL_DEVICE bool is_at(int i) const { return i >= first && i < end && (Length == 1 || i == k); }

  SHOAL_DEVICE Step<First + 1, Length> next() const { return {k + 1}; }
};

/// Calls `visit(Step)` for `count` steps, of at most `Limit`. Each `Length` of them share their
/// code, without which a large factorisation would outgrow the instruction cache.
template <int Limit, int Length, bool Backwards = false, int Done = 0, class Visit>
SHOAL_DEVICE void for_steps(int count, const Visit& visit) {
  if constexpr (Done < Limit) {
    constexpr int first = Backwards ? Limit - Length - Done : Done;
    if (!Backwards && first >= count) return;
    const int here = smaller(count - first, +Length);
    if constexpr (Length == 1) {
      if (here > 0) visit(Step<first, 1>{first});
    } else {
#pragma unroll 1
      for (int i = 0; i < here; ++i)
        visit(Step<first, Length>{first + (Backwards ? here - 1 - i : i)});
    }
    for_steps<Limit, Length, Backwards, Done + Length>(count, visit);
  }
}

}  // namespace shoal::detail::cuda
