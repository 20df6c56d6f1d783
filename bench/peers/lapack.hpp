#pragma once

#include "harness/contender.hpp"
#include "peers/shared_library.hpp"

namespace shoal::bench {

/// One call per matrix to the Fortran interface that OpenBLAS and MKL share.
Variants lapack_variants(const SharedLibrary& library, const Cell& cell);

/// The part of that for qr, eigh and svd.
Variants lapack_orthogonal_variants(const SharedLibrary& library, const Cell& cell);

}  // namespace shoal::bench
