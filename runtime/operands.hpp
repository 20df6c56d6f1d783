// The runtime's compile-time checks, and the step from Views to arrays without a type and back.
#pragma once

#include <memory>
#include <type_traits>

#include <shoal/core/any_array.hpp>
#include <shoal/core/kokkos/runtime.hpp>
#include <shoal/core/kokkos/spaces.hpp>
#include <shoal/core/kokkos/strided.hpp>
#include <shoal/runtime/device.hpp>

namespace shoal::detail {

template <class Space>
inline constexpr bool has_device = is_enabled_space<Space>&& runs_on_host<Space>;
#ifdef KOKKOS_ENABLE_CUDA
template <>
inline constexpr bool has_device<Kokkos::Cuda> = true;
#endif

template <class Space>
std::shared_ptr<Device> checked_device(const Space& space, const char* label) {
  static_assert(has_device<Space>, "shoal: the runtime needs a host or CUDA execution space");
  require_kokkos(label);
  return make_device(space);
}

template <class Space, class Operand>
constexpr bool can_reach() {
  if constexpr (is_operand<Operand>) {
    return Kokkos::SpaceAccessibility<Space, typename Operand::memory_space>::accessible;
  } else {
    return false;
  }
}

template <class Operand>
inline constexpr bool is_on_host = can_reach<Kokkos::DefaultHostExecutionSpace, Operand>();

template <class Operand>
using ValueOf = std::remove_const_t<typename Operand::value_type>;

template <class Operand>
AnyArray any_array_of(const Operand& operand) {
  AnyArray array = without_type(array_of(operand));
  array.conjugated = array.conjugated && is_complex<ScalarOf<Operand>>;
  return array;
}

/// A View's data type: Value with a star for each dimension.
template <class Value, int Rank>
struct DataType {
  using type = typename DataType<Value, Rank - 1>::type*;
};
template <class Value>
struct DataType<Value, 0> {
  using type = Value;
};

template <class Value, int Rank, class Layout, class MemorySpace>
using UnmanagedView = Kokkos::View<typename DataType<Value, Rank>::type, Layout, MemorySpace,
                                   Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

}  // namespace shoal::detail
