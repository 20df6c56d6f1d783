#include <shoal/core/softmax.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {
namespace {

/// Checks the operands as the caller passed them, so that a message shows their own extents. The
/// last is the output. Returns the axis, counted from the last dimension.
int check_and_find_axis(const char* label, std::initializer_list<const Operand*> operands,
                        int axis) {
  const Checks checks{label, {operands.begin(), operands.end()}};
  const Operand& output = *checks.operands.back();
  const int rank = output.layout().rank;
  if (axis < -rank || axis >= rank) {
    checks.fail("the axis is " + std::to_string(axis) + ", but must be from " +
                std::to_string(-rank) + " to " + std::to_string(rank - 1));
  }
  const int place = axis < 0 ? -1 - axis : rank - 1 - axis;
  checks.require_addressable();
  checks.require_broadcast_to(output);
  for (const Operand* operand : operands) {
    if (operand->layout().from_last(place).extent == output.layout().from_last(place).extent) {
      continue;
    }
    checks.fail(std::string(operand->name) + " cannot be broadcast along the axis");
  }
  checks.require_separate_outputs();
  return place;
}

/// Moves a dimension, counted from the last. The layout may be too short to have it.
void move_to_end(int place, ArrayLayout& layout) {
  const ArrayLayout given = layout;
  layout.rank = larger(given.rank, place + 1);
  for (int d = 0; d < layout.rank; ++d) {
    const int source = d == 0 ? place : d <= place ? d - 1 : d;
    layout.dimensions[layout.rank - 1 - d] = given.from_last(source);
  }
}

template <class T>
TypedOperand<T> named(const char* name, const Array<T>& array) {
  TypedOperand<T> operand(name, array, Holds::vectors);
  operand.replaces_any_input = true;
  return operand;
}

}  // namespace

template <class T>
SoftmaxProblem<T> make_softmax_problem(SoftmaxScale scale, const Array<const T>& x_array,
                                       const Array<T>& y_array, const SoftmaxOptions& options) {
  const char* const label = scale == SoftmaxScale::linear ? "shoal::softmax" : "shoal::log_softmax";
  Array<const T> x_rows = x_array;
  Array<T> y_rows = y_array;
  const TypedOperand x = named("x", x_rows);
  const TypedOperand y = named("y", y_rows);
  const int place = check_and_find_axis(label, {&x, &y}, options.axis);
  move_to_end(place, x_rows.layout);
  move_to_end(place, y_rows.layout);

  const Call call(label, {&x, &y});
  return {label, scale, call.batch(), call.describe(x), call.describe(y)};
}

template <class T>
SoftmaxBackwardProblem<T> make_softmax_backward_problem(SoftmaxScale scale,
                                                        const Array<const T>& y_array,
                                                        const Array<const T>& dy_array,
                                                        const Array<T>& dx_array,
                                                        const SoftmaxOptions& options) {
  const char* const label =
      scale == SoftmaxScale::linear ? "shoal::softmax_backward" : "shoal::log_softmax_backward";
  Array<const T> y_rows = y_array;
  Array<const T> dy_rows = dy_array;
  Array<T> dx_rows = dx_array;
  const TypedOperand y = named("y", y_rows);
  const TypedOperand dy = named("dy", dy_rows);
  const TypedOperand dx = named("dx", dx_rows);
  const int place = check_and_find_axis(label, {&y, &dy, &dx}, options.axis);
  for (ArrayLayout* layout : {&y_rows.layout, &dy_rows.layout, &dx_rows.layout}) {
    move_to_end(place, *layout);
  }

  const Call call(label, {&y, &dy, &dx});
  return {label, scale, call.batch(), call.describe(y), call.describe(dy), call.describe(dx)};
}

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_ONE, make_softmax_problem)
SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_ONE, make_softmax_backward_problem)

}  // namespace shoal::detail
