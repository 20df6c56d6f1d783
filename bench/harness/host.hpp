#pragma once

#include <cstddef>
#include <string>

#include <shoal/core/kernel.hpp>

#include "harness/contender.hpp"

namespace shoal::bench {

/// The CPU's side of a Device.
class Host {
 public:
  static constexpr Backend backend = Backend::openmp;

  /// Gives the peers' OpenMP loops as many threads as Shoal has.
  explicit Host(int threads);

  [[nodiscard]] std::string description() const;
  static std::string bus_address() { return {}; }
  static void* stream() { return nullptr; }

  void copy(void* to, const void* from, std::size_t bytes) const;
  void fill_bytes(void* to, unsigned char value, std::size_t bytes) const;
  static void launch_empty_kernel() {}
  [[nodiscard]] double multiply_in_registers(bool single_precision) const;
  static double time(const TimedCall& call);

 private:
  int threads_;
};

}  // namespace shoal::bench
