// The run-time checks of a call, and the reduction of its operands to descriptors.
#pragma once

#include <initializer_list>
#include <string>

#include <shoal/core/batch.hpp>
#include <shoal/core/checks.hpp>
#include <shoal/core/coefficient.hpp>
#include <shoal/core/rank.hpp>

namespace shoal::detail {

/// The order in which kernels go through the batch.
enum class BatchOrder {
  /// Whatever suits the strides, the first operand's most of all.
  fastest,
  /// The same, but members that share the first operand stay neighbours even if they are few, so
  /// that they can share its factors.
  sharing_first_operand,
  /// The caller's, last dimension fastest, for when a matrix's position has a meaning.
  as_given,
};

class Call {
 public:
  /// Checks what holds for every operation: the inputs broadcast to the batch shape of the outputs,
  /// and no output shares memory with anything but the input that it may replace.
  /// `hint` ends the message of any error about shapes. Null operands are skipped.
  Call(const char* label, std::initializer_list<const Operand*> operands, const char* hint = "",
       BatchOrder order = BatchOrder::fastest);

  /// Throws InvalidArgument, naming the operation, the cause and every operand's extents.
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_on_shape(const std::string& cause) const;

  void require_square(const Operand& operand) const;
  /// Requires each of the operand's matrices (or vectors, of one column) to have this shape.
  void require_shape(const Operand& operand, Index rows, Index cols) const;

  /// Requires a matrix whose rows and columns an int can count, as pivots and `info` do.
  void require_int_extents(const Operand& operand) const;

  template <class T>
  [[nodiscard]] T coefficient(const char* name, Coefficient value) const {
    if (!fits_scalar<T>(value)) {
      fail(std::string(name) + " has an imaginary part, but the matrices are real");
    }
    return to_scalar<T>(value);
  }

  void require_valid(const RankRule& rule, const Operand& matrix) const;

  [[nodiscard]] const BatchShape& batch() const { return batch_; }

  template <class T>
  [[nodiscard]] MatrixBatch<T> describe(const TypedOperand<T>& operand) const {
    const Dimension rows = operand.rows();
    const Dimension cols = operand.cols();
    MatrixBatch<T> result{{operand.array->data, rows.extent, cols.extent, rows.stride, cols.stride,
                           operand.array->conjugated},
                          {}};
    // An empty View may have no address, so there must be no step away from it.
    if (operand.layout().empty()) return result;
    for (int d = 0; d < batch_rank_; ++d) {
      result.batch_strides[d] = operand.batch(source_of_[d]).stride;
    }
    return result;
  }

  /// For an input whose rows and columns broadcast to these too. If it is absent, its pointer is
  /// null.
  template <class T>
  [[nodiscard]] MatrixBatch<T> describe_broadcast(const OptionalOperand<T>& operand, Index rows,
                                                  Index cols) const {
    MatrixBatch<T> result{};
    if (operand.get() != nullptr) {
      require_broadcast(*operand.get(), rows, cols);
      result = describe(*operand.get());
    }
    result.rows = rows;
    result.cols = cols;
    return result;
  }

  /// Whether an operand has only one member along this dimension of `batch()`.
  [[nodiscard]] bool is_broadcast(const Operand& operand, int dimension) const {
    return dimension < batch_rank_ && operand.batch(source_of_[dimension]).extent == 1;
  }

 private:
  static constexpr int max_operands = 10;

  [[nodiscard]] Checks checks() const { return {label_, {begin(), end()}}; }
  void require_broadcast(const Operand& operand, Index rows, Index cols) const;
  void check_batch(const Operand& operand) const;

  void plan_batch(BatchOrder order);
  [[nodiscard]] bool is_faster(int dimension, int other) const;
  [[nodiscard]] bool continues(int outer, int inner, Index inner_extent) const;

  [[nodiscard]] const Operand* const* begin() const { return operands_.data(); }
  [[nodiscard]] const Operand* const* end() const { return begin() + operand_count_; }

  const char* label_;
  const char* hint_;
  std::array<const Operand*, max_operands> operands_{};
  int operand_count_ = 0;
  /// The first output, whose batch shape is the call's.
  const Operand* result_ = nullptr;

  BatchShape batch_;
  int batch_rank_ = 0;
  /// For each dimension of batch_, the operands' batch dimension that gives its stride.
  std::array<int, max_batch_rank> source_of_{};
};

}  // namespace shoal::detail
