// What each operation takes, and how its result is judged.
#pragma once

#include <string_view>
#include <vector>

#include "harness/cell.hpp"
#include "harness/residuals.hpp"

namespace shoal::bench {

/// What an operand holds for each member of the batch.
enum class Item : std::uint8_t {
  matrix,
  hermitian_matrix,
  positive_definite_matrix,
  square,      ///< n×n, even if the matrix is tall.
  right_side,  ///< n rows of the cell's columns.
  product,     ///< The cell's rows and columns.
  vector,
  real_vector,
  pivots,
  integer
};

enum class Role : std::uint8_t {
  input,
  consumed,  ///< An input that a contender may destroy.
  in_place,  ///< An input that the result replaces.
  output,    ///< Starts as NaN, so that nobody passes on the results of another.
  spare,     ///< Room for the result of a peer that cannot work in place.
  status,    ///< Starts as zero and must end so. A peer that has none leaves it alone.
};

constexpr bool is_read(Role role) {
  return role == Role::input || role == Role::consumed || role == Role::in_place;
}
constexpr bool is_result(Role role) {
  return role == Role::in_place || role == Role::output || role == Role::status;
}

struct Parameter {
  Item item;
  Role role;
};

struct Operation {
  Op op;
  std::string_view name;
  std::vector<Parameter> parameters;
  double (*residual)(const Sample&);
};

const std::vector<Operation>& operations();
const Operation& operation(Op op);

/// The leading terms of LAPACK's count for one matrix, in an operation of the scorecard. For eigh
/// and svd that is the reduction and its vectors, without the iteration.
double flops_of(const Cell& cell);

}  // namespace shoal::bench
