// Sums of any length. They do not synchronise the worker.
#pragma once

#include <shoal/algorithms/dense/entries.hpp>

namespace shoal::detail::dense {

/// The terms that are added up before they join the total. One running sum of many millions would
/// grow until it dropped them whole.
inline constexpr Index terms_per_block = 4096;

template <class T, class SumOfRange>
SHOAL_INLINE T sum_in_blocks(Index count, const SumOfRange& sum_of_range) {
  T total(0);
  for (Index first = 0; first < count; first += terms_per_block) {
    total += sum_of_range(first, smaller(first + terms_per_block, count));
  }
  return total;
}

template <class T, class Worker, class Term>
SHOAL_INLINE T sum_lanes(const Worker& worker, Index count, const Term& term) {
  return sum_in_blocks<T>(count, [&](Index first, Index end) {
    return worker.template fold_lanes<Sum<T>>(first, end, term);
  });
}

template <class T, class Worker, class Term>
SHOAL_INLINE T sum_threads(const Worker& worker, Index count, const Term& term) {
  return sum_in_blocks<T>(count, [&](Index first, Index end) {
    return worker.template fold_threads<Sum<T>>(first, end, term);
  });
}

}  // namespace shoal::detail::dense
