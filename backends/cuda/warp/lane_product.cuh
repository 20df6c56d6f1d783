#pragma once

#include <shoal/backends/cuda/thread/shared_matrix.cuh>
#include <shoal/backends/cuda/warp/lanes.cuh>

namespace shoal::detail::cuda {

/// Products advance by this many terms, so their operands are padded with zeros to a multiple.
inline constexpr int product_step = 4;

enum class Sign { plus, minus };

/// A Rows × Cols matrix of sums in the registers of `LaneCount` lanes, by plain multiply-adds.
/// Each lane holds 4×4 blocks, one below the other.
template <class T, int Rows, int Cols, int LaneCount>
class LaneProduct {
  static constexpr int side = product_step;
  static constexpr int lanes_across = Cols / side;
  static constexpr int lanes_down = smaller(LaneCount / lanes_across, Rows / side);
  static constexpr int blocks = Rows / side / lanes_down;

 public:
  /// Adds or subtracts the next `product_step` terms of A·B.
  template <Sign Which, class A, class B>
  SHOAL_DEVICE void accumulate(const A& a, const B& b) {
    if (!has_share()) return;
    T right[side][side];
    b.from(0, first_col()).read_corner(right);
    SHOAL_UNROLL
    for (int block = 0; block < blocks; ++block) {
      T left[side][side];
      a.from(first_row(block), 0).read_corner(left);
      SHOAL_UNROLL
      for (int k = 0; k < side; ++k) {
        SHOAL_UNROLL
        for (int entry = 0; entry < side * side; ++entry) {
          const int i = entry / side;
          const int j = entry % side;
          add_product(sums_[block][i][j], Which == Sign::plus ? left[i][k] : -left[i][k],
                      right[k][j]);
        }
      }
    }
  }

  /// Starts from C, and not from zero.
  SHOAL_DEVICE void load(const SharedMatrix<T>& c) {
    if (!has_share()) return;
    SHOAL_UNROLL
    for (int block = 0; block < blocks; ++block) {
      c.from(first_row(block), first_col()).read_corner(sums_[block]);
    }
  }

  /// Calls `use(i, j, run)` for each run of sums from (i, j) rightwards that this lane holds.
  template <class Use>
  SHOAL_DEVICE void for_each_run(const Use& use) {
    if (!has_share()) return;
    SHOAL_UNROLL
    for (int row = 0; row < blocks * side; ++row) {
      use(first_row(row / side) + row % side, first_col(), sums_[row / side][row % side]);
    }
  }

 private:
  static SHOAL_DEVICE int rank() { return Lanes<LaneCount>::rank(); }
  static SHOAL_DEVICE bool has_share() { return rank() < lanes_down * lanes_across; }
  static SHOAL_DEVICE int first_col() { return rank() % lanes_across * side; }
  static SHOAL_DEVICE int first_row(int block) {
    return (block * lanes_down + rank() / lanes_across) * side;
  }

  T sums_[blocks][side][side] = {};
};

}  // namespace shoal::detail::cuda
