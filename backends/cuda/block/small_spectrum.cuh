#pragma once

#include <shoal/backends/cuda/block/small_method.cuh>
#include <shoal/backends/cuda/crew/sweeps.cuh>
#include <shoal/backends/cuda/warp/places.cuh>
#include <shoal/backends/cuda/warp/reductions.cuh>
#include <shoal/backends/cuda/warp/vector_rows.cuh>

namespace shoal::detail::cuda {

/// What eigh and svd plan alike when their vectors are in registers. The sweeps take the place of
/// the matrices meanwhile, so the block must synchronise before them.
template <class Method>
class SmallSpectrum : public Matrices<Method> {
  using T = typename Method::Scalar;
  using Real = RealOf<T>;
  using Team = typename Method::Team;

 public:
  /// For `sides` sets of vectors.
  SmallSpectrum(const MatrixBatch<const T>& a, const MatrixBatch<Real>& values,
                const MatrixBatch<int>& info, int sides, SharedMemory& memory)
      : SmallSpectrum(a, values, info, sides, memory, memory) {}

  SHOAL_DEVICE Link<Real>* links() const { return diagonals_.of(Team::number()); }
  /// Two vectors of the method's order.
  SHOAL_DEVICE T* work() const { return work_.vector(Team::number()); }

  /// Calls `rotate(span, rotations)` for each sweep, and writes `info`. The whole block calls it.
  template <class Iteration, class Rotate>
  SHOAL_DEVICE void iterate(const BlockGroup& group, Verdict& verdict, const Rotate& rotate) const {
    const Crew crew(shape());
    const int chased = sweeps_.chased_member(crew);
    __syncthreads();
    const Iteration iteration(diagonals_.of(chased), chased < 0 ? 0 : this->cols());
    if (!sweeps_.run(crew, iteration, rotate)) verdict.info = info_no_convergence;
    this->report(info_, group, verdict.info);
  }

  SHOAL_DEVICE void write_value(const BlockGroup& group, Verdict verdict, int place,
                                Real scaled) const {
    if (Team::number() >= group.size) return;
    group.start_of(values_, Team::number())[place * values_.row_stride] =
        verdict.info == 0 ? AnyPowerOfTwo<Real>(verdict.exponent).times(scaled)
                          : not_a_number<Real>();
  }

 private:
  static SHOAL_INLINE CrewShape shape() { return {Method::lanes, Method::members}; }

  SmallSpectrum(const MatrixBatch<const T>& a, const MatrixBatch<Real>& values,
                const MatrixBatch<int>& info, int sides, SharedMemory& memory,
                SharedMemory same_place)
      : Matrices<Method>(a, Method::tile(memory)),
        work_(aligned_crew_vectors<T>(memory, shape(), 2 * Method::order)),
        sweeps_(same_place, shape(), sides * Method::order, Method::order),
        values_(values),
        info_(info) {
    memory.overlay(same_place);
    diagonals_ = {memory, shape(), Method::order};
  }

  Tile<T> work_;
  QrSweeps<Real> sweeps_;
  Diagonals<Real> diagonals_;
  MatrixBatch<Real> values_;
  MatrixBatch<int> info_;
};

}  // namespace shoal::detail::cuda
