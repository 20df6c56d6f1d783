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

  /// Of one matrix, from a call on them all.
  [[nodiscard]] std::span<const std::byte> first_result(Index matrix) const {
    const std::size_t bytes = shape_.kind.item_bytes(shape_.kind.input_count());
    return std::span(first_results_).subspan(matrix * bytes, bytes);
  }

  [[nodiscard]] double bytes_per_matrix() const { return shape_.kind.bytes_per_matrix(); }

 private:
  void call(Index count) const;

  detail::Device& device_;
  const void* operation_;
  detail::RequestShape shape_;
  std::vector<detail::Memory> operands_;
  std::vector<std::byte> first_results_;
};

}  // namespace shoal::command
