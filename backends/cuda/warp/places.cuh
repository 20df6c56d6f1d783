#pragma once

#include <shoal/backends/cuda/thread/memory.cuh>

namespace shoal::detail::cuda {

/// Where each of a team's `count` values goes when they are sorted. The rest stay where they are.
template <class Team, int Order>
class Places {
  static constexpr int per_lane = Order / Team::size;

 public:
  /// Least `key(k)` first. Calls `found(place, k)` in one lane for each.
  template <class Key, class Found>
  SHOAL_DEVICE Places(int count, const Key& key, const Found& found) {
    using Real = decltype(key(0));
    const auto padded_key = [&](int k) { return k < count ? key(k) : +Limits<Real>::infinity; };
    Real own_keys[per_lane];
    SHOAL_UNROLL
    for (int c = 0; c < per_lane; ++c) own_keys[c] = padded_key(index(c));
    SHOAL_UNROLL
    for (int other = 0; other < Order; ++other) {
      const Real other_key = padded_key(other);
      SHOAL_UNROLL
      for (int c = 0; c < per_lane; ++c) {
        if (other_key < own_keys[c] || (other_key == own_keys[c] && other < index(c))) ++own_[c];
      }
    }
    SHOAL_UNROLL
    for (int c = 0; c < per_lane; ++c) {
      if (index(c) < count) found(own_[c], index(c));
    }
  }

  /// For a constant k. The whole team calls it.
  SHOAL_DEVICE int of(int k) const { return Team::broadcast(own_[k / Team::size], k % Team::size); }

 private:
  static SHOAL_DEVICE int index(int c) { return c * Team::size + Team::rank(); }

  int own_[per_lane] = {};
};

}  // namespace shoal::detail::cuda
