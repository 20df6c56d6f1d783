// The common form of Views and adaptors, and its reduction to an Array.
#pragma once

#include <type_traits>

#include <Kokkos_Core.hpp>

#include <shoal/core/array.hpp>
#include <shoal/core/kokkos/scalars.hpp>

namespace shoal {

/// What the adaptors return. It does not own its memory, nor keep a View alive.
template <class Value, int Rank, class MemorySpace>
struct Strided {
  using value_type = Value;
  using memory_space = MemorySpace;
  static constexpr int rank = Rank;

  detail::Array<Value> array;
};

namespace detail {

template <class Operand>
inline constexpr bool is_operand = Kokkos::is_view<Operand>::value;
template <class Value, int Rank, class MemorySpace>
inline constexpr bool is_operand<Strided<Value, Rank, MemorySpace>> = true;

template <class Operand>
constexpr int rank_of() {
  if constexpr (is_operand<Operand>) {
    return static_cast<int>(Operand::rank);
  } else {
    return 0;
  }
}

template <class Value, int Rank, class MemorySpace>
Array<Value> array_of(const Strided<Value, Rank, MemorySpace>& operand) {
  return operand.array;
}

template <class View>
Array<typename View::value_type> array_of(const View& view) {
  Array<typename View::value_type> array{view.data(), {rank_of<View>()}};
  if constexpr (rank_of<View>() > 0) {
    for (int d = 0; d < rank_of<View>(); ++d) {
      array.layout.dimensions[d] = {static_cast<Index>(view.extent(d)),
                                    static_cast<Index>(view.stride(d))};
    }
  }
  return array;
}

template <class Operand>
using ScalarOf = KernelScalar<typename Operand::value_type>;

template <class T, class Operand>
Array<T> kernel_array(const Operand& operand) {
  const auto array = array_of(operand);
  return {reinterpret_cast<T*>(array.data), array.layout, array.conjugated};
}

template <class Operand>
auto input(const Operand& operand) {
  return kernel_array<const ScalarOf<Operand>>(operand);
}

template <class Operand>
auto output(const Operand& operand) {
  return kernel_array<ScalarOf<Operand>>(operand);
}

}  // namespace detail
}  // namespace shoal
