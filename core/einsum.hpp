#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <shoal/core/any_array.hpp>

namespace shoal::detail {

namespace contraction {
struct Plan;
}
using SharedPlan = std::shared_ptr<const contraction::Plan>;

/// The last operand is the output.
SharedPlan make_einsum_plan(std::string_view subscripts, std::span<const AnyArray> operands);

/// Checks the operands' memory and extents. Returns the plan, or a new one if only their strides or
/// their scalar type differ from those that it was made for.
SharedPlan adapt_einsum_plan(const SharedPlan& plan, std::span<const AnyArray> operands);

std::string describe_einsum_plan(const SharedPlan& plan);

std::vector<Index> einsum_output_extents(std::string_view subscripts,
                                         std::span<const AnyArray> inputs);

}  // namespace shoal::detail
