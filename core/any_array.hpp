#pragma once

#include <cstddef>

#include <shoal/core/array.hpp>

namespace shoal::detail {

/// An operand without its scalar type, for a list of any length. The inputs come first in one.
struct AnyArray : Array<const void> {
  std::size_t entry_bytes;

  /// `Value` may lack const only if this is an output.
  template <class Value>
  [[nodiscard]] Value* entries() const {
    return static_cast<Value*>(const_cast<void*>(data));
  }
};

template <class Value>
AnyArray without_type(const Array<Value>& array) {
  return {{array.data, array.layout, array.conjugated}, sizeof(Value)};
}

}  // namespace shoal::detail
