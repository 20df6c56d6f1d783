// What each operation takes, and how its result is judged.
#pragma once

#include <string_view>
#include <vector>

#include "scorecard/cell.hpp"
#include "scorecard/matrix.hpp"

namespace shoal::scorecard {

/// What an operand holds for each member of the batch.
enum class Item : std::uint8_t { matrix, positive_definite_matrix, vector, integer };

enum class Role : std::uint8_t {
  input,
  consumed,  ///< An input that a contender may destroy.
  in_place,  ///< An input that the result replaces.
  output,    ///< Starts as NaN, so that nobody passes on the results of another.
  status,    ///< Starts as zero and must end so. A peer that has none leaves it alone.
};

constexpr bool is_read(Role role) { return role != Role::output && role != Role::status; }
constexpr bool is_result(Role role) { return role != Role::input && role != Role::consumed; }

struct Parameter {
  Item item;
  Role role;
};

/// One member of the batch, indexed by parameter.
struct Sample {
  std::vector<Matrix> before;  ///< Of the parameters that are read.
  std::vector<Matrix> after;   ///< Of those that are results.
  Triangle triangle;
};

struct Operation {
  Op op;
  std::string_view name;
  std::vector<Parameter> parameters;
  /// Relative to the operands' norms, so at most a small multiple of n·ε.
  double (*residual)(const Sample&);
};

const std::vector<Operation>& operations();
const Operation& operation(Op op);

}  // namespace shoal::scorecard
