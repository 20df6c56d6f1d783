// What the solves share: a triangle in lanes, and right-hand sides that pass by it in blocks.
#pragma once

#include <shoal/backends/openmp/transfer.hpp>
#include <shoal/backends/openmp/tuning.hpp>
#include <shoal/core/lane/packed.hpp>

namespace shoal::detail::openmp {

inline constexpr int triangle_slots = lane::packed_size(max_order);

/// A group's triangle, which is kept while the groups that follow have the same one.
template <class T>
class HeldTriangle {
 public:
  using Plan = Transfer<const T, triangle_slots>;

  /// Returns whether it had to load another.
  bool load(const MatrixBatch<const T>& batch, const Plan& plan, const Group& group) {
    const T* const source = batch.at(group.first).data;
    if (batch.member_stride() == 0 && source == source_) return false;
    source_ = source;
    plan.load(group, buffer_);
    return true;
  }

  [[nodiscard]] Lanes<T>* entries() { return buffer_.slots; }

 private:
  const T* source_ = nullptr;
  LaneBuffer<T, triangle_slots> buffer_;
};

template <class T>
class RightHandSides {
  static constexpr int slots = max_order * column_block;

 public:
  RightHandSides(const MatrixBatch<const T>& b, const MatrixBatch<T>& x)
      : rows_(static_cast<int>(x.rows)),
        cols_(x.cols),
        full_(b, x, x.cols < column_block ? 0 : column_block),
        last_(b, x, x.cols % column_block) {}

  /// Calls `change(column)` on each column of B, in lanes, and stores the outcome in X.
  template <class Change>
  SHOAL_INLINE void transform(const Group& group, const Change& change) const {
    LaneBuffer<T, slots> buffer;
    for (Index first = 0; first < cols_; first += column_block) {
      const Block& block = first + column_block <= cols_ ? full_ : last_;
      block.b.load(group, buffer, first);
      for (int j = 0; j < block.cols; ++j) change(buffer.slots + j * rows_);
      block.x.store(group, buffer, first);
    }
  }

 private:
  struct Block {
    Block(const MatrixBatch<const T>& b_batch, const MatrixBatch<T>& x_batch, Index columns)
        : cols(static_cast<int>(columns)), b(plan(b_batch, columns)), x(plan(x_batch, columns)) {}

    template <class Element>
    static Transfer<Element, slots> plan(const MatrixBatch<Element>& batch, Index columns) {
      return {batch.with(batch.block(0, 0, batch.rows, columns)), Part::all,
              [&](int i, int j) { return j * static_cast<int>(batch.rows) + i; }};
    }

    int cols;
    Transfer<const T, slots> b;
    Transfer<T, slots> x;
  };

  int rows_;
  Index cols_;
  Block full_;
  Block last_;
};

}  // namespace shoal::detail::openmp
