#pragma once

#include <shoal/backends/cuda/crew/sweeps.cuh>

namespace shoal::detail::cuda {

/// What crews need beside their matrices, to reduce them to two diagonals and iterate on those.
template <class T>
class SpectralMemory {
  using Real = RealOf<T>;

 public:
  /// For `order` values and `sides` sets of vectors, of up to `rows` rows. Unless the reduction's
  /// vectors must `last`, the sweeps take their place, so the block must synchronise in between.
  SpectralMemory(SharedMemory& memory, CrewShape shape, Index rows, Index order, int sides,
                 bool last = false)
      : SpectralMemory(memory, memory, shape, rows, order, sides, last) {}

  SHOAL_DEVICE Link<Real>* links(int member) const { return diagonals_.of(member); }
  /// The current reflector.
  SHOAL_DEVICE T* v(const Crew& crew) const { return v_.vector(crew.number); }
  SHOAL_DEVICE T* tau(const Crew& crew) const { return tau_.vector(crew.number); }
  /// As long as `tau`, and aligned like `v`.
  SHOAL_DEVICE T* spare(const Crew& crew) const { return spare_.vector(crew.number); }
  SHOAL_DEVICE const QrSweeps<Real>& sweeps() const { return sweeps_; }

  /// For QrSweeps::run. It is empty in the threads that run none.
  template <class Iteration>
  SHOAL_DEVICE Iteration iteration(const Crew& crew, int order) const {
    const int member = sweeps_.chased_member(crew);
    return {links(member), member < 0 ? 0 : order};
  }

 private:
  SpectralMemory(SharedMemory& memory, SharedMemory same_place, CrewShape shape, Index rows,
                 Index order, int sides, bool last)
      : v_(aligned_crew_vectors<T>(memory, shape, rows)),
        spare_(aligned_crew_vectors<T>(memory, shape, order)),
        tau_(crew_vectors<T>(memory, shape, order)),
        sweeps_(last ? memory : same_place, shape, sides * order, rows) {
    memory.overlay(same_place);
    diagonals_ = {memory, shape, order};
  }

  Tile<T> v_;
  Tile<T> spare_;
  Tile<T> tau_;
  QrSweeps<Real> sweeps_;
  Diagonals<Real> diagonals_;
};

}  // namespace shoal::detail::cuda
