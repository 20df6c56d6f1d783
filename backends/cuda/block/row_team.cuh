// The threads that share one row of a softmax.
#pragma once

#include <shoal/backends/cuda/warp/lanes.cuh>

namespace shoal::detail::cuda {

/// Neighbouring threads take `interleaved` rows in turn, and each row has `sharers` threads.
/// Together they are either a power of two within a warp, or the whole block.
///
/// A reduction joins the sharers in one binary tree, however many rows are interleaved. So a row's
/// bits depend neither on the layout nor on the batch count.
struct RowTeam {
  static constexpr int max_threads = 1024;

  int interleaved;
  int sharers;

  [[nodiscard]] SHOAL_INLINE int size() const { return interleaved * sharers; }

  /// For a whole block, whose warps each leave a value for each row.
  template <class Real>
  [[nodiscard]] int shared_bytes() const {
    return size() / warp_size * interleaved * static_cast<int>(sizeof(Real));
  }

  /// This thread's row among the block's, and its place among that row's sharers.
  struct Place {
    int member;
    int rank;
  };

  SHOAL_DEVICE Place place() const {
    const int thread = static_cast<int>(threadIdx.x);
    const int team = size() <= warp_size ? thread >> log2_of(size()) : 0;
    return {team * interleaved + (thread & (interleaved - 1)),
            (thread - team * size()) >> log2_of(interleaved)};
  }

  template <class Real>
  SHOAL_DEVICE Real largest(Real value) const {
    return fold(value, -Limits<Real>::infinity, [](Real a, Real b) { return larger(a, b); });
  }

  /// These additions are never fused with a product that went into `value`.
  SHOAL_DEVICE float sum(float value) const {
    return fold(value, 0.0F, [](float a, float b) { return __fadd_rn(a, b); });
  }
  SHOAL_DEVICE double sum(double value) const {
    return fold(value, 0.0, [](double a, double b) { return __dadd_rn(a, b); });
  }

 private:
  static SHOAL_DEVICE int log2_of(int power_of_two) { return 31 - __clz(power_of_two); }

  template <class Real, class Join>
  SHOAL_DEVICE Real fold(Real value, Real neutral, const Join& join) const {
    value = fold_in_warp(value, join);
    if (size() <= warp_size) return value;

    extern __shared__ double row_team_memory[];
    Real* const of_warps = reinterpret_cast<Real*>(row_team_memory);
    const int lane = Warp::rank();
    if (lane < interleaved) of_warps[Warp::number() * interleaved + lane] = value;
    __syncthreads();
    // The lanes that share a row each take `interleaved` warps, which makes 32 between them.
    const int first_warp = lane & -interleaved;
    const int count = smaller(interleaved, size() / warp_size - first_warp);
    const Real* const mine = of_warps + first_warp * interleaved + (lane - first_warp);
    value = count > 0 ? fold_warps<warp_size>(mine, count, join) : neutral;
    __syncthreads();
    return fold_in_warp(value, join);
  }

  template <class Real, class Join>
  SHOAL_DEVICE Real fold_in_warp(Real value, const Join& join) const {
    SHOAL_UNROLL
    for (int bit = 1; bit < warp_size; bit *= 2) {
      if (bit >= interleaved && bit < size()) value = join(value, Warp::exchange(value, bit));
    }
    return value;
  }

  /// The first `count` of `Leaves` warps' values.
  template <int Leaves, class Real, class Join>
  SHOAL_DEVICE Real fold_warps(const Real* values, int count, const Join& join) const {
    if constexpr (Leaves == 1) {
      return *values;
    } else {
      constexpr int half = Leaves / 2;
      const Real left = fold_warps<half>(values, count, join);
      if (count <= half) return left;
      return join(left, fold_warps<half>(values + half * interleaved, count - half, join));
    }
  }
};

}  // namespace shoal::detail::cuda
