// Neighbouring entries of a row in one vector. Complex numbers stay as they lie in memory.
#pragma once

#include <shoal/backends/openmp/constants.hpp>
#include <shoal/backends/openmp/simd/masked.hpp>
#include <shoal/backends/openmp/simd/shuffle.hpp>
#include <shoal/core/matrix.hpp>

namespace shoal::detail::openmp {

/// Calls `action(bytes)` with the size of the narrowest vector that holds `count` entries, or else
/// of the widest. A wider one would straddle more cache lines.
template <class T, int Bytes = narrowest_vector_bytes, class Action>
SHOAL_INLINE void with_narrowest_vector(Index count, const Action& action) {
  if constexpr (Bytes < vector_bytes) {
    if (count * sizeof(T) > Bytes) return with_narrowest_vector<T, 2 * Bytes>(count, action);
  }
  action(Constant<Bytes>());
}

/// Entries that are ready to be multiplied by a scalar.
template <class T, int Bytes>
class Entries {
  using Real = RealOf<T>;

 public:
  using Vector = Simd<Real, Bytes>;
  static constexpr int count = Bytes / sizeof(T);

  /// For the first entries, as many as there are or as fit.
  static SHOAL_INLINE unsigned mask_of(Index entries) {
    return first_lanes(smaller<Index>(entries, count) * (Vector::width / count));
  }
  static SHOAL_INLINE Vector load(const T* memory) {
    return loaded_once(Vector::load(reinterpret_cast<const Real*>(memory)));
  }
  static SHOAL_INLINE Vector load(const T* memory, unsigned mask) {
    return load_masked<Bytes>(reinterpret_cast<const Real*>(memory), mask);
  }

  /// Sign bits that conjugate the entries, and that turn them by ±i once their parts are swapped.
  struct Signs {
    SHOAL_INLINE Signs(bool scalar_conjugated, bool entries_conjugated)
        : own(alternating<Vector>(1, entries_conjugated ? -1 : 1)),
          turned(alternating<Vector>(-1, 1) * (scalar_conjugated ? -1 : 1)) {}
    Vector own;
    Vector turned;
  };

  Entries() = default;
  SHOAL_INLINE Entries(Vector stored, const Signs& signs) : own_(stored), turned_(stored) {
    if constexpr (is_complex<T>) {
      own_ = times_sign(stored, signs.own);
      turned_ = times_sign(swap_pairs(own_), signs.turned);
    }
  }

  /// In the order of core/complex.hpp, as is `times`.
  SHOAL_INLINE void add_multiple(Vector& sum, T scalar) const {
    add_product(sum, Vector(real_part(scalar)), own_);
    if constexpr (is_complex<T>) add_product(sum, Vector(scalar.im), turned_);
  }

  [[nodiscard]] SHOAL_INLINE Vector times(T scalar) const {
    Vector product = own_ * real_part(scalar);
    if constexpr (is_complex<T>) add_product(product, Vector(scalar.im), turned_);
    return product;
  }

 private:
  Vector own_;
  Vector turned_;
};

}  // namespace shoal::detail::openmp
