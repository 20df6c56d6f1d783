// einsum's subscripts, matched to the extents of its inputs.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <shoal/core/array.hpp>

namespace shoal::detail::contraction {

inline constexpr const char* operation_label = "shoal::einsum";

/// First the dimensions that an ellipsis can stand for, and then the letters. That is their order
/// in an implicit output.
using Label = int;
inline constexpr Label first_letter = max_rank;
inline constexpr int label_count = first_letter + 2 * 26;

using LabelSet = std::uint64_t;
using ForEachLabel = std::array<Index, label_count>;

constexpr LabelSet only(Label label) { return LabelSet{1} << label; }
constexpr bool contains(LabelSet set, Label label) { return (set & only(label)) != 0; }

LabelSet set_of(std::span<const Label> labels);

/// As they are written, with one ellipsis for all of its dimensions.
std::string spell(std::span<const Label> labels);

struct Expression {
  /// A label for each dimension.
  std::vector<std::vector<Label>> inputs;
  std::vector<Label> output;
  /// After broadcasting.
  ForEachLabel extents;
};

/// Throws InvalidArgument, pointing at the character that is at fault.
Expression parse(std::string_view subscripts, std::span<const ArrayLayout> inputs);

}  // namespace shoal::detail::contraction
