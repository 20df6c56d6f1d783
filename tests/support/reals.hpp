// What the tests of the real types share, those of 16 bits included.
#pragma once

#include "support/tensor.hpp"
#include "support/testing.hpp"

namespace shoal::test {

using RealTypes = decltype(std::tuple_cat(
    IfEnabled<float, SHOAL_ENABLE_F32>(), IfEnabled<double, SHOAL_ENABLE_F64>(),
    IfEnabled<float16, SHOAL_ENABLE_F16>(), IfEnabled<bfloat16, SHOAL_ENABLE_BF16>()));

/// What the arithmetic and the storage of a type may each lose.
template <class T>
struct Rounding {
  using Wide = detail::Widened<T>;
  static constexpr Real of_arithmetic = std::numeric_limits<Wide>::epsilon() / 2;
  static inline const Real of_storage = Wide(std::numeric_limits<T>::epsilon()) / 2;
  static inline const Real smallest = Wide(std::numeric_limits<T>::denorm_min());

  /// `scale` is what the arithmetic's errors are relative to.
  static bool allows(Wide actual, Real expected, Real scale) {
    return actual == expected ||
           std::abs(actual - expected) <=
               of_storage * std::abs(expected) + smallest + ratio_limit * of_arithmetic * scale;
  }
};

template <class T>
std::vector<T> random_entries(Index count, Real spread, std::uint64_t seed = 1) {
  const Dense drawn = Generator(precision_of<double>, seed).general(static_cast<int>(count), 1);
  std::vector<T> entries(count);
  for (int i = 0; i < count; ++i) entries[i] = spread * drawn(i, 0).real();
  return entries;
}

template <class T>
bool have_same_bits(const T* a, const T* b, Index count) {
  return std::memcmp(a, b, count * sizeof(T)) == 0;
}

template <class T>
bool have_same_bits(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() && (a.empty() || have_same_bits(a.data(), b.data(), std::ssize(a)));
}

template <class T>
std::vector<Real> exactly(const std::vector<T>& entries) {
  std::vector<Real> values(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) values[i] = detail::Widened<T>(entries[i]);
  return values;
}

}  // namespace shoal::test
