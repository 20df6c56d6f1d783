// Products of 16-bit numbers on a warp's tensor cores, with sums in float.
#pragma once

#include <shoal/backends/cuda/warp/fragment.cuh>
#include <shoal/backends/cuda/warp/lane_product.cuh>
#include <shoal/core/half.hpp>

namespace shoal::detail::cuda {

inline constexpr int half_square_side = 16;

/// 16×16 entries in a warp's registers, in four quarters of 8×8. As a left factor, the quarters go
/// down and then across. As a right factor, they do so in the order of the product.
template <class T>
struct HalfSquare {
  unsigned quarters[4];

  /// `at(i, j)` gives an address in shared memory, where rows are aligned to packets.
  template <class At>
  static SHOAL_DEVICE HalfSquare left(const At& at) {
    return load<false>(at(Warp::rank() % 16, Warp::rank() / 16 * 8));
  }

  template <class At>
  static SHOAL_DEVICE HalfSquare right(const At& at) {
    return load<true>(at(Warp::rank() % 16, Warp::rank() / 16 * 8));
  }

  /// The right factor whose columns are the rows in memory.
  template <class At>
  static SHOAL_DEVICE HalfSquare right_transposed(const At& at) {
    return load<false>(at(Warp::rank() % 8 + Warp::rank() / 16 * 8, Warp::rank() & 8));
  }

  /// The left factor that 16 columns of a fragment round to.
  template <int Cols>
  static SHOAL_DEVICE HalfSquare rounded(const Fragment<float, Cols>& fragment, int first_col) {
    HalfSquare square;
    SHOAL_UNROLL
    for (int quarter = 0; quarter < 4; ++quarter) {
      square.quarters[quarter] =
          round_pair(fragment.values[first_col / 8 + quarter / 2][quarter % 2]);
    }
    return square;
  }

 private:
  template <bool Transpose>
  static SHOAL_DEVICE HalfSquare load(const T* row) {
    const auto address = static_cast<unsigned>(__cvta_generic_to_shared(row));
    HalfSquare square;
    unsigned(&q)[4] = square.quarters;
    if constexpr (Transpose) {
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                   : "=r"(q[0]), "=r"(q[1]), "=r"(q[2]), "=r"(q[3])
                   : "r"(address)
                   : "memory");
    } else {
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                   : "=r"(q[0]), "=r"(q[1]), "=r"(q[2]), "=r"(q[3])
                   : "r"(address)
                   : "memory");
    }
    return square;
  }

  static SHOAL_DEVICE unsigned round_pair(const float (&pair)[2]) {
    unsigned bits = 0;
    if constexpr (std::is_same_v<T, bfloat16>) {
      asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(bits) : "f"(pair[1]), "f"(pair[0]));
    } else {
      asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(bits) : "f"(pair[1]), "f"(pair[0]));
    }
    return bits;
  }
};

#define SHOAL_HALF_MMA(type)                                                            \
  asm("mma.sync.aligned.m16n8k16.row.col.f32." type "." type                            \
      ".f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"                      \
      : "+f"(c[0][0]), "+f"(c[0][1]), "+f"(c[1][0]), "+f"(c[1][1])                      \
      : "r"(a.quarters[0]), "r"(a.quarters[1]), "r"(a.quarters[2]), "r"(a.quarters[3]), \
        "r"(b.quarters[2 * tile]), "r"(b.quarters[2 * tile + 1]))

/// Adds A·B to 16 columns of a fragment.
template <class T, int Cols>
SHOAL_DEVICE void add_square(Fragment<float, Cols>& sums, int first_col, const HalfSquare<T>& a,
                             const HalfSquare<T>& b) {
  SHOAL_UNROLL
  for (int tile = 0; tile < 2; ++tile) {
    [[maybe_unused]] float(&c)[2][2] = sums.values[first_col / 8 + tile];
    if constexpr (std::is_same_v<T, bfloat16>) {
      SHOAL_HALF_MMA("bf16");
    } else {
      SHOAL_HALF_MMA("f16");
    }
  }
}

#undef SHOAL_HALF_MMA

/// What LaneProduct is for the wider types. It takes 16 terms at a time.
template <class T, int Rows, int Cols>
class HalfProduct {
  static constexpr int side = half_square_side;
  using Square = HalfSquare<T>;

 public:
  template <Sign Which>
  SHOAL_DEVICE void accumulate(const SharedMatrix<T>& a, const SharedMatrix<T>& b) {
    static_assert(Which == Sign::plus);
    Square right[Cols / side];
    SHOAL_UNROLL
    for (int j = 0; j < Cols; j += side) {
      right[j / side] = Square::right([&](int k, int col) { return b.row(k) + j + col; });
    }
    SHOAL_UNROLL
    for (int i = 0; i < Rows; i += side) {
      const Square left = Square::left([&](int row, int k) { return a.row(i + row) + k; });
      SHOAL_UNROLL
      for (int j = 0; j < Cols; j += side) add_square(sums_[i / side], j, left, right[j / side]);
    }
  }

  template <class Use>
  SHOAL_DEVICE void for_each_run(const Use& use) {
    SHOAL_UNROLL
    for (int i = 0; i < Rows; i += side) {
      sums_[i / side].for_each_pair(
          [&](int half, int j, float(&pair)[2]) { use(i + Strip::row(half), j, pair); });
    }
  }

 private:
  using Strip = Fragment<float, Cols>;

  Strip sums_[Rows / side];
};

}  // namespace shoal::detail::cuda
