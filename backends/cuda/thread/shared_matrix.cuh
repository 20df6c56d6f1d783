#pragma once

#include <shoal/backends/cuda/thread/memory.cuh>

namespace shoal::detail::cuda {

/// A matrix in shared memory, row after row. With `Adjoint`, the adjoint of such a matrix.
template <class T, bool Adjoint = false>
struct SharedMatrix {
  T* data;
  int pitch;

  /// A row as it is stored.
  SHOAL_DEVICE T* row(int i) const { return data + i * pitch; }

  SHOAL_DEVICE T operator()(int i, int j) const {
    return Adjoint ? conjugate(read_entry(row(j) + i)) : read_entry(row(i) + j);
  }

  SHOAL_DEVICE void set(int i, int j, T value) const requires(!Adjoint) {
    write_entry(row(i) + j, value);
  }

  /// Everything from (i, j) on.
  SHOAL_DEVICE SharedMatrix from(int i, int j) const {
    return {Adjoint ? row(j) + i : row(i) + j, pitch};
  }

  SHOAL_DEVICE SharedMatrix<T, !Adjoint> adjoint() const { return {data, pitch}; }

  /// The first entries of row i, in packets where they lie side by side.
  template <int N>
  SHOAL_DEVICE void read_row(int i, T (&entries)[N]) const {
    if constexpr (Adjoint) {
      SHOAL_UNROLL
      for (int j = 0; j < N; ++j) entries[j] = (*this)(i, j);
    } else {
      read_packets(entries, row(i));
    }
  }

  /// Reads the top left corner in packets, so its rows must be aligned to them.
  template <int N>
  SHOAL_DEVICE void read_corner(T (&corner)[N][N]) const {
    SHOAL_UNROLL
    for (int i = 0; i < N; ++i) {
      T stored[N];
      read_packets(stored, row(i));
      SHOAL_UNROLL
      for (int j = 0; j < N; ++j) {
        if constexpr (Adjoint) {
          corner[j][i] = conjugate(stored[j]);
        } else {
          corner[i][j] = stored[j];
        }
      }
    }
  }
};

}  // namespace shoal::detail::cuda
