#pragma once

#include <shoal/config.hpp>
#include <shoal/core/kernel.hpp>

namespace shoal::bench::scorecard {

inline constexpr Backend tested_backend = SHOAL_ENABLE_CUDA == 1 ? Backend::cuda : Backend::openmp;

}  // namespace shoal::bench::scorecard
