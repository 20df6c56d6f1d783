#pragma once

#include <shoal/algorithms/portable/job.hpp>
#include <shoal/core/info.hpp>

namespace shoal::detail {

/// Takes right-hand sides through a team's memory a few columns at a time, so that the memory it
/// needs does not grow with their number.
template <class T>
class ColumnBlocks {
 public:
  KOKKOS_FUNCTION ColumnBlocks(Arena<T>& arena, const Matrix<T>& x)
      : block_(arena.matrix(x.rows, smaller<Index>(x.cols, max_width))), cols_(x.cols) {}

  KOKKOS_FUNCTION Index width() const { return block_.cols; }
  KOKKOS_FUNCTION Index count() const { return divide_rounding_up(cols_, max_width); }

  template <class Worker>
  KOKKOS_FUNCTION Matrix<T> load(const Worker& worker, const Matrix<const T>& b,
                                 Index number) const {
    dense::copy(worker, columns_of(b, number), staged(number));
    return staged(number);
  }

  template <class Worker>
  KOKKOS_FUNCTION void store(const Worker& worker, const Matrix<T>& x, Index number) const {
    dense::copy(worker, staged(number), columns_of(x, number));
  }

  /// Takes all of B to X through `solve_block`, which works in place and returns `info`. Returns
  /// the `info` of the whole system.
  template <class Worker, class SolveBlock>
  KOKKOS_FUNCTION int solve(const Worker& worker, const Matrix<const T>& b, const Matrix<T>& x,
                            int factor_info, const SolveBlock& solve_block) const {
    for (Index number = 0; number < count(); ++number) {
      if (solve_block(load(worker, b, number)) == info_not_finite) {
        dense::fill_with_nan(worker, x);
        return info_not_finite;
      }
      store(worker, x, number);
    }
    return factor_info;
  }

 private:
  static constexpr int max_width = 16;

  template <class Element>
  static KOKKOS_FUNCTION Matrix<Element> columns_of(const Matrix<Element>& whole, Index number) {
    return whole.block(0, number * max_width, whole.rows, max_width);
  }

  KOKKOS_FUNCTION Matrix<T> staged(Index number) const {
    return block_.left_columns(cols_ - number * max_width);
  }

  Matrix<T> block_;
  Index cols_;
};

}  // namespace shoal::detail
