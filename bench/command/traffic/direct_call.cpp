#include "command/traffic/direct_call.hpp"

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
  first_results_.resize(shape_.count * kind.item_bytes(kind.input_count()));
  device.copy(Lane::compute, first_results_.data(), operands_[kind.input_count()].get(),
              first_results_.size());
  device.fence(Lane::compute);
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
