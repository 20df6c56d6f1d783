#pragma once

#include <shoal/core/options.hpp>

namespace shoal::bench {

/// How a variant stores its results, so that it need not convert them. The defaults are Shoal's.
struct Conventions {
  Triangle triangle = Triangle::lower;  ///< Holds a triangular result.
  int first_row = 0;                    ///< What pivots count from.
  bool out_of_place = false;            ///< The first operand's result is in the second, a spare.
  bool reciprocal_tau = false;          ///< A reflector is I − v·vᴴ/tau.
  bool v_for_vh = false;                ///< The SVD returns V, and not its adjoint.
  bool assumes_full_rank = false;       ///< Least squares returns no rank.
};

}  // namespace shoal::bench
