// The words in which an operation states its inputs and results.
#pragma once

#include <cstdint>
#include <string_view>

#include "command/scalar.hpp"

namespace shoal::command {

/// The type of a result's entries, given the scalar type that the operation works in.
enum class Entries : std::uint8_t { scalar, real, integer };

struct Parameter {
  std::string_view name;
  /// A letter for each dimension after the batch: "mn" for matrices, "n" for vectors, "" for
  /// scalars. Equal letters mean equal extents, and in a result "r" is the smaller of m and n.
  std::string_view axes;
  bool is_result = false;
  Entries entries = Entries::scalar;
  /// The B or X of a solve. It loses its second axis if B holds vectors, and swaps its axes under
  /// --right, but always reaches the library as a matrix.
  bool holds_columns = false;
  /// Only for `info`: what a positive entry says about its matrix.
  std::string_view breakdown{};
  /// A vector that reaches the library as a matrix of one row.
  bool is_row = false;
  /// For a result that has only the batch of some inputs: a bit for each of those.
  unsigned batch_of = 0;
  /// A result on the way to the others, which comes after them and goes to no file.
  bool is_scratch = false;

  [[nodiscard]] constexpr std::size_t item_rank() const { return is_row ? 2 : axes.size(); }

  [[nodiscard]] constexpr Scalar scalar_for(Scalar working) const {
    if (entries == Entries::integer) return Scalar::i32;
    return entries == Entries::real ? traits_of(working).real : working;
  }
};

constexpr Parameter input(std::string_view name, std::string_view axes) { return {name, axes}; }

constexpr Parameter result(std::string_view name, std::string_view axes,
                           Entries entries = Entries::scalar) {
  return {name, axes, true, entries};
}

constexpr Parameter row_input(std::string_view name, std::string_view axes) {
  return {.name = name, .axes = axes, .is_row = true};
}

constexpr Parameter summed_result(std::string_view name, std::string_view axes, unsigned inputs) {
  return {.name = name, .axes = axes, .is_result = true, .batch_of = inputs};
}

constexpr Parameter scratch(std::string_view name, std::string_view axes) {
  return {.name = name, .axes = axes, .is_result = true, .is_scratch = true};
}

constexpr Parameter right_hand_side(std::string_view name, std::string_view axes) {
  return {name, axes, false, Entries::scalar, true};
}

constexpr Parameter solution(std::string_view name, std::string_view axes) {
  return {name, axes, true, Entries::scalar, true};
}

/// Without a breakdown, the operation gives no positive entry.
constexpr Parameter info_result(std::string_view breakdown = {}) {
  return {"info", "", true, Entries::integer, false, breakdown};
}

}  // namespace shoal::command
