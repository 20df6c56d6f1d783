#pragma once

#include <shoal/backends/cuda/warp/lanes.cuh>
#include <shoal/core/divisor.hpp>
#include <shoal/core/solve_triangular.hpp>

namespace shoal::detail::cuda {

/// Solves with a lower triangle in shared memory. Lane i holds entry i of the right-hand side.
template <class T, int N>
class Substitution {
  using OwnLanes = Lanes<N>;

 public:
  __device__ Substitution(const T* triangle, int pitch, int n, Sweeps sweeps)
      : triangle_(triangle),
        pitch_(pitch),
        n_(n),
        sweeps_(sweeps),
        diagonal_(sweeps.unit_diagonal || i() >= n ? T(1) : l(i(), i())) {}

  __device__ T solve(T x) const {
    if (sweeps_.forward) {
#pragma unroll 4
      for (int j = 0; j < n_; ++j) {
        const T solved = OwnLanes::broadcast(diagonal_.divide(x), j);
        if (i() == j) x = solved;
        if (i() > j) subtract_product(x, l(i(), j), solved);
      }
    }
    if (sweeps_.backward) {
#pragma unroll 4
      for (int j = n_ - 1; j >= 0; --j) {
        const T solved = OwnLanes::broadcast(diagonal_.conjugated().divide(x), j);
        if (i() == j) x = solved;
        if (i() < j) subtract_product(x, conjugate(l(j, i())), solved);
      }
    }
    return x;
  }

 private:
  static __device__ int i() { return OwnLanes::rank(); }
  __device__ T l(int row, int col) const { return triangle_[row * pitch_ + col]; }

  const T* triangle_;
  int pitch_;
  int n_;
  Sweeps sweeps_;
  Divisor<T> diagonal_;
};

}  // namespace shoal::detail::cuda
