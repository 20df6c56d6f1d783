// A client's inputs on the device, and the call on them that needs no batcher.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <shoal/runtime/batcher/kind.hpp>

namespace shoal::command {

class DirectCall {
 public:
  /// The inputs are on the host, in the row layout. `operation` must outlive it.
  DirectCall(detail::Device& device, const detail::OperationType& type, const void* operation,
             std::span<const detail::RequestInput> inputs);

  /// On the first matrix, with a fence.
  void call_on_one() const { call(1); }

  /// Whether these entries start with one result of this matrix, from a call on them all.
  [[nodiscard]] bool has_bits_of_result(const void* entries, int result, Index matrix) const;

  [[nodiscard]] double bytes_per_matrix() const { return shape_.kind.bytes_per_matrix(); }

 private:
  void call(Index count) const;

  detail::Device& device_;
  const void* operation_;
  detail::RequestShape shape_;
  std::vector<detail::Memory> operands_;
  std::vector<std::vector<std::byte>> results_;
};

}  // namespace shoal::command
