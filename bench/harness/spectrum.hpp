// Reference values for the results that come without vectors, and so satisfy no cheap identity.
#pragma once

#include "harness/matrix.hpp"

namespace shoal::bench {

/// Of a Hermitian matrix, as an ascending column.
Matrix eigenvalues(const Matrix& a);

/// As a descending column. Aᴴ·A is never formed, so the small ones too are right to ε·‖A‖.
Matrix singular_values(const Matrix& a);

}  // namespace shoal::bench
