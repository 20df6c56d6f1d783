// The types of entries in a .npy file, and their conversion to a working type.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "command/scalar.hpp"

namespace shoal::command::npy {

struct Dtype {
  /// Reads one number in the host's byte order.
  using Load = double (*)(const std::byte*);

  Load load = nullptr;
  std::size_t number_size = 0;          ///< A complex entry is two numbers.
  Scalar working_scalar = Scalar::f64;  ///< What it becomes, before promotion with other inputs.
  bool swapped = false;                 ///< In the other byte order than the host's.

  [[nodiscard]] std::size_t size() const {
    return number_size * (is_complex(working_scalar) ? 2 : 1);
  }
};

/// Reads NumPy's name for a type, such as "<f8". Throws Failure for one that Shoal cannot use.
Dtype parse_dtype(std::string_view descr);

/// Writes the stored entries to `target` as `scalar`, which must be able to hold them.
void convert(const Dtype& dtype, std::span<const std::byte> stored, Scalar scalar,
             std::byte* target);

}  // namespace shoal::command::npy
