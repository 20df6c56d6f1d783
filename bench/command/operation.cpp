#include "command/operation.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "command/einsum.hpp"
#include "command/failure.hpp"
#include "command/operations/all.hpp"
#include "command/text.hpp"

namespace shoal::command {
namespace {

template <class Definition, std::size_t... Places>
constexpr Operation make_operation(std::index_sequence<Places...> /*places*/) {
  return {Definition::name,
          Definition::summary,
          Definition::parameters,
          Definition::accepted,
          [](Residual& residual, Flags flags, std::span<const Matrix> matrices) {
            Definition::check(residual, flags, matrices[Places]...);
          },
          is_real_only<Definition>};
}

template <class... Definitions>
constexpr auto make_operations(DefinitionList<Definitions...> /*list*/) {
  return std::array{
      make_operation<Definitions>(std::make_index_sequence<Definitions::parameters.size()>())...,
      einsum_operation};
}

constexpr auto operations = make_operations(AllDefinitions());

template <class Range>
std::vector<std::string_view> names_of(const Range& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

std::string synopsis(const Operation& operation) {
  std::string text = concat(operation.name, operation.takes_subscripts ? " --spec S " : " ",
                            join(names_of(operation.inputs()), " "));
  for (const FlagSpelling& flag : flag_spellings) {
    if (!(operation.accepted.*flag.field)) continue;
    text += concat(" [", flag.name, flag.value == nullptr ? "]" : " TOL]");
  }
  return text;
}

}  // namespace

std::size_t Operation::input_count() const {
  return std::ranges::count(parameters, false, &Parameter::is_result);
}

std::span<const Parameter> Operation::results() const {
  const std::span<const Parameter> rest = parameters.subspan(input_count());
  return rest.first(std::ranges::count(rest, false, &Parameter::is_scratch));
}

const Operation& find_operation(std::string_view name) {
  for (const Operation& operation : operations) {
    if (operation.name == name) return operation;
  }
  throw Failure(
      concat("there is no operation '", name, "'. Choose from ", join(names_of(operations))));
}

void check_usage(const Operation& operation, std::size_t input_count, Flags flags,
                 bool has_subscripts) {
  const std::string usage = concat(". Usage: shoal run ", synopsis(operation), " --out DIR");
  if (has_subscripts != operation.takes_subscripts) {
    throw Failure(concat(has_subscripts ? "--spec does not apply to " : "--spec is required by ",
                         operation.name, usage));
  }
  if (!operation.takes_subscripts && input_count != operation.input_count()) {
    const auto wanted = static_cast<Index>(operation.input_count());
    throw Failure(concat(operation.name, " takes ", format_count(wanted, "input", "inputs"),
                         ", not ", input_count, usage));
  }
  for (const FlagSpelling& flag : flag_spellings) {
    if (flags.*flag.field && !(operation.accepted.*flag.field)) {
      throw Failure(concat(flag.name, " does not apply to ", operation.name, usage));
    }
  }
  if (std::ranges::count(std::array{flags.relu, flags.gelu, flags.sigmoid}, true) > 1) {
    throw Failure(concat("give at most one of --relu, --gelu and --sigmoid", usage));
  }
}

std::string describe_operations() {
  std::string text;
  for (const Operation& operation : operations) {
    text += concat("  ", synopsis(operation), "\n      ", operation.summary, ". Writes ",
                   join(names_of(operation.results()), ".npy, "), ".npy\n");
  }
  return text;
}

}  // namespace shoal::command
