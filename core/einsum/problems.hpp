// A lowered step and the addresses of its operands, as the problem that a kernel takes.
#pragma once

#include <shoal/core/copy.hpp>
#include <shoal/core/dot.hpp>
#include <shoal/core/einsum/lowering.hpp>
#include <shoal/core/gemm.hpp>
#include <shoal/core/trace.hpp>

namespace shoal::detail {
namespace contraction {

/// An operand's first entry.
template <class T>
struct Start {
  T* data = nullptr;
  bool conjugated = false;

  SHOAL_INLINE std::remove_const_t<T> value(Index offset) const {
    return conjugated ? conjugate(data[offset]) : data[offset];
  }
};

}  // namespace contraction

/// A step that no other operation can do: each entry of the result is its own sum.
template <class T>
struct LoopsProblem {
  static constexpr const char* label = contraction::operation_label;

  contraction::Nest kept;
  contraction::Nest summed;
  contraction::Start<const T> left;
  /// Null in a sum of one operand.
  contraction::Start<const T> right;
  T* result;

  [[nodiscard]] bool has_work() const { return kept.count() > 0; }
};

namespace contraction {

template <class T>
struct StepProblems {
  const Lowered& lowered;
  Start<const T> first;
  Start<const T> second;
  Start<T> product;

  [[nodiscard]] GemmProblem<T> as_gemm() const {
    const GemmProblem<T> problem{operation_label,
                                 batch(),
                                 describe(first, left, lowered.rows, summed()),
                                 describe(second, right, summed(), lowered.cols),
                                 describe(product, result, lowered.rows, lowered.cols),
                                 T(1),
                                 T(0)};
    // The kernels know a gemv by its single column.
    const bool is_row = lowered.method == Method::gemv && lowered.rows.extent == 1;
    return (is_row ? problem.transposed() : problem).normalised();
  }

  [[nodiscard]] DotProblem<T> as_dot() const {
    return {operation_label, batch(), describe(first, left, summed()),
            describe(second, right, summed()), describe(product, result)};
  }

  /// The terms are the diagonal of a square whose columns are all the same.
  [[nodiscard]] TraceProblem<T> as_trace() const {
    return {batch(), describe(first, left, summed(), {summed().extent}), describe(product, result)};
  }

  [[nodiscard]] CopyProblem<T> as_copy() const {
    return {batch(), describe(first, left, lowered.rows, lowered.cols),
            describe(product, result, lowered.rows, lowered.cols)};
  }

  [[nodiscard]] LoopsProblem<T> as_loops() const {
    return {lowered.batch, lowered.summed, first, second, product.data};
  }

 private:
  [[nodiscard]] const Loop<roles>& summed() const { return lowered.summed.loops[0]; }

  [[nodiscard]] BatchShape batch() const {
    BatchShape shape;
    for (int d = 0; d < max_batch_rank; ++d) shape.extents[d] = lowered.batch.loops[d].extent;
    return shape;
  }

  template <class Entry>
  [[nodiscard]] MatrixBatch<Entry> describe(Start<Entry> start, Role role,
                                            const Loop<roles>& rows = {},
                                            const Loop<roles>& cols = {}) const {
    MatrixBatch<Entry> matrices{{start.data, rows.extent, cols.extent, rows.strides[role],
                                 cols.strides[role], start.conjugated},
                                {}};
    for (int d = 0; d < max_batch_rank; ++d) {
      matrices.batch_strides[d] = lowered.batch.loops[d].strides[role];
    }
    return matrices;
  }
};

}  // namespace contraction
}  // namespace shoal::detail
