#pragma once

#include <shoal/core/info.hpp>

namespace shoal::detail::cuda {

/// What a factorisation found. The factors are those of the matrix times 2^−exponent.
struct Verdict {
  int info;
  int exponent;
};

}  // namespace shoal::detail::cuda
