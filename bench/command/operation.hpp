// The definitions in operations/, as values that can be looked up by name.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "command/flags.hpp"
#include "command/parameter.hpp"

namespace shoal::command {

class Matrix;
class Residual;

struct Operation {
  std::string_view name;
  std::string_view summary;
  std::span<const Parameter> parameters;
  Flags accepted;
  void (*check)(Residual&, Flags, std::span<const Matrix>);
  bool real_only = false;
  /// Its one input then stands for any number of them.
  bool takes_subscripts = false;

  [[nodiscard]] std::size_t input_count() const;
  [[nodiscard]] std::span<const Parameter> inputs() const {
    return parameters.first(input_count());
  }
  /// Those that are written to files.
  [[nodiscard]] std::span<const Parameter> results() const;
};

/// Throws Failure if there is none of this name.
const Operation& find_operation(std::string_view name);

/// Throws Failure unless the operation takes this many inputs, and these flags.
void check_usage(const Operation& operation, std::size_t input_count, Flags flags,
                 bool has_subscripts);

/// A table of all operations, for the help.
std::string describe_operations();

}  // namespace shoal::command
