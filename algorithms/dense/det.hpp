#pragma once

#include <shoal/algorithms/dense/lu.hpp>

namespace shoal::detail::dense {

/// fraction·2^exponent, which neither overflows nor underflows.
template <class T>
struct WideNumber {
  T fraction;
  int exponent;

  static SHOAL_INLINE WideNumber of(T x) {
    const int exponent = exponent_of(magnitude(x));
    return {times_power_of_two(x, -exponent), exponent};
  }

  // The fold that multiplies them.
  static SHOAL_INLINE WideNumber start() { return {T(1), 0}; }
  static SHOAL_INLINE WideNumber join(WideNumber a, WideNumber b) {
    WideNumber product = of(a.fraction * b.fraction);
    product.exponent += a.exponent + b.exponent;
    return product;
  }

  SHOAL_INLINE T value() const { return times_power_of_two(fraction, exponent); }

  SHOAL_INLINE T sign() const { return fraction == T(0) ? T(0) : fraction / T(modulus(fraction)); }

  SHOAL_INLINE RealOf<T> log_modulus() const {
    using Real = RealOf<T>;
    if (fraction == T(0)) return -Limits<Real>::infinity;
    // Directly where it can, which keeps the relative accuracy of a logarithm near zero.
    if (-64 < exponent && exponent < 64) return std::log(modulus(value()));
    constexpr auto log_of_two = static_cast<Real>(0.693147180559945309417);
    return std::log(modulus(fraction)) + static_cast<Real>(exponent) * log_of_two;
  }
};

template <class T>
struct Determinant {
  WideNumber<T> number;
  int info;
};

/// Destroys A. A singular matrix is no failure: its determinant is zero.
template <class Worker, class T>
KOKKOS_FUNCTION Determinant<T> determinant(const Worker& worker, const Matrix<T>& a) {
  bool odd = false;
  const Factored factored =
      eliminate_in_range(worker, a, [&](int step, int row) { odd ^= step != row; });
  if (factored.info == info_not_finite) return {{not_a_number<T>(), 0}, info_not_finite};
  if (factored.info > 0) return {{T(0), 0}, 0};

  const int n = static_cast<int>(a.rows);
  auto product = worker.template fold_lanes<WideNumber<T>>(
      0, n, [&](int i) { return WideNumber<T>::of(a(i, i)); });
  worker.sync();
  product.exponent += n * factored.exponent;
  if (odd) product.fraction = -product.fraction;
  return {product, 0};
}

}  // namespace shoal::detail::dense
