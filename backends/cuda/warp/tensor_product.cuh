#pragma once

#include <type_traits>

#include <shoal/backends/cuda/warp/lane_product.cuh>
#include <shoal/core/scaling.hpp>

namespace shoal::detail::cuda {

/// C += A·B for a 16×4 A and a 4×8 B, spread over a warp. Lane 4g + t holds A(g, t) and
/// A(g + 8, t), B(t, g), and columns 2t and 2t + 1 of the same two rows of C.
template <int InstructionRows = architecture.tensor_rows>
SHOAL_DEVICE void tensor_multiply_add(double (&c)[2][2], double a_upper, double a_lower, double b) {
  if constexpr (InstructionRows == 16) {
    asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
        "{%0,%1,%2,%3};"
        : "+d"(c[0][0]), "+d"(c[0][1]), "+d"(c[1][0]), "+d"(c[1][1])
        : "d"(a_upper), "d"(a_lower), "d"(b));
  } else {
    SHOAL_UNROLL
    for (int half = 0; half < 2; ++half) {
      asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
          : "+d"(c[half][0]), "+d"(c[half][1])
          : "d"(half == 0 ? a_upper : a_lower), "d"(b));
    }
  }
}

/// A LaneProduct on the FP64 tensor cores, for a whole warp. Single precision is widened: they are
/// as fast as its own units, and take far fewer instructions.
template <class T, int Rows, int Cols>
class TensorProduct {
  static constexpr int tiles_down = Rows / 16;
  static constexpr int tiles_across = Cols / 8;
  static constexpr int re = 0;
  static constexpr int im = is_complex<T> ? 1 : 0;

 public:
  template <Sign Which, class A, class B>
  SHOAL_DEVICE void accumulate(const A& a, const B& b) {
    T right[tiles_across];
    SHOAL_UNROLL
    for (int j = 0; j < tiles_across; ++j) {
      const T entry = b(place_in_quad(), 8 * j + quad());
      right[j] = Which == Sign::plus ? entry : -entry;
    }
    SHOAL_UNROLL
    for (int i = 0; i < tiles_down; ++i) {
      const T upper = a(row(i, 0), place_in_quad());
      const T lower = a(row(i, 1), place_in_quad());
      SHOAL_UNROLL
      for (int j = 0; j < tiles_across; ++j) multiply_add(sums_[i][j], upper, lower, right[j]);
    }
  }

  SHOAL_DEVICE void load(const SharedMatrix<T>& c) {
    for_each_pair([&](int i, int j, double(&real)[2], double(&imaginary)[2]) {
      T run[2];
      read_packets(run, c.row(i) + j);
      SHOAL_UNROLL
      for (int k = 0; k < 2; ++k) {
        real[k] = real_part(run[k]);
        if constexpr (is_complex<T>) imaginary[k] = run[k].im;
      }
    });
  }

  template <class Use>
  SHOAL_DEVICE void for_each_run(const Use& use) {
    for_each_pair([&](int i, int j, double(&real)[2], double(&imaginary)[2]) {
      T run[2];
      SHOAL_UNROLL
      for (int k = 0; k < 2; ++k) {
        run[k] = static_cast<RealOf<T>>(real[k]);
        if constexpr (is_complex<T>) run[k].im = static_cast<RealOf<T>>(imaginary[k]);
      }
      use(i, j, run);
    });
  }

 private:
  using Sums = double[im + 1][2][2];

  static SHOAL_DEVICE int quad() { return Warp::rank() / 4; }
  static SHOAL_DEVICE int place_in_quad() { return Warp::rank() % 4; }

  /// Neighbouring quads take rows two apart, which puts their runs of C in different banks.
  static SHOAL_DEVICE int row(int tile, int half) {
    return 16 * tile + 8 * half + (quad() & 4) + (quad() & 1) * 2 + (quad() & 2) / 2;
  }

  static SHOAL_DEVICE void multiply_add(Sums& sums, T upper, T lower, T right) {
    tensor_multiply_add(sums[re], real_part(upper), real_part(lower), real_part(right));
    if constexpr (is_complex<T>) {
      tensor_multiply_add(sums[im], upper.re, lower.re, right.im);
      tensor_multiply_add(sums[re], upper.im, lower.im, -static_cast<double>(right.im));
      tensor_multiply_add(sums[im], upper.im, lower.im, right.re);
    }
  }

  template <class Visit>
  SHOAL_DEVICE void for_each_pair(const Visit& visit) {
    SHOAL_UNROLL
    for (int tile = 0; tile < tiles_down * tiles_across; ++tile) {
      const int i = tile / tiles_across;
      const int j = tile % tiles_across;
      SHOAL_UNROLL
      for (int half = 0; half < 2; ++half) {
        visit(row(i, half), 8 * j + 2 * place_in_quad(), sums_[i][j][re][half],
              sums_[i][j][im][half]);
      }
    }
  }

  Sums sums_[tiles_down][tiles_across] = {};
};

/// Tensor cores for a whole warp on a device that has fast ones, and multiply-adds otherwise.
template <class T, int Rows, int Cols, int LaneCount>
using Product =
    std::conditional_t<LaneCount == warp_size && architecture.tensor_rows != 0,
                       TensorProduct<T, Rows, Cols>, LaneProduct<T, Rows, Cols, LaneCount>>;

}  // namespace shoal::detail::cuda
