#pragma once

#include <shoal/backends/openmp/simd/shuffle.hpp>

namespace shoal::detail::openmp {

/// The lanes of one vector, as those that share a row.
template <class Number>
struct VectorTeam {
  using Vector = Simd<Number>;

  [[nodiscard]] Number largest(Vector value) const {
    return fold(value, [](Vector a, Vector b) { return larger(a, b); });
  }
  [[nodiscard]] Number sum(Vector value) const {
    return fold(value, [](Vector a, Vector b) { return a + b; });
  }

 private:
  template <int Bits = Vector::width / 2, class Join>
  static Number fold(Vector value, const Join& join) {
    if constexpr (Bits == 0) {
      return value.lanes[0];
    } else {
      return fold<Bits / 2>(join(value, shuffle<partner_source<Bits>>(value, value)), join);
    }
  }
};

}  // namespace shoal::detail::openmp
