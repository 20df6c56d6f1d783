// Your own function of single entries, over whole Views in one kernel. Include this as
// <shoal/map.hpp>.
#pragma once

#include <array>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include <shoal/algorithms/portable/map.hpp>
#include <shoal/core/kokkos/adaptors.hpp>
#include <shoal/core/kokkos/misuse.hpp>
#include <shoal/core/kokkos/operand_lists.hpp>
#include <shoal/core/kokkos/runtime.hpp>

namespace shoal {
namespace detail::mapping {

template <class Operand, bool Written>
using ParameterFor = Parameter<Operand, innermost<Operand>, Entries::any, Written>;

template <class Operand>
using EntryOf = Seen<typename Operand::value_type>;

template <class... Inputs>
struct Signature {
  template <class Functor, bool Returns, class First, class... Others>
  static constexpr bool fits() {
    if constexpr (Returns) {
      return std::is_invocable_r_v<EntryOf<First>, const Functor&, const EntryOf<Inputs>&...>;
    } else {
      return std::is_invocable_v<const Functor&, const EntryOf<Inputs>&..., EntryOf<First>&,
                                 EntryOf<Others>&...>;
    }
  }
};

template <bool Returns, class Exec, class Functor, class... Results, class... Inputs>
Kernel map_to(const Exec& exec, const Functor& functor, const Outputs<Results...>& results,
              const Inputs&... inputs) {
  constexpr Misuse misuse =
      find_misuse<Exec, ParameterFor<Inputs, false>..., ParameterFor<Results, true>...>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else if constexpr (!Signature<Inputs...>::template fits<Functor, Returns, Results...>()) {
    return reject<Misuse::wrong_functor>();
  } else {
    const auto all_arrays = [&](const Results&... each) {
      return std::array{without_type(array_of(inputs))..., without_type(array_of(each))...};
    };
    const auto arrays = std::apply(all_arrays, results.operands);
    const auto nest = make_map_loops(arrays, sizeof...(Inputs));
    require_kokkos(map_label);
    if (nest.count() == 0) return {};

    using Body = Application<Functor, sizeof...(Inputs), Returns,
                             std::index_sequence_for<Inputs..., Results...>,
                             typename Inputs::value_type..., typename Results::value_type...>;
    const ProfilingRegion region(map_label);
    return mapping::run(detail::as_launch(exec), Body(functor, arrays), nest);
  }
}

template <class Operand>
inline constexpr bool is_list_of_outputs = false;
template <class... Operands>
inline constexpr bool is_list_of_outputs<Outputs<Operands...>> = sizeof...(Operands) > 0;

template <class Exec, class Functor, class Arguments, std::size_t... Inputs>
Kernel split_and_map(const Exec& exec, const Functor& functor, const Arguments& arguments,
                     std::index_sequence<Inputs...> /*inputs*/) {
  const auto& last = std::get<sizeof...(Inputs)>(arguments);
  if constexpr (is_list_of_outputs<std::decay_t<decltype(last)>>) {
    return map_to</*Returns=*/false>(exec, functor, last, std::get<Inputs>(arguments)...);
  } else {
    return map_to</*Returns=*/true>(exec, functor, shoal::outputs(last),
                                    std::get<Inputs>(arguments)...);
  }
}

}  // namespace detail::mapping

/// `map(exec, f, x, y, z)` sets z = f(x, y) entry by entry, and `map(exec, f, x, outputs(y, z))`
/// calls f(x, y, z) with references to the last two. The inputs broadcast to the outputs' shape.
/// Operands may hold different types. The functor sees 16-bit numbers as float.
template <class Exec, class Functor, class... Operands>
Kernel map(const Exec& exec, const Functor& functor, const Operands&... operands) {
  if constexpr (sizeof...(Operands) == 0) {
    return detail::reject<detail::Misuse::too_few_operands>();
  } else {
    return detail::mapping::split_and_map(exec, functor, std::tie(operands...),
                                          std::make_index_sequence<sizeof...(Operands) - 1>());
  }
}

}  // namespace shoal
