#pragma once

#include <shoal/backends/cuda/thread/reflector.cuh>
#include <shoal/backends/cuda/thread/shared_matrix.cuh>
#include <shoal/backends/cuda/thread/steps.cuh>

namespace shoal::detail::cuda {

/// The rows or the columns of a square matrix in shared memory, from entry `begin` on.
template <class T, int Order, bool ByRows>
struct Lines {
  SharedMatrix<T> matrix;

  SHOAL_DEVICE T* address(int line, int i) const {
    return ByRows ? matrix.row(line) + i : matrix.row(i) + line;
  }

  SHOAL_DEVICE void read(int line, int begin, T (&entries)[Order]) const {
    if constexpr (ByRows) {
      read_packets(entries, matrix.row(line), begin);
    } else {
      SHOAL_UNROLL
      for (int i = begin; i < Order; ++i) entries[i] = matrix(i, line);
    }
  }

  /// For entries that were read from the same `begin`.
  SHOAL_DEVICE void write(int line, int begin, const T (&entries)[Order]) const {
    if constexpr (ByRows) {
      write_packets(matrix.row(line), entries, begin);
    } else {
      SHOAL_UNROLL
      for (int i = begin; i < Order; ++i) matrix.set(i, line, entries[i]);
    }
  }
};

/// H = I − gamma·u·uᴴ, in the registers of every lane of a team. Below its head, u is the line that
/// H reduces, so that line can stay where it is. That needs a normalised matrix.
template <class T, int Order, class Head>
struct RawReflector {
  using Real = RealOf<T>;
  static constexpr int begin = Head::first;

  T u[Order];
  T gamma;

  /// Finds it, and returns the one entry that it leaves of the line. The team must synchronise, and
  /// one lane then write `new_head` over the line's.
  template <bool ByRows>
  SHOAL_DEVICE Real find(const Lines<T, Order, ByRows>& lines, int line, Head head, T& new_head) {
    T first = read_entry(lines.address(line, head.k));
    lines.read(line, begin + 1, u);
    Real negated[2] = {};  // Two sums, since the whole step waits for them.
    SHOAL_UNROLL
    for (int i = begin + 1; i < Order; ++i) {
      if (!head.is_before(i)) u[i] = T(0);
      subtract_squared_modulus(negated[i % 2], u[i]);
    }
    Real below = -negated[0] - negated[1];

    // Such a line is far below the matrix's rounding errors, and counts as reduced.
    constexpr auto tiny = static_cast<Real>(sizeof(Real) == 4 ? 0x1p-120 : 0x1p-1000);
    if (below + squared_modulus(first) < tiny) {
      below = 0;
      first = T(real_part(first));
    }
    const Reflector<T> reflector(first, below);
    gamma = reflector.gamma;
    new_head = first - T(reflector.beta);
    u[begin] = T(0);
    SHOAL_UNROLL
    for (int i = begin; i < Order; ++i) {
      if (head.is_at(i)) u[i] = new_head;
    }
    return reflector.beta;
  }

  /// Reads one that was found before.
  template <bool ByRows>
  SHOAL_DEVICE void recall(const Lines<T, Order, ByRows>& lines, int line, Head head,
                           const T* its_gamma) {
    gamma = read_entry(its_gamma);
    lines.read(line, begin, u);
    SHOAL_UNROLL
    for (int i = begin; i < Order; ++i) {
      if (!head.is_at(i) && !head.is_before(i)) u[i] = T(0);
    }
  }

  /// uᴴ·x, or without `Conjugate` uᵀ·x.
  template <bool Conjugate>
  SHOAL_DEVICE T dot(const T (&x)[Order]) const {
    constexpr int chains = Order - begin > 8 ? 2 : 1;
    T sums[chains] = {};
    SHOAL_UNROLL
    for (int i = begin; i < Order; ++i) {
      add_product(sums[i % chains], Conjugate ? conjugate(u[i]) : u[i], x[i]);
    }
    return chains == 1 ? sums[0] : sums[0] + sums[chains - 1];
  }

  /// x = Hᴴ·x
  SHOAL_DEVICE void reflect_column(T (&x)[Order]) const {
    const T amount = conjugate(gamma) * dot<true>(x);
    SHOAL_UNROLL
    for (int i = begin; i < Order; ++i) subtract_product(x[i], u[i], amount);
  }

  /// xᵀ = xᵀ·H is x = x − `amount_for_row(x)`·conj(u).
  SHOAL_DEVICE T amount_for_row(const T (&x)[Order]) const { return gamma * dot<false>(x); }

  SHOAL_DEVICE void subtract_from_row(T amount, T (&x)[Order]) const {
    SHOAL_UNROLL
    for (int i = begin; i < Order; ++i) subtract_product(x[i], conjugate(u[i]), amount);
  }
};

}  // namespace shoal::detail::cuda
