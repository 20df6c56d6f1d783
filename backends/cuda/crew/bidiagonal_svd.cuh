// The steps from a matrix to its singular values and vectors, for svd, lstsq and pinv.
#pragma once

#include <shoal/backends/cuda/crew/entries.cuh>
#include <shoal/backends/cuda/crew/reductions.cuh>
#include <shoal/backends/cuda/crew/spectral_memory.cuh>
#include <shoal/backends/cuda/thread/bidiagonal_qr.cuh>

namespace shoal::detail::cuda {

/// A crew's A = U·B·Vᵀ, for an A no wider than tall. U takes A's place. A U or V of no rows is
/// left out.
template <class T>
struct BidiagonalSvd {
  using Real = RealOf<T>;

  const Crew& crew;
  const SpectralMemory<T>& work;
  StridedMatrix<T> a;

  SHOAL_DEVICE Link<Real>* links() const { return work.links(crew.number); }

  /// Leaves B, and the reflectors of U and V in A.
  SHOAL_DEVICE Verdict reduce(bool is_present) const {
    const Verdict verdict = normalise(crew, a, is_present);
    bidiagonalise(crew, a, links(), work.tau(crew), work.spare(crew), work.v(crew));
    return verdict;
  }

  /// Synchronises the block.
  SHOAL_DEVICE void form_vectors(const StridedMatrix<T>& u, const StridedMatrix<T>& v) const {
    if (v.rows > 0) form_bordered_q(crew, a.transposed(), work.spare(crew), v, work.v(crew));
    if (u.rows > 0) form_q(crew, a, work.tau(crew), u, work.v(crew));
    __syncthreads();
  }

  /// Makes B diagonal, or returns false. The whole block calls it.
  SHOAL_DEVICE bool diagonalise(const BidiagonalQr<Real>& iteration, const StridedMatrix<T>& u,
                                const StridedMatrix<T>& v) const {
    return work.sweeps().run(crew, iteration, [&](RowSpan span, const Rotation<Real>* rotations) {
      rotate_neighbours(crew, u, span, rotations);
      rotate_neighbours(crew, v, span, rotations + a.cols);
    });
  }
};

}  // namespace shoal::detail::cuda
