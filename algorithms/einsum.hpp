#pragma once

#include <array>
#include <ostream>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <shoal/algorithms/run.hpp>
#include <shoal/core/einsum.hpp>

namespace shoal {
namespace detail {

/// The operands must have passed adapt_einsum_plan, which gave this plan.
template <class T, class Space>
Kernel run_einsum(const Launch<Space>& launch, const contraction::Plan& plan,
                  std::span<const AnyArray> operands);

template <class Exec, class... Operands, std::size_t... Places>
constexpr Misuse find_misuse_in_einsum(std::index_sequence<Places...> /*places*/) {
  if constexpr (sizeof...(Operands) < 2) {
    return Misuse::too_few_operands;
  } else {
    return find_misuse<Exec, Parameter<Operands, innermost<Operands>, Entries::scalar,
                                       Places + 1 == sizeof...(Operands)>...>();
  }
}

/// For the functions that look at shapes alone, and so have no execution space.
template <std::size_t LeastCount, class... Operands>
auto arrays_to_measure(const Operands&... operands) {
  constexpr Misuse misuse = sizeof...(Operands) < LeastCount ? Misuse::too_few_operands
                            : !(is_operand<Operands> && ...) ? Misuse::not_an_operand
                            : ((rank_of<Operands>() > max_rank) || ...)
                                ? Misuse::too_many_dimensions
                                : Misuse::none;
  if constexpr (misuse != Misuse::none) {
    reject<misuse>();
    return std::span<const AnyArray>();
  } else {
    return std::array{without_type(array_of(operands))...};
  }
}

}  // namespace detail

/// The order and the method of an einsum's steps, for operands of given extents. It refers to no
/// memory, is cheap to copy, and may be used by several threads at once.
class EinsumPlan {
 public:
  /// Takes the inputs, and then the output.
  template <class... Operands>
  explicit EinsumPlan(std::string_view subscripts, const Operands&... operands)
      : steps_(detail::make_einsum_plan(subscripts, detail::arrays_to_measure<2>(operands...))) {}

  // With no moves, a plan is never left empty.
  EinsumPlan(const EinsumPlan&) = default;
  EinsumPlan& operator=(const EinsumPlan&) = default;

  /// A line for each step. It is for people to read, and may change between releases.
  friend std::ostream& operator<<(std::ostream& out, const EinsumPlan& plan) {
    return out << detail::describe_einsum_plan(plan.steps_);
  }

 private:
  template <class Exec, class... Operands>
  friend Kernel einsum(const Exec& exec, const EinsumPlan& plan, const Operands&... operands);

  detail::SharedPlan steps_;
};

/// The sum of products that the plan describes. The inputs come first, and then the output.
/// Returns the kernel of the step with the most arithmetic.
template <class Exec, class... Operands>
Kernel einsum(const Exec& exec, const EinsumPlan& plan, const Operands&... operands) {
  using namespace detail;
  constexpr Misuse misuse =
      find_misuse_in_einsum<Exec, Operands...>(std::index_sequence_for<Operands...>());
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    using T = KernelScalar<typename std::tuple_element_t<0, std::tuple<Operands...>>::value_type>;
    const std::array arrays{without_type(array_of(operands))...};
    return run_einsum<T>(detail::as_launch(exec), *adapt_einsum_plan(plan.steps_, arrays), arrays);
  }
}

/// The same, with NumPy's subscripts, which it plans anew.
template <class Exec, class... Operands>
Kernel einsum(const Exec& exec, std::string_view subscripts, const Operands&... operands) {
  using namespace detail;
  constexpr Misuse misuse =
      find_misuse_in_einsum<Exec, Operands...>(std::index_sequence_for<Operands...>());
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return shoal::einsum(exec, EinsumPlan(subscripts, operands...), operands...);
  }
}

/// The extents that the output must have.
template <class... Inputs>
std::vector<Index> einsum_extents(std::string_view subscripts, const Inputs&... inputs) {
  return detail::einsum_output_extents(subscripts, detail::arrays_to_measure<1>(inputs...));
}

}  // namespace shoal
