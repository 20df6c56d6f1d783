#include <shoal/core/einsum/plan.hpp>

#include <algorithm>
#include <iomanip>
#include <numeric>
#include <sstream>

#include <shoal/core/checks.hpp>
#include <shoal/core/einsum/order.hpp>
#include <shoal/core/error.hpp>

namespace shoal::detail::contraction {
namespace {

/// The order is chosen as if each batch label had this extent. With the true one, a matrix's bits
/// would depend on the batch count.
constexpr Index nominal_batch_extent = 4096;

/// Keeps each product in the workspace aligned for vector loads.
constexpr Index workspace_granule = 64;

/// Far beyond any memory, and low enough that offsets cannot overflow.
constexpr double max_workspace_entries = 0x1p50;

[[noreturn]] void fail(const std::string& cause) {
  throw InvalidArgument(std::string(operation_label) + ": " + cause + ".");
}

void check_output_shape(const Plan& plan) {
  ArrayLayout wanted;
  for (const Label label : plan.expression.output) {
    wanted.dimensions[wanted.rank++].extent = plan.expression.extents[label];
  }
  const std::string given = format_extents(plan.layouts.back());
  if (given == format_extents(wanted)) return;
  fail("the output '" + spell(plan.expression.output) + "' must have the extents " +
       format_extents(wanted) + ", but has " + given);
}

void add_operand(Plan& plan, const std::vector<Label>& order) {
  const ArrayLayout& layout = plan.layouts[plan.tensors.size()];
  Tensor& tensor = plan.tensors.emplace_back(Tensor{order});
  for (int d = 0; d < layout.rank; ++d) {
    const auto [extent, stride] = layout.dimensions[d];
    if (extent != plan.expression.extents[order[d]]) continue;
    tensor.labels |= only(order[d]);
    // An empty View may have no address, so there must be no step away from it.
    if (extent > 1 && !layout.empty()) tensor.strides[order[d]] += stride;
  }
}

LabelSet find_batch_labels(const Expression& expression) {
  const LabelSet ellipsis = only(first_letter) - 1;
  LabelSet everywhere = expression.inputs.size() > 1 ? ~LabelSet{0} : 0;
  for (const std::vector<Label>& input : expression.inputs) everywhere &= set_of(input);
  return set_of(expression.output) & (everywhere | ellipsis);
}

/// Appends a step that writes a new tensor, and returns that tensor's place.
int add_step(Plan& plan, int first, std::optional<int> second, LabelSet kept) {
  const int product = static_cast<int>(plan.tensors.size());
  plan.tensors.push_back({{}, kept});
  plan.steps.push_back({first, second, product});
  return product;
}

/// A label that only one input has is summed before any product.
std::vector<int> sum_private_labels(Plan& plan) {
  std::vector<int> factors;
  for (int input = 0; input < plan.input_count(); ++input) {
    LabelSet needed = plan.tensors[plan.input_count()].labels;
    for (int other = 0; other < plan.input_count(); ++other) {
      if (other != input) needed |= plan.tensors[other].labels;
    }
    const LabelSet labels = plan.tensors[input].labels;
    const bool has_sum = size_of(labels & ~needed, plan.expression.extents) != 1;
    factors.push_back(has_sum || plan.input_count() == 1
                          ? add_step(plan, input, std::nullopt, labels & needed)
                          : input);
  }
  return factors;
}

/// An input with a summed label of extent 0, which makes the output zero whatever the others hold.
std::optional<int> find_empty_sum(const Plan& plan) {
  const LabelSet kept = plan.tensors[plan.input_count()].labels;
  for (int input = 0; input < plan.input_count(); ++input) {
    if (size_of(plan.tensors[input].labels & ~kept, plan.expression.extents) == 0) return input;
  }
  return std::nullopt;
}

void choose_steps(Plan& plan) {
  const int output = plan.input_count();
  if (const std::optional<int> empty = find_empty_sum(plan)) {
    plan.steps.push_back({*empty, std::nullopt, output});
    return;
  }
  std::vector<int> factors = sum_private_labels(plan);
  std::vector<LabelSet> labels(factors.size());
  for (std::size_t input = 0; input < factors.size(); ++input) {
    // Even if it is broadcast over the batch, which a batch of one would not show.
    const LabelSet of_batch = set_of(plan.expression.inputs[input]) & plan.batch_labels;
    labels[input] = plan.tensors[factors[input]].labels | of_batch;
  }
  ForEachLabel weights = plan.expression.extents;
  for (const Label label : plan.expression.output) {
    if (contains(plan.batch_labels, label)) weights[label] = nominal_batch_extent;
  }
  for (const Pair& pair : choose_order(labels, plan.tensors[output].labels, weights)) {
    factors.push_back(add_step(plan, factors[pair.left], factors[pair.right], pair.kept));
  }
  // The last product needs no place in the workspace, since it is the output.
  plan.tensors.pop_back();
  plan.steps.back().product = output;
}

/// The batch comes first, and last the labels that the next step sums, so that they merge into one.
void order_product_labels(Plan& plan, int product, const Step& consumer) {
  Tensor& tensor = plan.tensors[product];
  const LabelSet kept = plan.tensors[consumer.product].labels;
  for (const LabelSet group : {plan.batch_labels, kept, ~kept}) {
    for (const Tensor& operand : std::span(plan.tensors).first(plan.input_count())) {
      for (const Label label : operand.order) {
        const LabelSet to_place = group & tensor.labels & ~set_of(tensor.order);
        if (contains(to_place, label)) tensor.order.push_back(label);
      }
    }
  }
}

std::span<Tensor> products_of(Plan& plan) {
  return std::span(plan.tensors).subspan(plan.layouts.size());
}

double workspace_needed(Plan& plan) {
  double entries = 0;
  for (const Tensor& product : products_of(plan)) {
    entries += size_of(product.labels, plan.slice_extents) + workspace_granule;
  }
  return entries;
}

/// Halves the output's labels, those of the batch first, until the products fit.
void choose_slices(Plan& plan, std::size_t max_workspace_bytes) {
  const auto limit =
      static_cast<double>(max_workspace_bytes) / static_cast<double>(plan.entry_bytes);
  LabelSet helpful = 0;
  for (const Tensor& product : products_of(plan)) helpful |= product.labels;
  for (const LabelSet group : {plan.batch_labels, ~plan.batch_labels}) {
    for (const Label label : plan.expression.output) {
      Index& extent = plan.slice_extents[label];
      while (contains(group & helpful, label) && extent > 1 && workspace_needed(plan) > limit) {
        extent = divide_rounding_up(extent, 2);
      }
    }
  }
}

/// A product that is empty needs no room, but still has strides and loops.
void require_addressable_products(Plan& plan) {
  ForEachLabel extents = plan.slice_extents;
  std::ranges::replace(extents, Index{0}, Index{1});
  double entries = 0;
  for (const Tensor& product : products_of(plan)) entries += size_of(product.labels, extents);
  if (entries > max_workspace_entries) {
    fail("a product on the way would be too large for any memory");
  }
}

void lay_out_workspace(Plan& plan) {
  plan.workspace_offsets.assign(plan.layouts.size(), 0);
  for (Tensor& product : products_of(plan)) {
    Index entries = 1;
    for (auto label = product.order.rbegin(); label != product.order.rend(); ++label) {
      product.strides[*label] = entries;
      entries *= plan.slice_extents[*label];
    }
    plan.workspace_offsets.push_back(plan.workspace_entries);
    plan.workspace_entries += divide_rounding_up(entries, workspace_granule) * workspace_granule;
  }
}

Index slices_along(const Plan& plan, Label label) {
  return divide_rounding_up(plan.expression.extents[label],
                            larger<Index>(plan.slice_extents[label], 1));
}

}  // namespace

Plan::Plan(std::string_view text, std::span<const ArrayLayout> operands,
           std::size_t bytes_per_entry, std::size_t max_workspace_bytes)
    : subscripts(text),
      layouts(operands.begin(), operands.end()),
      entry_bytes(bytes_per_entry),
      expression(parse(text, operands.first(operands.size() - 1))),
      batch_labels(find_batch_labels(expression)),
      slice_extents(expression.extents) {
  check_output_shape(*this);
  for (const std::vector<Label>& input : expression.inputs) add_operand(*this, input);
  add_operand(*this, expression.output);

  choose_steps(*this);
  for (const Step& step : steps) {
    if (step.first > input_count()) order_product_labels(*this, step.first, step);
    if (step.second && *step.second > input_count())
      order_product_labels(*this, *step.second, step);
  }
  choose_slices(*this, max_workspace_bytes);
  require_addressable_products(*this);
  for (const Label label : expression.output) slice_count *= slices_along(*this, label);
  lay_out_workspace(*this);
  for (Step& step : steps) {
    step.lowered = lower_for(step, slice_extents);
    step.multiply_adds =
        size_of(tensors[step.first].labels | tensors[step.second.value_or(step.first)].labels,
                expression.extents);
  }
}

Index Slice::offset_in(const Tensor& operand) const {
  return std::inner_product(first.begin(), first.end(), operand.strides.begin(), Index{0});
}

Slice Plan::slice(Index number) const {
  Slice part{{}, slice_extents};
  for (const Label label : expression.output) {
    const Index slices = slices_along(*this, label);
    part.first[label] = number % slices * slice_extents[label];
    part.extents[label] =
        smaller(slice_extents[label], expression.extents[label] - part.first[label]);
    number /= slices;
  }
  return part;
}

Lowered Plan::lower_for(const Step& step, const ForEachLabel& extents) const {
  return lower(tensors[step.first], step.second ? &tensors[*step.second] : nullptr,
               tensors[step.product], batch_labels, extents);
}

std::string Plan::describe() const {
  std::ostringstream text;
  text << std::fixed << std::setprecision(0);
  for (const Step& step : steps) {
    text << to_string(step.lowered.method) << ' ' << spell(tensors[step.first].order);
    if (step.second) text << ',' << spell(tensors[*step.second].order);
    text << "->" << spell(tensors[step.product].order) << ": " << step.multiply_adds
         << (step.second ? " multiply-adds\n" : " entries\n");
  }
  if (workspace_entries > 0) {
    text << "workspace: " << workspace_entries * entry_bytes << " bytes";
    if (slice_count > 1) text << ", for each of " << slice_count << " slices";
    text << '\n';
  }
  return text.str();
}

}  // namespace shoal::detail::contraction
