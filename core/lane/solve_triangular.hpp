#pragma once

#include <shoal/core/divisor.hpp>
#include <shoal/core/lane/packed.hpp>
#include <shoal/core/solve_triangular.hpp>

namespace shoal::detail::lane {

/// Solves with a packed lower triangle, which it refers to and does not copy.
template <class Value, int MaxOrder>
class Substitution {
 public:
  SHOAL_INLINE Substitution(const Value* l, int n, Sweeps sweeps) : l_(l), n_(n), sweeps_(sweeps) {}

  /// Call this before `solve`, whenever the triangle has changed.
  SHOAL_INLINE void read_diagonal() {
    for (int j = 0; j < n_; ++j) {
      diagonal_[j] = Divisor<Value>(sweeps_.unit_diagonal ? Value(1) : l_[packed(j, j)]);
    }
  }

  /// Replaces one right-hand side with its solution.
  SHOAL_INLINE void solve(Value* x) const {
    if (sweeps_.forward) {
      for (int j = 0; j < n_; ++j) {
        const Value solved = x[j] = diagonal_[j].divide(x[j]);
        for (int i = j + 1; i < n_; ++i) subtract_product(x[i], l_[packed(i, j)], solved);
      }
    }
    if (sweeps_.backward) {
      for (int j = n_ - 1; j >= 0; --j) {
        const Value solved = x[j] = diagonal_[j].conjugated().divide(x[j]);
        for (int i = 0; i < j; ++i) subtract_product(x[i], conjugate(l_[packed(j, i)]), solved);
      }
    }
  }

 private:
  const Value* l_;
  int n_;
  Sweeps sweeps_;
  Divisor<Value> diagonal_[MaxOrder];
};

}  // namespace shoal::detail::lane
