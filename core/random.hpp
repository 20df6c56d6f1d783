// Counter-based random numbers: each is a pure function of a seed and its coordinates.
#pragma once

#include <cstdint>
#include <limits>

#include <shoal/core/complex.hpp>

namespace shoal::detail {

class RandomKey {
 public:
  SHOAL_INLINE explicit RandomKey(std::uint64_t seed) : bits_(mix(seed)) {}

  /// An independent key for each value of the counter.
  SHOAL_INLINE RandomKey operator[](Index counter) const {
    return RandomKey(bits_ + golden_ratio * (static_cast<std::uint64_t>(counter) + 1));
  }

  /// Uniform in [−1, 1), part by part. Every step is exact, so all hardware gives the same bits.
  template <class T>
  SHOAL_INLINE T uniform() const {
    if constexpr (is_complex<T>) {
      return {(*this)[0].uniform<RealOf<T>>(), (*this)[1].uniform<RealOf<T>>()};
    } else {
      constexpr int digits = std::numeric_limits<T>::digits;
      return static_cast<T>(bits_ >> (64 - digits)) * Limits<T>::epsilon - T(1);
    }
  }

 private:
  // The increment and the finaliser of SplitMix64.
  static constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

  static SHOAL_INLINE std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t bits_;
};

}  // namespace shoal::detail
