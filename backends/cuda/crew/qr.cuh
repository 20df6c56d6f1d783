#pragma once

#include <shoal/backends/cuda/crew/entries.cuh>
#include <shoal/backends/cuda/crew/householder.cuh>
#include <shoal/backends/cuda/crew/launch.cuh>
#include <shoal/backends/cuda/crew/staging.cuh>

namespace shoal::detail::cuda {

/// Householder QR in shared memory, with or without Q.
template <class T>
struct CrewQr : CrewPlan {
  Staged<const T> a;
  Tile<T> tau;
  Tile<T> v;

  /// Its matrices have room for `cols` columns.
  CrewQr(const MatrixBatch<const T>& given, Index cols, CrewShape crews, SharedMemory& memory)
      : CrewPlan{crews},
        a(given, crew_matrices<T>(memory, crews, given.rows, cols), crews),
        tau(crew_vectors<T>(memory, crews, steps())),
        v(aligned_crew_vectors<T>(memory, crews, given.rows)) {}

  SHOAL_INLINE int steps() const { return smaller(a.rows(), a.cols()); }

  /// Loads the group's matrices, and leaves them as LAPACK's geqrf does. Returns `info`.
  SHOAL_DEVICE int factor(const Crew& crew, const BlockGroup& group) const {
    a.load(group);
    finish_loads();
    const StridedMatrix<T> own = a.own(crew);
    const Verdict verdict = bring_into_range(crew, own);
#pragma unroll 1
    for (int k = 0; k < steps(); ++k) {
      eliminate_first_column(crew, own.from(k, k), v.vector(crew.number),
                             tau.vector(crew.number) + k);
    }

    const auto true_scale = power_of_two<RealOf<T>>(verdict.exponent);
    crew.for_own_entries(own.rows, verdict.exponent == 0 ? 0 : own.cols, [&](int i, int j) {
      if (i <= j) own.set(i, j, own(i, j) * true_scale);  // R only: v has no scale.
    });
    fill_with_nan_if(crew, own, verdict.info != 0);
    return verdict.info;
  }
};

}  // namespace shoal::detail::cuda
