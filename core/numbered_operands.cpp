#include <shoal/core/numbered_operands.hpp>

namespace shoal::detail {
namespace {

std::string name_of(std::size_t place, std::size_t input_count, std::size_t count) {
  if (place < input_count) return "input " + std::to_string(place + 1);
  return count == input_count + 1 ? "result" : "result " + std::to_string(place + 1 - input_count);
}

}  // namespace

NumberedOperands::NumberedOperands(const char* label, std::span<const AnyArray> arrays,
                                   std::size_t input_count, bool in_place)
    : label_(label), operands_(arrays.size()), addresses_(arrays.size()) {
  for (std::size_t place = 0; place < arrays.size(); ++place) {
    const AnyArray& array = arrays[place];
    auto& [name, operand] = operands_[place];
    name = name_of(place, input_count, arrays.size());
    operand = {.name = name.c_str(),
               .footprint = footprint_of(array),
               .holds = Holds::scalars,
               .written = place >= input_count,
               .may_replace = nullptr,
               .replaces_any_input = in_place};
    addresses_[place] = &operand;
  }
}

}  // namespace shoal::detail
