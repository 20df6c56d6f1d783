// The run-time checks that hold for any operands, whatever their dimensions mean.
#pragma once

#include <span>
#include <string>

#include <shoal/core/operand.hpp>

namespace shoal::detail {

/// Refers to the operands of one call, which must outlive it.
struct Checks {
  const char* label;
  std::span<const Operand* const> operands;

  /// Throws InvalidArgument, naming the operation, the cause and every operand's extents.
  [[noreturn]] void fail(const std::string& cause) const;

  /// Requires offsets that cannot overflow.
  void require_valid_layouts() const;
  /// Requires those, and memory for each operand that has entries.
  void require_addressable() const;

  /// Requires every output to have this one's extents, and every input to broadcast to them.
  void require_broadcast_to(const Operand& output) const;

  /// Requires that no output shares memory with anything but an input that it may replace.
  void require_separate_outputs() const;
};

/// "(2, 3, 3)"
std::string format_extents(const ArrayLayout& layout);

}  // namespace shoal::detail
