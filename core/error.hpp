#pragma once

#include <stdexcept>
#include <string>

#include <shoal/core/portability.hpp>

namespace shoal {

/// The base of Shoal's exceptions.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Wrong shapes, overlapping operands or a bad option. Nothing has been written.
class InvalidArgument : public Error {
 public:
  using Error::Error;
};

/// The device's runtime refused a launch or an allocation.
class DeviceError : public Error {
 public:
  using Error::Error;
};

/// Thrown by throw_if_flagged, for the first matrix whose `info` is not zero.
class FlaggedMatrix : public Error {
 public:
  FlaggedMatrix(const std::string& message, Index index, int info)
      : Error(message), index_(index), info_(info) {}

  /// The matrix's place in the batch, counted with the last batch dimension fastest.
  [[nodiscard]] Index index() const { return index_; }
  [[nodiscard]] int info() const { return info_; }

 private:
  Index index_;
  int info_;
};

}  // namespace shoal
