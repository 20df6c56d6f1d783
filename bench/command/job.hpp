// One run of an operation, worked out from the headers of its inputs alone.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "command/flags.hpp"
#include "command/npy/reader.hpp"
#include "command/operand.hpp"
#include "command/operation.hpp"

namespace shoal::command {

struct Job {
  const Operation* operation = nullptr;
  Flags flags;
  Scalar scalar = Scalar::f64;
  Shape batch;                    ///< After broadcasting.
  std::vector<Operand> operands;  ///< The inputs, the results, and any scratch.
  std::string subscripts{};       ///< Only for einsum.

  [[nodiscard]] std::size_t input_count() const {
    return operands.size() - (operation->parameters.size() - operation->input_count());
  }

  /// Those that are written to files.
  [[nodiscard]] std::span<Operand> results() {
    return std::span(operands).subspan(input_count(), operation->results().size());
  }

  [[nodiscard]] Index matrix_count() const { return static_cast<Index>(count_entries(batch)); }

  /// The coordinates of a matrix, from its place in C order.
  [[nodiscard]] Shape coordinates(Index place) const;
};

/// Promotes the scalar types, matches and broadcasts the shapes, and lays out every operand. It
/// allocates and reads no data. Throws Failure, naming the files, if they do not fit together.
Job plan_job(const Operation& operation, Flags flags, const std::string& subscripts,
             std::span<const npy::Reader> files);

/// Throws Failure if the result of this name would be too large for any memory.
void require_addressable(std::string_view name, const Shape& shape,
                         std::span<const npy::Reader> files);

/// As in "a.npy has shape (4, 3, 3), and b.npy has shape (4, 3)".
std::string describe_shapes(std::span<const npy::Reader> files);

}  // namespace shoal::command
