// How much of a matrix the user allows lstsq and pinv to ignore.
#pragma once

#include <algorithm>

#include "command/flags.hpp"
#include "command/matrix.hpp"

namespace shoal::command {

/// A bound on the singular values that --rtol and --atol drop. It is zero by default, because what
/// the default drops is rounding error, which a residual should show.
inline WideReal requested_cutoff(const Tolerances& tolerances, const Matrix& a) {
  const WideReal relative = tolerances.relative == default_rtol ? 0 : tolerances.relative;
  return std::max<WideReal>(relative * a.frobenius_norm(), tolerances.absolute);
}

}  // namespace shoal::command
