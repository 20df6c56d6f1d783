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

/// Makes the columns the first batch dimension, if they outnumber the matrices and those are too
/// few to fill every thread's lanes. `factors` are the problem's other operands.
template <class Problem, class... Factors>
void spread_columns(const Queue& queue, Problem& problem, Factors&... factors) {
  constexpr int spare = max_batch_rank - 1;
  const Index lanes = Index{queue.threads} * lane_count<typename decltype(problem.x)::Value>;
  if (problem.batch.count() >= smaller(lanes, problem.x.cols)) return;
  if (problem.batch.extents[spare] != 1) return;

  const auto move_to_spare = [](Index* values, Index new_first) {
    values[spare] = values[0];
    values[0] = new_first;
  };
  move_to_spare(problem.batch.extents, problem.x.cols);
  move_to_spare(problem.b.batch_strides, problem.b.col_stride);
  move_to_spare(problem.x.batch_strides, problem.x.col_stride);
  (move_to_spare(factors.batch_strides, 0), ...);
  problem.b.cols = problem.x.cols = 1;
}

/// Calls `run(problem)`, perhaps in two parts. Vectors that share a factor become columns of fewer,
/// wider systems, so that each entry of the factor is loaded once for several of them. A column's
/// arithmetic does not depend on the other columns.
template <class Problem, class Run>
void with_vectors_as_columns(const Problem& problem, bool shares_factor, const Run& run) {
  constexpr int columns = 4;
  const Index count = problem.batch.extents[0];
  const Index systems = count / columns;
  if (!shares_factor || problem.x.cols != 1 || systems < 64) return run(problem);

  Problem wide = problem;
  Problem rest = problem;
  wide.batch.extents[0] = systems;
  rest.batch.extents[0] = count % columns;
  const auto split = [&](auto& wide_operand, auto& rest_operand) {
    const Index step = wide_operand.member_stride();
    rest_operand.data += systems * columns * step;
    wide_operand.cols = columns;
    // Members that lie side by side stay so. Otherwise a system's columns do.
    const bool side_by_side = problem.x.member_stride() == 1;
    wide_operand.col_stride = side_by_side ? systems * step : step;
    wide_operand.batch_strides[0] = side_by_side ? step : columns * step;
  };
  split(wide.b, rest.b);
  split(wide.x, rest.x);
  run(wide);
  if (rest.batch.extents[0] > 0) run(rest);
}

}  // namespace shoal::detail::openmp
