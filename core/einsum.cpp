#include <shoal/core/einsum.hpp>

#include <algorithm>

#include <shoal/core/einsum/plan.hpp>
#include <shoal/core/numbered_operands.hpp>
#include <shoal/core/workspace_limit.hpp>

namespace shoal::detail {
namespace {

std::vector<ArrayLayout> layouts_of(std::span<const AnyArray> arrays) {
  std::vector<ArrayLayout> layouts;
  layouts.reserve(arrays.size());
  for (const AnyArray& array : arrays) layouts.push_back(array.layout);
  return layouts;
}

bool have_equal(Index Dimension::*property, const ArrayLayout& a, const ArrayLayout& b) {
  for (int d = 0; d < a.rank; ++d) {
    if (a.dimensions[d].*property != b.dimensions[d].*property) return false;
  }
  return a.rank == b.rank;
}

/// Whether the operands are laid out as planned, and pass every check. It names none of them, which
/// would cost a short call several percent.
bool fit_as_they_are(const contraction::Plan& plan, std::span<const AnyArray> operands) {
  const AnyArray& output = operands.back();
  if (operands.size() != plan.layouts.size() || output.entry_bytes != plan.entry_bytes)
    return false;
  for (std::size_t k = 0; k < operands.size(); ++k) {
    const ArrayLayout& layout = operands[k].layout;
    if (!have_equal(&Dimension::extent, layout, plan.layouts[k]) ||
        !have_equal(&Dimension::stride, layout, plan.layouts[k]))
      return false;
    if (operands[k].data == nullptr && !layout.empty()) return false;
  }
  return !provably_overlaps_itself(output.layout) &&
         std::none_of(operands.begin(), operands.end() - 1, [&](const AnyArray& input) {
           return provably_overlap(footprint_of(output), footprint_of(input));
         });
}

}  // namespace

SharedPlan make_einsum_plan(std::string_view subscripts, std::span<const AnyArray> operands) {
  const NumberedOperands numbered(contraction::operation_label, operands, operands.size() - 1);
  numbered.checks().require_valid_layouts();
  return std::make_shared<contraction::Plan>(subscripts, layouts_of(operands),
                                             operands.back().entry_bytes, max_workspace_bytes);
}

SharedPlan adapt_einsum_plan(const SharedPlan& plan, std::span<const AnyArray> operands) {
  if (fit_as_they_are(*plan, operands)) return plan;
  const NumberedOperands numbered(contraction::operation_label, operands, operands.size() - 1);
  const Checks checks = numbered.checks();
  if (operands.size() != plan->layouts.size()) {
    checks.fail("the plan was made for " + std::to_string(plan->layouts.size()) + " operands");
  }
  for (std::size_t k = 0; k < operands.size(); ++k) {
    if (!have_equal(&Dimension::extent, operands[k].layout, plan->layouts[k])) {
      checks.fail(std::string("the plan was made for ") + checks.operands[k]->name +
                  " with the extents " + format_extents(plan->layouts[k]));
    }
  }
  checks.require_addressable();
  checks.require_separate_outputs();
  return make_einsum_plan(plan->subscripts, operands);
}

std::string describe_einsum_plan(const SharedPlan& plan) { return plan->describe(); }

std::vector<Index> einsum_output_extents(std::string_view subscripts,
                                         std::span<const AnyArray> inputs) {
  const contraction::Expression expression = contraction::parse(subscripts, layouts_of(inputs));
  std::vector<Index> extents;
  extents.reserve(expression.output.size());
  for (const contraction::Label label : expression.output) {
    extents.push_back(expression.extents[label]);
  }
  return extents;
}

}  // namespace shoal::detail
