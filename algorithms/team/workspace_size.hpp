// The length of the workspace that a call inside a kernel needs: a contiguous View of rank 1, of
// the matrices' scalar type, in any memory. Calls that are not listed need none.
#pragma once

#include <shoal/algorithms/dense/cond.hpp>
#include <shoal/algorithms/dense/pseudo_inverse.hpp>
#include <shoal/algorithms/dense/qr.hpp>

namespace shoal::workspace_size {

SHOAL_INLINE constexpr Index inv(Index n) { return detail::dense::inv_workspace(n); }
SHOAL_INLINE constexpr Index qr(Index m, Index n) { return detail::dense::qr_workspace(m, n); }
SHOAL_INLINE constexpr Index eigh(Index n) { return detail::dense::eigh_workspace(n); }
SHOAL_INLINE constexpr Index eigvalsh(Index n) { return eigh(n); }
SHOAL_INLINE constexpr Index svd(Index m, Index n) { return detail::dense::svd_workspace(m, n); }
SHOAL_INLINE constexpr Index svdvals(Index m, Index n) { return svd(m, n); }

SHOAL_INLINE constexpr Index lstsq(Index m, Index n) {
  return detail::dense::truncated_svd_workspace(m, n, /*with_vectors=*/true);
}
SHOAL_INLINE constexpr Index pinv(Index m, Index n) { return lstsq(m, n); }
SHOAL_INLINE constexpr Index matrix_rank(Index m, Index n) {
  return detail::dense::truncated_svd_workspace(m, n, /*with_vectors=*/false);
}
SHOAL_INLINE constexpr Index cond(Index m, Index n, Norm kind = Norm::two) {
  return detail::dense::cond_workspace(m, n, kind);
}

}  // namespace shoal::workspace_size
