// Softmaxes in extended precision, for checking results.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "command/matrix.hpp"

namespace shoal::command {

/// An exponential, in multiply-adds.
inline constexpr Index work_of_weight = 32;

/// The real part of row i of A times column j of B.
inline WideReal row_times_column(const Matrix& a, Index i, const Matrix& b, Index j) {
  WideReal sum = 0;
  for (Index k = 0; k < a.cols(); ++k) sum += a(i, k).real() * b(k, j).real();
  return sum;
}

template <class Logit>
std::vector<WideReal> log_weights(Index count, const Logit& logit) {
  std::vector<WideReal> logs(count);
  WideReal largest = -std::numeric_limits<WideReal>::infinity();
  for (Index i = 0; i < count; ++i) largest = std::max(largest, logs[i] = logit(i));
  WideReal sum = 0;
  for (const WideReal entry : logs) sum += std::exp(entry - largest);
  for (WideReal& entry : logs) entry = entry - largest - std::log(sum);
  return logs;
}

/// The sum of the errors of a vector of probabilities.
template <class Logit>
WideReal error_of_weights(const Matrix& y, const Logit& logit) {
  const std::vector<WideReal> logs = log_weights(y.rows(), logit);
  WideReal error = 0;
  for (Index i = 0; i < y.rows(); ++i) error += std::abs(y(i, 0).real() - std::exp(logs[i]));
  return error;
}

}  // namespace shoal::command
