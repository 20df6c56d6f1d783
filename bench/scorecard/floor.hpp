// The least time that the hardware could take for a cell.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "scorecard/contest.hpp"

namespace shoal::bench::scorecard {

struct Rates {
  /// Read plus written, in a plain copy.
  double bytes_per_second;
  /// In a large gemm. Empty if no peer has one.
  std::map<Type, double> flops_per_second = {};
};

/// Measures a copy, and a large gemm in each of the cells' types.
Rates measure_rates(Device& device, const Peers& peers, const std::vector<Cell>& cells);

/// The large gemm's TFLOP/s in each type.
std::string describe_arithmetic(const Rates& rates);

/// In nanoseconds per matrix: the time to move the operands once, or to do the arithmetic if that
/// takes longer.
double floor_of(const CellResult& result, const Rates& rates);

}  // namespace shoal::bench::scorecard
