// What the requests of one launch have in common, without its C++ types.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include <shoal/core/any_array.hpp>
#include <shoal/runtime/device.hpp>
#include <shoal/runtime/signature.hpp>

namespace shoal::detail {

inline constexpr const char* batcher_label = "shoal::Batcher";

template <class T>
using PerOperand = std::array<T, Signature::max_operands>;

/// The extents of one matrix, vector or scalar, with ones for those that it lacks.
struct ItemShape {
  std::array<Index, 2> extents{1, 1};
  bool operator==(const ItemShape&) const = default;
};

/// An operand of a launch: items one after another, each by rows.
struct PackedOperand {
  std::byte* data;
  Index count;
  ItemShape item;
};

/// One operation with given scalar types, on one execution space. Its address is its identity.
struct OperationType {
  const Signature* signature;
  std::string_view scalar;
  PerOperand<int> item_ranks;
  PerOperand<std::size_t> entry_bytes;

  std::shared_ptr<const void> (*clone)(const void* operation);
  bool (*equal)(const void* operation, const void* other);
  void (*call)(const void* operation, const void* space, const PackedOperand* operands);
};

/// An operand that stays on the device.
struct ResidentOperand {
  /// Never used again, as an address could be.
  std::uint64_t id;
  std::uint64_t batcher_id;
  AnyArray array;
  /// Null once the batcher has shut down.
  Memory memory;
};

/// One argument of `submit`.
struct RequestInput {
  AnyArray array;
  /// Null for an operand that travels with the request.
  const std::shared_ptr<ResidentOperand>* resident = nullptr;
};

struct Kind {
  const OperationType* type = nullptr;
  PerOperand<ItemShape> items{};
  /// Zero for those that travel.
  PerOperand<std::uint64_t> resident_ids{};

  bool operator==(const Kind&) const = default;
  [[nodiscard]] std::size_t hash() const;

  [[nodiscard]] int input_count() const { return type->signature->input_count; }
  [[nodiscard]] int operand_count() const { return type->signature->operand_count; }

  /// What one member of the batch carries of this operand, which is nothing if that is resident.
  [[nodiscard]] std::size_t item_bytes(int operand) const {
    if (resident_ids[operand] != 0) return 0;
    return type->entry_bytes[operand] * items[operand].extents[0] * items[operand].extents[1];
  }
  /// The same for all operands, in a type that no shape can overflow.
  [[nodiscard]] double bytes_per_matrix() const;
};

struct RequestShape {
  Kind kind;
  Index count = 1;
};

/// Holds the inputs against the signature, and works out the results. Throws InvalidArgument.
RequestShape match_inputs(const OperationType& type, std::span<const RequestInput> inputs);

}  // namespace shoal::detail
