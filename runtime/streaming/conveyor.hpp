// The streamer without its C++ types or Kokkos.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include <shoal/core/any_array.hpp>
#include <shoal/runtime/device.hpp>
#include <shoal/runtime/streaming/options.hpp>

namespace shoal::detail {

inline constexpr const char* streamer_label = "shoal::Streamer";

class Conveyor {
 public:
  /// Queues the work for one chunk, whose operands are where the device can reach them.
  using Call = std::function<void(std::span<const AnyArray>)>;

  Conveyor(std::shared_ptr<Device> device, StreamOptions options);

  /// The operands are on the host, and the inputs come first.
  StreamReport run(std::span<const AnyArray> operands, std::size_t input_count, const Call& call);

 private:
  class Run;

  void reserve(std::size_t device_bytes, std::size_t pinned_bytes);

  std::shared_ptr<Device> device_;
  StreamOptions options_;
  /// Kept from run to run, since pinning memory takes longer than copying it.
  Memory on_device_;
  Memory pinned_;
  std::size_t device_capacity_ = 0;
  std::size_t pinned_capacity_ = 0;
};

}  // namespace shoal::detail
