#include "command/traffic/direct_call.hpp"

#include <cstring>

namespace shoal::command {

using detail::Lane;

DirectCall::DirectCall(detail::Device& device, const detail::OperationType& type,
                       const void* operation, std::span<const detail::RequestInput> inputs)
    : device_(device), operation_(operation), shape_(detail::match_inputs(type, inputs)) {
  const detail::Kind& kind = shape_.kind;
  for (int operand = 0; operand < kind.operand_count(); ++operand) {
    const std::size_t bytes = shape_.count * kind.item_bytes(operand);
    operands_.push_back(device.allocate(bytes, "shoal::command::operand"));
    if (operand >= kind.input_count()) continue;
    device.copy(Lane::compute, operands_.back().get(), inputs[operand].array.data, bytes);
  }
  call(shape_.count);
  for (int operand = kind.input_count(); operand < kind.operand_count(); ++operand) {
    std::vector<std::byte>& result = results_.emplace_back(shape_.count * kind.item_bytes(operand));
    device.copy(Lane::compute, result.data(), operands_[operand].get(), result.size());
  }
  device.fence(Lane::compute);
}

bool DirectCall::has_bits_of_result(const void* entries, int result, Index matrix) const {
  const std::size_t bytes = shape_.kind.item_bytes(shape_.kind.input_count() + result);
  return std::memcmp(entries, results_[result].data() + matrix * bytes, bytes) == 0;
}

void DirectCall::call(Index count) const {
  detail::PerOperand<detail::PackedOperand> packed{};
  for (std::size_t operand = 0; operand < operands_.size(); ++operand) {
    packed[operand] = {operands_[operand].get(), count, shape_.kind.items[operand]};
  }
  shape_.kind.type->call(operation_, device_.space(), packed.data());
  device_.fence(Lane::compute);
}

}  // namespace shoal::command
