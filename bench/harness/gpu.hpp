#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <string>

#include <shoal/core/kernel.hpp>

#include "harness/contender.hpp"

namespace shoal::bench {

/// Throws unless the status is cudaSuccess.
void check(cudaError_t status, const char* action);

/// A CUDA GPU's side of a Device.
class Gpu {
 public:
  static constexpr Backend backend = Backend::cuda;

  explicit Gpu(cudaStream_t stream);

  static std::string description();
  static std::string bus_address();
  [[nodiscard]] void* stream() const { return stream_; }

  /// Either end may be in host memory.
  void copy(void* to, const void* from, std::size_t bytes) const;
  void fill_bytes(void* to, unsigned char value, std::size_t bytes) const;
  void launch_empty_kernel() const;
  [[nodiscard]] double multiply_in_registers(bool single_precision) const;
  [[nodiscard]] double time(const TimedCall& call) const;

 private:
  using Event = std::shared_ptr<std::remove_pointer_t<cudaEvent_t>>;
  static Event make_event();

  cudaStream_t stream_;
  Event start_;
  Event stop_;
};

}  // namespace shoal::bench
