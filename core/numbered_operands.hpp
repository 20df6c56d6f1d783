// The operands of a call that takes any number of them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <shoal/core/any_array.hpp>
#include <shoal/core/checks.hpp>

namespace shoal::detail {

inline Footprint footprint_of(const AnyArray& array) {
  return {array.data, static_cast<Index>(array.entry_bytes), &array.layout};
}

/// Names them for the checks. The arrays must outlive it.
class NumberedOperands {
 public:
  /// The inputs come first. `in_place` lets an output be the same View as any of those.
  NumberedOperands(const char* label, std::span<const AnyArray> arrays, std::size_t input_count,
                   bool in_place = false);
  NumberedOperands(const NumberedOperands&) = delete;
  NumberedOperands& operator=(const NumberedOperands&) = delete;

  [[nodiscard]] Checks checks() const { return {label_, addresses_}; }

 private:
  struct Named {
    std::string name;
    Operand operand;
  };

  const char* label_;
  std::vector<Named> operands_;
  std::vector<const Operand*> addresses_;
};

}  // namespace shoal::detail
