// Turns one step of einsum into another operation's problem, through strides alone.
#pragma once

#include <string_view>

#include <shoal/core/einsum/expression.hpp>
#include <shoal/core/loops.hpp>

namespace shoal::detail::contraction {

/// An input, the output, or a product on the way.
struct Tensor {
  /// One for each dimension, as it is printed.
  std::vector<Label> order;
  /// Those that it is not broadcast along.
  LabelSet labels = 0;
  /// A repeated label's is the sum of its dimensions'.
  ForEachLabel strides{};
};

/// The places of a step's operands among a loop's strides.
enum Role { left, right, result, roles };

/// Two inputs cannot have more labels. A product of many can, if it is too large to be of use.
inline constexpr int max_loops = 2 * max_rank;
using Nest = LoopNest<roles, max_loops>;

enum class Method { gemm, gemv, outer, dot, trace, copy, loops };

std::string_view to_string(Method method);

/// result = Σ left·right, or Σ left.
struct Lowered {
  Method method;
  /// The result's dimensions, but for the next two. Only `loops` has more than a batch can.
  Nest batch;
  Loop<roles> rows;
  Loop<roles> cols;
  /// Only `loops` has more than one.
  Nest summed;
};

/// `second` is null for a step with one operand. `batch_labels` never become rows or columns.
Lowered lower(const Tensor& first, const Tensor* second, const Tensor& product,
              LabelSet batch_labels, const ForEachLabel& extents);

}  // namespace shoal::detail::contraction
