#pragma once

#include <shoal/backends/openmp/simd/vector.hpp>

namespace shoal::detail::openmp {

/// Prefetches a later group as a kernel gets through its arithmetic. Asking for it all at once
/// stalls the core. It asks for every line in order, even if only a triangle is wanted, since the
/// core's own prefetcher then runs ahead of it.
class PacedLookahead {
 public:
  PacedLookahead() = default;
  PacedLookahead(const void* first, Index bytes)
      : next_(static_cast<const std::byte*>(first)),
        steps_left_(divide_rounding_up(bytes, bytes_per_step)) {}

  /// A copy that gets through the group in this time, whose unit is the kernel's choice.
  [[nodiscard]] SHOAL_INLINE PacedLookahead spread_over(Index time) const {
    PacedLookahead paced = *this;
    paced.time_per_step_ = time / larger<Index>(steps_left_, 1);
    return paced;
  }

  SHOAL_INLINE void advance(Index time) {
    time_in_hand_ += time;
    for (; time_in_hand_ > 0 && steps_left_ > 0; --steps_left_) {
      prefetch<bytes_per_step>(next_);
      next_ += bytes_per_step;
      time_in_hand_ -= time_per_step_;
    }
  }

 private:
  static constexpr int bytes_per_step = 4 * cache_line_bytes;

  const std::byte* next_ = nullptr;
  Index steps_left_ = 0;
  Index time_per_step_ = 0;
  Index time_in_hand_ = 0;
};

}  // namespace shoal::detail::openmp
