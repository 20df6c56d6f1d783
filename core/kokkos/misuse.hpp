// The compile-time checks of a call. The first misuse found is reported in one sentence, and the
// rest of the call is not compiled, so that no other errors bury it.
#pragma once

#include <initializer_list>
#include <type_traits>

#include <shoal/core/kernel.hpp>
#include <shoal/core/kokkos/launch.hpp>
#include <shoal/core/kokkos/spaces.hpp>
#include <shoal/core/kokkos/strided.hpp>

namespace shoal::detail {

enum class Misuse {
  none,
  not_a_space,
  not_an_operand,
  unreachable,
  unknown_scalar,
  unknown_real,
  unknown_factor,
  disabled_scalar,
  mixed_scalars,
  not_real_part,
  not_int,
  not_bool,
  not_widened,
  wrong_bias,
  no_such_norm,
  read_only_output,
  too_few_dimensions,
  too_many_dimensions,
  too_few_operands,
  wrong_functor,
};

template <Misuse Found>
Kernel reject() {
  static_assert(Found != Misuse::not_a_space,
                "shoal: the first argument must be an instance of an enabled execution space");
  static_assert(Found != Misuse::not_an_operand,
                "shoal: each operand must be a Kokkos::View or the result of an adaptor");
  static_assert(Found != Misuse::unreachable,
                "shoal: an operand is in memory that this execution space cannot reach");
  static_assert(Found != Misuse::unknown_scalar,
                "shoal: the scalar type must be float, double, or a complex of either");
  static_assert(Found != Misuse::unknown_real,
                "shoal: the scalar type must be float, double, float16 or bfloat16");
  static_assert(Found != Misuse::unknown_factor,
                "shoal: factors must hold float, double, a complex of either, float16 or bfloat16");
  static_assert(Found != Misuse::disabled_scalar,
                "shoal: this scalar type was left out of SHOAL_SCALARS when Shoal was built");
  static_assert(Found != Misuse::mixed_scalars,
                "shoal: the matrices and vectors of a call must have the same scalar type");
  static_assert(Found != Misuse::not_real_part,
                "shoal: eigenvalues, singular values and norms must have the matrices' real type");
  static_assert(Found != Misuse::not_int, "shoal: info, pivots and ranks must hold int");
  static_assert(Found != Misuse::not_bool, "shoal: a mask must hold bool");
  static_assert(Found != Misuse::not_widened,
                "shoal: lse must hold double if the operands do, and otherwise float");
  static_assert(Found != Misuse::wrong_bias, "shoal: the bias must have the result's scalar type");
  static_assert(Found != Misuse::no_such_norm,
                "shoal: the result of norm must have one or two dimensions fewer than its input");
  static_assert(Found != Misuse::read_only_output,
                "shoal: an output cannot be const, or come from adjoint or broadcast");
  static_assert(Found != Misuse::too_few_dimensions,
                "shoal: an operand has too few dimensions: matrices need two, and vectors one");
  static_assert(Found != Misuse::too_many_dimensions,
                "shoal: an operand may have at most four batch dimensions");
  static_assert(Found != Misuse::too_few_operands,
                "shoal: this call lacks an operand: its inputs come first, and then its output");
  static_assert(Found != Misuse::wrong_functor,
                "shoal: the functor must take an entry of each input, and then either return the "
                "output's or take a reference to that of each of shoal::outputs");
  return {};
}

/// The type of an operand's entries, given the scalar type of the call.
enum class Entries {
  scalar,
  /// The call's scalar type too, but that must be real, and may have 16 bits.
  real_scalar,
  /// The call's scalar type too, which may be complex or have 16 bits.
  factor,
  /// The call's scalar type, or the one that it is widened to.
  product,
  widened,
  real,
  integer,
  boolean,
  any,
};

/// One parameter of an operation: the argument's type, and what the operation does with it.
template <class Argument, Holds Items, Entries Kind, bool Written>
struct Parameter {
  using Operand = Argument;
  static constexpr int item_rank = static_cast<int>(Items);
  static constexpr Entries entries = Kind;
  static constexpr bool written = Written;
};

template <class Argument, Holds Items = Holds::matrices>
using In = Parameter<Argument, Items, Entries::scalar, false>;
template <class Argument, Holds Items = Holds::matrices>
using Out = Parameter<Argument, Items, Entries::scalar, true>;
template <class Argument, Holds Items = Holds::matrices>
using RealsIn = Parameter<Argument, Items, Entries::real_scalar, false>;
template <class Argument, Holds Items = Holds::matrices>
using RealsOut = Parameter<Argument, Items, Entries::real_scalar, true>;
template <class Argument, Holds Items>
using RealOut = Parameter<Argument, Items, Entries::real, true>;
template <class Argument, Holds Items = Holds::scalars>
using IntIn = Parameter<Argument, Items, Entries::integer, false>;
template <class Argument, Holds Items = Holds::scalars>
using IntOut = Parameter<Argument, Items, Entries::integer, true>;

/// For an operation on single entries, which takes operands of any rank.
template <class Argument>
inline constexpr Holds innermost = static_cast<Holds>(smaller(rank_of<Argument>(), 2));

template <class CallScalar, class Scalar>
constexpr Misuse misuse_of_entries(Entries kind) {
  const auto unless = [](bool holds, Misuse misuse) { return holds ? Misuse::none : misuse; };
  switch (kind) {
    case Entries::any:
      return Misuse::none;
    case Entries::integer:
      return unless(std::is_same_v<Scalar, int>, Misuse::not_int);
    case Entries::boolean:
      return unless(std::is_same_v<Scalar, bool>, Misuse::not_bool);
    case Entries::real:
      return unless(std::is_same_v<Scalar, RealOf<CallScalar>>, Misuse::not_real_part);
    case Entries::widened:
      return unless(std::is_same_v<Scalar, Widened<CallScalar>>, Misuse::not_widened);
    case Entries::product:
      return unless(
          std::is_same_v<Scalar, CallScalar> || std::is_same_v<Scalar, Widened<CallScalar>>,
          Misuse::mixed_scalars);
    case Entries::scalar:
      if (!is_known_scalar<Scalar>) return Misuse::unknown_scalar;
      break;
    case Entries::real_scalar:
      if (!is_known_real<Scalar>) return Misuse::unknown_real;
      break;
    case Entries::factor:
      if (!is_known_scalar<Widened<Scalar>>) return Misuse::unknown_factor;
      break;
  }
  if (!std::is_same_v<Scalar, CallScalar>) return Misuse::mixed_scalars;
  return unless(is_enabled_scalar<Scalar>, Misuse::disabled_scalar);
}

template <class Space, class CallScalar, class P>
constexpr Misuse misuse_of_parameter() {
  using Value = typename P::Operand::value_type;
  constexpr int batch_rank = rank_of<typename P::Operand>() - P::item_rank;

  if (!Kokkos::SpaceAccessibility<Space, typename P::Operand::memory_space>::accessible) {
    return Misuse::unreachable;
  }
  constexpr Misuse of_entries = misuse_of_entries<CallScalar, KernelScalar<Value>>(P::entries);
  if (of_entries != Misuse::none) return of_entries;
  if (P::written && std::is_const_v<Value>) return Misuse::read_only_output;
  if (batch_rank < 0) return Misuse::too_few_dimensions;
  return batch_rank > max_batch_rank ? Misuse::too_many_dimensions : Misuse::none;
}

/// The first parameter sets the call's scalar type.
template <class Exec, class First, class... Rest>
constexpr Misuse find_misuse() {
  using Space = decltype(as_launch(std::declval<Exec>()).space);
  if constexpr (!is_enabled_space<Space>) {
    return Misuse::not_a_space;
  } else if constexpr (!(is_operand<typename First::Operand> && ... &&
                         is_operand<typename Rest::Operand>)) {
    return Misuse::not_an_operand;
  } else {
    using Scalar = KernelScalar<typename First::Operand::value_type>;
    for (const Misuse found : {misuse_of_parameter<Space, Scalar, First>(),
                               misuse_of_parameter<Space, Scalar, Rest>()...}) {
      if (found != Misuse::none) return found;
    }
    return Misuse::none;
  }
}

/// For a solve with matrix A, right-hand side B and solution X.
template <class Exec, class A, class B, class X, class... Rest>
constexpr Misuse find_misuse_in_solve() {
  constexpr Holds items = right_hand_side_holds(rank_of<A>(), rank_of<B>());
  return find_misuse<Exec, In<A>, In<B, items>, Out<X, items>, Rest...>();
}

}  // namespace shoal::detail
