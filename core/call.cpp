#include <shoal/core/call.hpp>

#include <algorithm>
#include <cstdlib>

namespace shoal::detail {
namespace {

/// Leaves a loop over an int room for its last step.
constexpr Index max_factored_extent = Index{1} << 30;

std::string format_item(Holds holds, Index rows, Index cols) {
  if (holds == Holds::vectors) return "vectors of length " + std::to_string(rows);
  return std::to_string(rows) + "x" + std::to_string(cols) + " matrices";
}

}  // namespace

Call::Call(const char* label, std::initializer_list<const Operand*> operands, const char* hint,
           BatchOrder order)
    : label_(label), hint_(hint), result_(*operands.begin()) {
  for (const Operand* operand : operands) {
    if (operand == nullptr) continue;
    operands_.at(operand_count_++) = operand;
    if (operand->written && !result_->written) result_ = operand;
  }
  checks().require_addressable();
  for (const Operand* operand : *this) check_batch(*operand);
  checks().require_separate_outputs();
  plan_batch(order);
}

void Call::fail(const std::string& cause) const { checks().fail(cause); }

void Call::fail_on_shape(const std::string& cause) const { fail(cause + hint_); }

void Call::require_square(const Operand& operand) const {
  const Index rows = operand.rows().extent;
  const Index cols = operand.cols().extent;
  if (rows != cols) {
    fail(std::string(operand.name) + " must hold square matrices, but holds " +
         format_item(operand.holds, rows, cols));
  }
}

void Call::require_shape(const Operand& operand, Index rows, Index cols) const {
  if (operand.rows().extent != rows || operand.cols().extent != cols) {
    fail_on_shape(std::string(operand.name) + " must hold " +
                  format_item(operand.holds, rows, cols) + ", but holds " +
                  format_item(operand.holds, operand.rows().extent, operand.cols().extent));
  }
}

void Call::require_broadcast(const Operand& operand, Index rows, Index cols) const {
  const auto fits = [](Dimension given, Index wanted) {
    return given.extent == wanted || given.extent == 1;
  };
  if (!fits(operand.rows(), rows) || !fits(operand.cols(), cols)) {
    fail_on_shape(std::string(operand.name) + " does not broadcast to " +
                  format_item(operand.holds, rows, cols));
  }
}

void Call::require_int_extents(const Operand& operand) const {
  if (std::max(operand.rows().extent, operand.cols().extent) > max_factored_extent) {
    fail(std::string(operand.name) + " has too many rows or columns to factor: the limit is " +
         std::to_string(max_factored_extent));
  }
}

void Call::require_valid(const RankRule& rule, const Operand& matrix) const {
  if (!rule.is_valid()) fail("rtol and atol must not be negative or NaN");
  if (rule.ignores_triangle()) fail("the option triangle applies only with hermitian");
  if (rule.hermitian) require_square(matrix);
  require_int_extents(matrix);
}

void Call::check_batch(const Operand& operand) const {
  for (int d = 0; d < max_batch_rank; ++d) {
    const Index extent = operand.batch(d).extent;
    const Index wanted = result_->batch(d).extent;
    if (extent == wanted || (extent == 1 && (!operand.written || operand.sums_over_batch)))
      continue;
    const bool broadcast_output = extent == 1 || wanted == 1;
    fail_on_shape(std::string(operand.name) + " has a batch extent of " + std::to_string(extent) +
                  " where " + result_->name + " has " + std::to_string(wanted) +
                  (broadcast_output ? ", and an output cannot be broadcast" : ""));
  }
}

bool Call::is_faster(int dimension, int other) const {
  for (const Operand* operand : *this) {
    const Index stride = std::abs(operand->batch(dimension).stride);
    const Index other_stride = std::abs(operand->batch(other).stride);
    if (stride != other_stride) return stride < other_stride;
  }
  return false;
}

bool Call::continues(int outer, int inner, Index inner_extent) const {
  return std::all_of(begin(), end(), [&](const Operand* operand) {
    // An empty one can have strides of zero along a dimension that it does not sum over.
    if (operand->sums_over_batch &&
        (operand->batch(outer).extent == 1) != (operand->batch(inner).extent == 1))
      return false;
    return operand->batch(outer).stride == operand->batch(inner).stride * inner_extent;
  });
}

void Call::plan_batch(BatchOrder order) {
  std::array<int, max_batch_rank> dimensions{};
  int count = 0;
  for (int d = 0; d < max_batch_rank; ++d) {
    if (result_->batch(d).extent == 1) continue;
    int place = count++;
    while (order != BatchOrder::as_given && place > 0 && is_faster(d, dimensions[place - 1])) {
      dimensions[place] = dimensions[place - 1];
      --place;
    }
    dimensions[place] = d;
  }

  for (int place = 0; place < count; ++place) {
    const int d = dimensions[place];
    const int last = batch_rank_ - 1;
    if (last < 0 || !continues(d, source_of_[last], batch_.extents[last])) {
      source_of_[batch_rank_++] = d;
    }
    batch_.extents[batch_rank_ - 1] *= result_->batch(d).extent;
  }

  const bool shares = order == BatchOrder::sharing_first_operand &&
                      operands_.front()->batch(source_of_[0]).stride == 0;
  if (order != BatchOrder::as_given && !shares && batch_rank_ > 1 &&
      batch_.extents[0] < extent_that_fills_groups) {
    Index* const longest = std::max_element(batch_.extents, batch_.extents + batch_rank_);
    std::swap(source_of_[0], source_of_[longest - batch_.extents]);
    std::swap(batch_.extents[0], *longest);
  }
}

}  // namespace shoal::detail
