#pragma once

#include <optional>
#include <type_traits>

#include <shoal/core/array.hpp>
#include <shoal/core/overlap.hpp>

namespace shoal::detail {

/// An Array with the name and the role that it has in one call, for the run-time checks.
struct Operand {
  const char* name;
  Footprint footprint;
  Holds holds;
  bool written;
  /// The input, if any, that this output may be the same View as.
  const Operand* may_replace;
  /// Either of the two may also be the leading rows of the other.
  bool replaces_leading_rows = false;
  /// For an operation that reads each entry of its inputs before it writes that of an output.
  bool replaces_any_input = false;
  /// For an output that may have a batch extent of 1, where it then holds a sum.
  bool sums_over_batch = false;

  [[nodiscard]] const ArrayLayout& layout() const { return *footprint.layout; }

  [[nodiscard]] Dimension rows() const {
    return holds == Holds::scalars ? Dimension{} : layout().from_last(item_rank() - 1);
  }
  [[nodiscard]] Dimension cols() const {
    return holds == Holds::matrices ? layout().from_last(0) : Dimension{};
  }
  /// Batch dimensions count from the last.
  [[nodiscard]] Dimension batch(int place) const { return layout().from_last(item_rank() + place); }

  [[nodiscard]] int item_rank() const { return static_cast<int>(holds); }
};

/// An Operand that remembers its scalar type. A const one is an input, and any other an output.
template <class T>
struct TypedOperand : Operand {
  TypedOperand(const char* operand_name, const Array<T>& operand_array, Holds items,
               const Operand* replaceable = nullptr)
      : Operand{operand_name,
                {operand_array.data, sizeof(T), &operand_array.layout},
                items,
                !std::is_const_v<T>,
                replaceable},
        array(&operand_array) {}

  const Array<T>* array;
};

/// One that the caller may leave out, in which case the pointers are null.
template <class T>
class OptionalOperand {
 public:
  OptionalOperand(const char* name, const Array<T>* array, Holds items) {
    if (array != nullptr) operand_.emplace(name, *array, items);
  }

  [[nodiscard]] const TypedOperand<T>* get() const { return operand_ ? &*operand_ : nullptr; }

 private:
  std::optional<TypedOperand<T>> operand_;
};

}  // namespace shoal::detail
