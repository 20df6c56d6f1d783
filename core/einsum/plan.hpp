// The steps that evaluate an expression on operands of given layouts.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <shoal/core/einsum/lowering.hpp>

namespace shoal::detail::contraction {

/// Its operands are places in Plan::tensors.
struct Step {
  int first;
  std::optional<int> second;
  int product;
  double multiply_adds = 0;
  /// For a whole slice.
  Lowered lowered{};
};

/// Part of the output: a range of each label.
struct Slice {
  ForEachLabel first{};
  ForEachLabel extents;

  /// Where it starts in an operand, in entries.
  [[nodiscard]] Index offset_in(const Tensor& operand) const;
};

struct Plan {
  /// Throws InvalidArgument if the subscripts are wrong, or do not fit the operands. The last of
  /// those is the output.
  Plan(std::string_view text, std::span<const ArrayLayout> operands, std::size_t bytes_per_entry,
       std::size_t max_workspace_bytes);

  std::string subscripts;
  std::vector<ArrayLayout> layouts;
  std::size_t entry_bytes;
  Expression expression;
  /// The output's labels that every input has, and those of the ellipsis.
  LabelSet batch_labels = 0;

  /// The operands, and then the products on the way, which lie in the workspace.
  std::vector<Tensor> tensors;
  std::vector<Step> steps;

  /// The output is computed in slices of these extents, to keep the workspace within its limit.
  ForEachLabel slice_extents;
  Index slice_count = 1;
  /// Where each tensor starts in the workspace, in entries. Zero for an operand.
  std::vector<Index> workspace_offsets;
  Index workspace_entries = 0;

  [[nodiscard]] int input_count() const { return static_cast<int>(expression.inputs.size()); }
  [[nodiscard]] Slice slice(Index number) const;
  [[nodiscard]] Lowered lower_for(const Step& step, const ForEachLabel& extents) const;

  /// A line for each step.
  [[nodiscard]] std::string describe() const;
};

}  // namespace shoal::detail::contraction
