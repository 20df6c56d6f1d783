// The caller's shoal_arrays, with the checks that C++ makes at compile time.
#pragma once

#include <string>
#include <type_traits>
#include <utility>

#include <shoal/shoal.h>
#include <shoal/core/array.hpp>
#include <shoal/core/complex.hpp>
#include <shoal/core/options.hpp>

namespace shoal::detail::c {

template <class T>
inline constexpr int type_code = 0;
template <>
inline constexpr int type_code<float> = SHOAL_F32;
template <>
inline constexpr int type_code<double> = SHOAL_F64;
template <>
inline constexpr int type_code<Complex<float>> = SHOAL_C64;
template <>
inline constexpr int type_code<Complex<double>> = SHOAL_C128;
template <>
inline constexpr int type_code<int> = SHOAL_I32;

/// Reads the operands of one call. Each error names the operation and the operand.
class OperandReader {
 public:
  /// The first operand holds matrices, and sets the call's type, which this build must have.
  OperandReader(const char* label, const char* first_name, const shoal_array* first,
                bool on_device);

  [[nodiscard]] int type() const { return first_.type; }

  /// T is const for an input.
  template <class T>
  [[nodiscard]] Array<T> read(const char* name, const shoal_array* array, Holds holds) const {
    const ArrayLayout layout = layout_of(name, array, type_code<std::remove_const_t<T>>, holds);
    require_memory(name, *array, layout, alignof(T));
    return {static_cast<T*>(array->data), layout};
  }

  /// Whether a solve with this B has vectors or matrices for its right-hand sides.
  [[nodiscard]] Holds sides(const shoal_array* b) const {
    return right_hand_side_holds(first_.rank, present("B", b).rank);
  }

 private:
  const shoal_array& present(const char* name, const shoal_array* array) const;
  void require_rank(const char* name, const shoal_array& array, Holds holds) const;
  ArrayLayout layout_of(const char* name, const shoal_array* array, int type, Holds holds) const;
  void require_memory(const char* name, const shoal_array& array, const ArrayLayout& layout,
                      std::size_t alignment) const;
  [[noreturn]] void fail(const char* name, const std::string& cause) const;

  const char* label_;
  bool on_device_;
  const shoal_array& first_;
};

/// Of an array that holds matrices.
template <class T>
Array<const T> with_op(Op op, Array<const T> array) {
  auto& [rank, dimensions] = array.layout;
  if (op != Op::plain) std::swap(dimensions[rank - 2], dimensions[rank - 1]);
  array.conjugated = op == Op::adjoint;
  return array;
}

}  // namespace shoal::detail::c
