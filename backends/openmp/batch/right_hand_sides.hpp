// Right-hand sides, which pass by a group's factors in blocks of columns.
#pragma once

#include <shoal/backends/openmp/backend.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>

namespace shoal::detail::openmp {

/// B and X share their lanes, which have the rows of the taller.
template <class T>
class RightHandSides {
 public:
  RightHandSides(const MatrixBatch<const T>& b, const MatrixBatch<T>& x, Scratch& scratch)
      : x_(x),
        lanes_(scratch.by_rows<T>(larger(b.rows, x.rows), smaller<Index>(x.cols, column_block))),
        full_(b, x, lanes_, scratch),
        last_(b, x, lanes_.left_columns(x.cols > column_block ? x.cols % column_block : 0),
              scratch) {}

  /// Calls `change(columns)` on each block of B, in lanes, and stores the outcome in X.
  template <class Change>
  SHOAL_INLINE void transform(const Group& group, const Change& change) const {
    for (Index first = 0; first < x_.cols; first += column_block) {
      const Block& block = first + lanes_.cols <= x_.cols ? full_ : last_;
      block.b.load(group, first);
      change(block.lanes);
      block.x.store(group, first);
    }
  }

  /// Makes the flagged solutions NaN. This follows `transform`, since B's last column can still
  /// flag a system.
  SHOAL_INLINE void blank_flagged(const Group& group, Integers<T> info) const {
    if (any(info != 0)) blank(group, info);
  }

 private:
  struct Block {
    Block(const MatrixBatch<const T>& all_b, const MatrixBatch<T>& all_x,
          const Matrix<Lanes<T>>& columns, Scratch& scratch)
        : lanes(columns),
          b(all_b.with(all_b.left_columns(lanes.cols)), lanes, scratch),
          x(all_x.with(all_x.left_columns(lanes.cols)), lanes, scratch) {}

    Matrix<Lanes<T>> lanes;
    Loader<T> b;
    Storer<T> x;
  };

  SHOAL_NOINLINE void blank(const Group& group, Integers<T> info) const {
    Matrix<T> x = x_.at(group.first);
    for (int member = 0; member < group.size; ++member, x.data += x_.member_stride()) {
      if (info.lanes[member] != 0) fill(x, not_a_number<T>());
    }
  }

  const MatrixBatch<T>& x_;
  Matrix<Lanes<T>> lanes_;
  Block full_;
  Block last_;
};

}  // namespace shoal::detail::openmp
