#include <shoal/core/checks.hpp>

#include <algorithm>
#include <cmath>

#include <shoal/core/error.hpp>

namespace shoal::detail {
namespace {

/// Far beyond any memory, and low enough that sums of offsets cannot overflow.
constexpr double max_offset = 0x1p58;

void check_layout(const Checks& checks, const Operand& operand) {
  const ArrayLayout& layout = operand.layout();
  double elements = 1;
  double span = 0;
  for (int d = 0; d < layout.rank; ++d) {
    const auto [extent, stride] = layout.from_last(d);
    if (extent < 0) checks.fail(std::string(operand.name) + " has a negative extent");
    elements *= static_cast<double>(std::max<Index>(extent, 1));
    span += static_cast<double>(extent) * std::abs(static_cast<double>(stride));
  }
  if (std::max(elements, span * static_cast<double>(operand.footprint.element_size)) > max_offset) {
    checks.fail(std::string(operand.name) + " has extents or strides too large to address");
  }
}

void check_memory(const Checks& checks, const Operand& output) {
  if (provably_overlaps_itself(output.layout())) {
    checks.fail(std::string("the strides of the output ") + output.name +
                " make some of its entries share memory");
  }
  for (const Operand* other : checks.operands) {
    if (other == &output || !provably_overlap(output.footprint, other->footprint)) continue;
    const bool replaceable =
        other == output.may_replace || (output.replaces_any_input && !other->written);
    const int free_extent = output.replaces_leading_rows ? output.item_rank() - 1 : no_dimension;
    if (replaceable && same_elements(output.footprint, other->footprint, free_extent)) continue;
    checks.fail(std::string("the output ") + output.name + " overlaps " + other->name +
                (replaceable ? "; to work in place, pass the same View for both" : ""));
  }
}

}  // namespace

std::string format_extents(const ArrayLayout& layout) {
  std::string text = "(";
  for (int d = 0; d < layout.rank; ++d) {
    text += (d > 0 ? ", " : "") + std::to_string(layout.dimensions[d].extent);
  }
  return text + ")";
}

void Checks::fail(const std::string& cause) const {
  std::string message = std::string(label) + ": " + cause + ". Extents: ";
  for (const Operand* operand : operands) {
    if (operand != operands.front()) message += ", ";
    message += std::string(operand->name) + " " + format_extents(operand->layout());
  }
  throw InvalidArgument(message + ".");
}

void Checks::require_valid_layouts() const {
  for (const Operand* operand : operands) check_layout(*this, *operand);
}

void Checks::require_addressable() const {
  require_valid_layouts();
  for (const Operand* operand : operands) {
    if (operand->footprint.data == nullptr && !operand->layout().empty()) {
      fail(std::string(operand->name) + " has no memory (its pointer is null)");
    }
  }
}

void Checks::require_broadcast_to(const Operand& output) const {
  for (const Operand* operand : operands) {
    for (int place = 0; place < max_rank; ++place) {
      const Index extent = operand->layout().from_last(place).extent;
      if (extent == output.layout().from_last(place).extent) continue;
      if (operand->written) fail("the outputs must have the same shape");
      if (extent != 1) {
        fail(std::string(operand->name) + " does not broadcast to the output's shape");
      }
    }
  }
}

void Checks::require_separate_outputs() const {
  for (const Operand* operand : operands) {
    if (operand->written) check_memory(*this, *operand);
  }
}

}  // namespace shoal::detail
