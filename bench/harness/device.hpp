// The hardware under test, behind an interface that keeps Kokkos out of the rest of the harness.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include <shoal/core/fill_random.hpp>
#include <shoal/core/kernel.hpp>

#include "harness/contender.hpp"

namespace shoal::bench {

/// Work is queued in order, on the default instance of the backend's execution space.
class Device {
 public:
  virtual ~Device() = default;

  [[nodiscard]] virtual Backend backend() const = 0;
  [[nodiscard]] virtual std::string description() const = 0;
  /// A GPU's address on the PCI bus. Empty on the host.
  [[nodiscard]] virtual std::string bus_address() const = 0;
  /// The cudaStream_t that peers must queue on. Null on the host.
  [[nodiscard]] virtual void* stream() const = 0;

  /// Memory that lasts as long as the device, or until the same slot is asked for more. Cells reuse
  /// it because mapping fresh pages takes longer than most of what is timed.
  virtual void* buffer(std::size_t slot, std::size_t bytes) = 0;

  /// The same in the host's memory, pinned if the device is a GPU.
  virtual void* host_buffer(std::size_t bytes) = 0;

  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void fill_bytes(void* to, unsigned char value, std::size_t bytes) = 0;
  virtual void fill_random(const Operand& operand, Type type, const FillRandomOptions& options) = 0;
  /// Mirrors each lower triangle, and makes the diagonal real.
  virtual void make_hermitian(const Operand& operand, Type type) = 0;

  /// Brings `samples` matrices to the host, row-major and one after another. They are evenly spread
  /// and include the first and the last.
  virtual void fetch_samples(const Operand& operand, Index samples, std::vector<std::byte>& to) = 0;

  /// The host has no kernels, and does nothing.
  virtual void launch_empty_kernel() = 0;

  /// Keeps every core busy with multiply-adds in registers for about a millisecond, in the type's
  /// precision. Returns the flops.
  virtual double multiply_in_registers(Type type) = 0;

  virtual void fence() = 0;

  /// The seconds that the call's work takes on an idle device.
  virtual double time(const TimedCall& call) = 0;
};

std::unique_ptr<Device> make_device(Backend backend);

}  // namespace shoal::bench
