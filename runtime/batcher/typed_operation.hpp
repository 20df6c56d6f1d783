// From the C++ types of a request to an OperationType, and back again at its launch.
#pragma once

#include <concepts>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

#include <shoal/runtime/batcher/kind.hpp>
#include <shoal/runtime/operands.hpp>

namespace shoal::detail {

template <class T>
constexpr std::string_view scalar_name() {
  using Scalar = KernelScalar<T>;
  if (std::is_same_v<Scalar, float>) return "f32";
  if (std::is_same_v<Scalar, double>) return "f64";
  if (std::is_same_v<Scalar, Complex<float>>) return "c64";
  if (std::is_same_v<Scalar, Complex<double>>) return "c128";
  if (std::is_same_v<Scalar, float16>) return "f16";
  return std::is_same_v<Scalar, bfloat16> ? "bf16" : "other";
}

/// Whether the optional dimensions are left out: by the rule of a direct call, or if the
/// right-hand side can be nothing but one vector.
template <class Op, class... Operands>
constexpr bool holds_vectors() {
  constexpr std::array ranks{static_cast<int>(Operands::rank)...};
  for (int input = 0; input < Op::signature.input_count; ++input) {
    const Signature::Operand& operand = Op::signature.operands[input];
    if (operand.last_is_optional)
      return ranks[input] < operand.rank || ranks[input] + 1 == ranks[0];
  }
  return false;
}

/// Requests of one matrix and of a few have the same one, so that they can share a launch.
template <class Space, class Op, bool Vectors, class... InputValues>
struct TypedOperation {
  static constexpr int input_count = Op::signature.input_count;
  using Operands = std::make_integer_sequence<int, Op::signature.operand_count>;

  static constexpr int item_rank(int operand) {
    const Signature::Operand& shape = Op::signature.operands[operand];
    return shape.rank - (Vectors && shape.last_is_optional ? 1 : 0);
  }

  template <int Operand>
  static constexpr auto value_of() {
    using Inputs = std::tuple<InputValues...>;
    using First = std::tuple_element_t<0, Inputs>;
    constexpr Signature::Entries entries = Op::signature.operands[Operand].entries;
    if constexpr (Operand < input_count) {
      return std::type_identity<const std::tuple_element_t<Operand, Inputs>>();
    } else if constexpr (entries == Signature::Entries::integer) {
      return std::type_identity<int>();
    } else if constexpr (entries == Signature::Entries::real) {
      return std::type_identity<RealOf<KernelScalar<First>>>();
    } else if constexpr (entries == Signature::Entries::wide && is_half<KernelScalar<First>>) {
      return std::type_identity<float>();
    } else {
      return std::type_identity<First>();
    }
  }
  template <int Operand>
  using Value = typename decltype(value_of<Operand>())::type;

  template <int Operand>
  static auto view_of(const PackedOperand& packed) {
    constexpr int rank = item_rank(Operand);
    using View =
        UnmanagedView<Value<Operand>, 1 + rank, Kokkos::LayoutRight, typename Space::memory_space>;
    auto* const data = reinterpret_cast<Value<Operand>*>(packed.data);
    if constexpr (rank == 0) {
      return View(data, packed.count);
    } else if constexpr (rank == 1) {
      return View(data, packed.count, packed.item.extents[0]);
    } else {
      return View(data, packed.count, packed.item.extents[0], packed.item.extents[1]);
    }
  }

  static const Op& operation_at(const void* address) { return *static_cast<const Op*>(address); }

  static std::shared_ptr<const void> clone(const void* operation) {
    return std::make_shared<const Op>(operation_at(operation));
  }

  static bool equal([[maybe_unused]] const void* one, [[maybe_unused]] const void* other) {
    if constexpr (std::is_empty_v<Op>) {
      return true;
    } else {
      static_assert(std::equality_comparable<Op>, "shoal: an operation with members needs ==");
      return operation_at(one) == operation_at(other);
    }
  }

  template <int... All>
  static void call(const void* operation, const void* space, const PackedOperand* operands) {
    operation_at(operation)(*static_cast<const Space*>(space), view_of<All>(operands[All])...);
  }

  template <int... All>
  static constexpr OperationType describe(std::integer_sequence<int, All...> /*operands*/) {
    return {&Op::signature,
            scalar_name<Value<0>>(),
            {item_rank(All)...},
            {sizeof(Value<All>)...},
            clone,
            equal,
            call<All...>};
  }

  static const OperationType& type() {
    static constexpr OperationType described = describe(Operands());
    return described;
  }
};

template <class Space, class Op, class... Operands>
using TypedFor = TypedOperation<Space, Op, holds_vectors<Op, Operands...>(), ValueOf<Operands>...>;

}  // namespace shoal::detail
