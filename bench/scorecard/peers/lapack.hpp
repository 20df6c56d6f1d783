#pragma once

#include "scorecard/contender.hpp"
#include "scorecard/peers/shared_library.hpp"

namespace shoal::scorecard {

/// One call per matrix to the Fortran interface that OpenBLAS and MKL share.
Variants lapack_variants(const SharedLibrary& library, const Cell& cell);

/// The part of that for qr, eigh and svd.
Variants lapack_orthogonal_variants(const SharedLibrary& library, const Cell& cell);

}  // namespace shoal::scorecard
