// The pieces in which matrices with contiguous rows move, and a way to prefetch them gradually.
#pragma once

#include <cstdint>
#include <span>

#include <shoal/backends/openmp/simd/vector.hpp>

namespace shoal::detail::openmp {

/// A vector's width of one matrix's memory. Loading the same window of every member and transposing
/// that square puts its entries in lanes.
template <class Real>
struct Window {
  Index offset;   ///< From the matrix's first entry, in real numbers.
  unsigned mask;  ///< The wanted numbers. No other memory is touched.
  /// Where each goes, in bytes from the first entry in lanes. The unwanted ones go to a spare
  /// place.
  std::int32_t places[lane_count<Real>];
};

/// What asks for the windows of a later group: their transfer, or a kernel with a WindowLookahead.
enum class Prefetcher { transfer, kernel };

/// Prefetches the windows of a later group as a kernel gets through its arithmetic. Asking for them
/// all at once stalls the core for as long as memory takes to deliver them.
template <class Real>
class WindowLookahead {
 public:
  WindowLookahead(std::span<const Window<Real>> windows, const Real* first, Index member_step)
      : windows_(windows), first_(first), member_step_(member_step) {}

  /// A copy that gets through the windows in this time, whose unit is the kernel's choice.
  [[nodiscard]] SHOAL_INLINE WindowLookahead spread_over(Index time) const {
    WindowLookahead paced = *this;
    paced.time_per_window_ = larger<Index>(time / larger<Index>(std::ssize(windows_), 1), 1);
    return paced;
  }

  SHOAL_INLINE void advance(Index time) {
    time_in_hand_ += time;
    for (; time_in_hand_ > 0 && !windows_.empty(); time_in_hand_ -= time_per_window_) {
      const Real* memory = first_ + windows_.front().offset;
      SHOAL_UNROLL
      for (int member = 0; member < lane_count<Real>; ++member, memory += member_step_) {
        prefetch(memory);
      }
      windows_ = windows_.subspan(1);
    }
  }

 private:
  std::span<const Window<Real>> windows_;
  const Real* first_;
  Index member_step_;
  Index time_per_window_ = 1;
  Index time_in_hand_ = 0;
};

template <class Value>
using LookaheadOf = WindowLookahead<NumberOf<Value>>;

}  // namespace shoal::detail::openmp
