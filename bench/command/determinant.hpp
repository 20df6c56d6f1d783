// The residual of a determinant, which satisfies no identity between products of matrices.
//
// It is compared with an elimination in extended precision. The difference is divided by the
// determinant's sensitivity to A, about |det A| + ‖A‖·‖adj A‖, and so estimates the relative change
// in A that would explain it. Unlike a relative error, that is still small when A is singular.
#pragma once

#include "command/matrix.hpp"
#include "command/residual.hpp"

namespace shoal::command {

/// Infinity is right where the determinant overflows A's type, and zero where it underflows.
void check_determinant(Residual& residual, const Matrix& a, Wide determinant);

void check_log_determinant(Residual& residual, const Matrix& a, Wide sign, WideReal log_modulus);

}  // namespace shoal::command
