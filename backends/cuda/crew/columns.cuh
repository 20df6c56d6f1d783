// The two passes over a matrix that reflectors are made of: products of a vector with its columns,
// and subtracting multiples of vectors from them.
#pragma once

#include <shoal/backends/cuda/crew/crew.cuh>

namespace shoal::detail::cuda {

/// A thread's rows of a few columns, which share their reads of a vector. Vectors are in shared
/// memory, aligned to packets.
template <class T, int Width>
class OwnColumns {
 public:
  SHOAL_DEVICE OwnColumns(const StridedMatrix<T>& matrix, Share share, int first_col)
      : matrix_(matrix), share_(share) {
    share_.first_col += first_col;
    if (!exist()) share_.end = 0;
  }

  /// A thread without columns only goes through the motions.
  SHOAL_DEVICE bool exist() const { return share_.first_col < matrix_.cols; }
  SHOAL_DEVICE bool has_first_row() const { return exist() && share_.begin == 0; }
  SHOAL_DEVICE int index(int c) const { return share_.first_col + c * share_.cols_apart; }

  /// vᴴ times each whole column.
  SHOAL_DEVICE void project(const Crew& crew, const T* v, T (&products)[Width]) const {
    SHOAL_UNROLL
    for (T& product : products) product = T(0);
    for_runs<longest_run>(share_.begin, share_.end, [&]<int Run>(int first, Count<Run>) {
      T of_v[Run];
      read_packets(of_v, v + first);
      for_each_of<Run>([&](int r, int c) {
        add_product(products[c], conjugate(of_v[r]), matrix_(first + r, index(c)));
      });
    });
    SHOAL_UNROLL
    for (T& product : products) product = crew.sum(product, share_.partner_bit);
  }

  /// Subtracts amounts[t][c] times vectors[t] from column c.
  template <int Terms>
  SHOAL_DEVICE void subtract(const T* const (&vectors)[Terms],
                             const T (&amounts)[Terms][Width]) const {
    for_runs<longest_run>(share_.begin, share_.end, [&]<int Run>(int first, Count<Run>) {
      T entries[Run][Width];
      for_each_of<Run>([&](int r, int c) { entries[r][c] = matrix_(first + r, index(c)); });
      SHOAL_UNROLL
      for (int t = 0; t < Terms; ++t) {
        T of_vector[Run];
        read_packets(of_vector, vectors[t] + first);
        for_each_of<Run>(
            [&](int r, int c) { subtract_product(entries[r][c], of_vector[r], amounts[t][c]); });
      }
      for_each_of<Run>([&](int r, int c) { matrix_.set(first + r, index(c), entries[r][c]); });
    });
  }

 private:
  static constexpr int longest_run = Width * sizeof(T) <= 8 ? 8 : 4;

  template <int Run, class Visit>
  static SHOAL_DEVICE void for_each_of(const Visit& visit) {
    SHOAL_UNROLL
    for (int r = 0; r < Run; ++r) {
      SHOAL_UNROLL
      for (int c = 0; c < Width; ++c) visit(r, c);
    }
  }

  StridedMatrix<T> matrix_;
  Share share_;
};

/// Calls `visit(OwnColumns)` until the crew has covered the matrix.
template <class T, class Visit>
SHOAL_DEVICE void for_own_columns(const Crew& crew, const StridedMatrix<T>& matrix,
                                  const Visit& visit) {
  const Share share = crew.share_of(matrix.rows, matrix.cols);
  int first = 0;
#pragma unroll 1
  for (; first + 2 * share.cols_apart <= matrix.cols; first += 2 * share.cols_apart) {
    visit(OwnColumns<T, 2>(matrix, share, first));
  }
#pragma unroll 1
  for (; first < matrix.cols; first += share.cols_apart) {
    visit(OwnColumns<T, 1>(matrix, share, first));
  }
}

}  // namespace shoal::detail::cuda
