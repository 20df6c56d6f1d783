#include <shoal/runtime/batcher/kind.hpp>

#include <algorithm>
#include <string>

#include <shoal/core/checks.hpp>

namespace shoal::detail {
namespace {

class Matcher {
 public:
  Matcher(const OperationType& type, std::span<const RequestInput> inputs, RequestShape& shape)
      : signature_(*type.signature), inputs_(inputs), kind_(shape.kind), count_(shape.count) {
    kind_.type = &type;
  }

  void read_input(int operand) {
    const RequestInput& input = inputs_[operand];
    const ArrayLayout& layout = input.array.layout;
    for (int d = 0; d < layout.rank; ++d) {
      if (layout.dimensions[d].extent < 0) fail(operand, "has a negative extent");
    }
    if (input.array.data == nullptr && !layout.empty()) fail(operand, "has a null pointer");

    const int rank = kind_.type->item_ranks[operand];
    for (int place = 0; place < rank; ++place) {
      const Index extent = layout.from_last(rank - 1 - place).extent;
      kind_.items[operand].extents[place] = extent;
      if (extent != extent_of(operand, place)) fail(operand, "has the wrong shape");
    }
    if (input.resident != nullptr) kind_.resident_ids[operand] = (*input.resident)->id;

    const Index count = layout.from_last(rank).extent;
    if (count == 1) return;
    if (input.resident != nullptr) fail(operand, "is resident, so it cannot be a batch");
    if (count_ != 1 && count_ != count) fail(operand, "has another batch count than the others");
    count_ = count;
  }

  void derive_result(int operand) {
    for (int place = 0; place < kind_.type->item_ranks[operand]; ++place) {
      kind_.items[operand].extents[place] = extent_of(operand, place);
    }
  }

 private:
  [[nodiscard]] Index extent_of(int operand, int place) const {
    const Signature::Axis& axis = signature_.operands[operand].axes[place];
    switch (axis.source) {
      case Signature::Axis::Source::number:
        return axis.number;
      case Signature::Axis::Source::minimum:
        return std::ranges::min(kind_.items[0].extents);
      default:
        return kind_.items[axis.operand].extents[axis.place];
    }
  }

  [[noreturn]] void fail(int operand, const char* cause) const {
    std::string message = std::string(batcher_label) + ": input " + std::to_string(operand + 1);
    message.append(" of ").append(signature_.name).append(" ").append(cause);
    message.append(". It takes ").append(signature_.text).append(", and was given ");
    for (const RequestInput& input : inputs_) {
      message += format_extents(input.array.layout) + (&input == &inputs_.back() ? "." : ", ");
    }
    throw InvalidArgument(message);
  }

  const Signature& signature_;
  std::span<const RequestInput> inputs_;
  Kind& kind_;
  Index& count_;
};

}  // namespace

std::size_t Kind::hash() const {
  std::size_t sum = std::hash<const void*>()(type);
  const auto mix = [&](std::uint64_t value) { sum = sum * 1'000'003 + value; };
  for (int input = 0; input < input_count(); ++input) {
    mix(items[input].extents[0]);
    mix(items[input].extents[1]);
    mix(resident_ids[input]);
  }
  return sum;
}

double Kind::bytes_per_matrix() const {
  double bytes = 0;
  for (int operand = 0; operand < operand_count(); ++operand) {
    if (resident_ids[operand] != 0) continue;
    const auto [rows, cols] = items[operand].extents;
    bytes += static_cast<double>(type->entry_bytes[operand]) * static_cast<double>(rows) *
             static_cast<double>(cols);
  }
  return bytes;
}

RequestShape match_inputs(const OperationType& type, std::span<const RequestInput> inputs) {
  RequestShape shape;
  Matcher matcher(type, inputs, shape);
  int operand = 0;
  for (; operand < type.signature->input_count; ++operand) matcher.read_input(operand);
  for (; operand < type.signature->operand_count; ++operand) matcher.derive_result(operand);
  return shape;
}

}  // namespace shoal::detail
