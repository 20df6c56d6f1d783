// Shoal: one dense operation on many small matrices at once. Include this as <shoal/shoal.hpp>.
#pragma once

#include <shoal/algorithms/cholesky.hpp>
#include <shoal/algorithms/cholesky_solve.hpp>
#include <shoal/algorithms/fill_random.hpp>
#include <shoal/algorithms/gemm.hpp>
#include <shoal/algorithms/solve_triangular.hpp>
#include <shoal/algorithms/spd_solve.hpp>
#include <shoal/algorithms/throw_if_flagged.hpp>
#include <shoal/config.hpp>
#include <shoal/core/error.hpp>
#include <shoal/core/info.hpp>
#include <shoal/core/kokkos/adaptors.hpp>
