// A block's QR iterations. Their recurrences are serial, so its last few threads run one each, side
// by side in a warp. After each sweep, the crews apply the rotations, a row to each thread.
#pragma once

#include <shoal/backends/cuda/crew/staging.cuh>
#include <shoal/backends/cuda/thread/two_diagonals.cuh>

namespace shoal::detail::cuda {

template <int Rows, class T>
SHOAL_DEVICE void rotate_rows(const StridedMatrix<T>& rows, RowSpan span,
                              const Rotation<RealOf<T>>* rotations) {
  T carried[Rows];
  SHOAL_UNROLL
  for (int r = 0; r < Rows; ++r) carried[r] = rows(r, span.first);
  for_runs(span.first, span.last, [&]<int Run>(int first, Count<Run>) {
    T entries[Run][Rows];
    SHOAL_UNROLL
    for (int k = 0; k < Run; ++k) {
      const auto rotation = read_entry(rotations + first + k);
      SHOAL_UNROLL
      for (int r = 0; r < Rows; ++r) {
        entries[k][r] = carried[r];
        carried[r] = rows(r, first + k + 1);
        rotation.apply(entries[k][r], carried[r]);
      }
    }
    SHOAL_UNROLL
    for (int k = 0; k < Run; ++k) {
      SHOAL_UNROLL
      for (int r = 0; r < Rows; ++r) rows.set(r, first + k, entries[k][r]);
    }
  });
  SHOAL_UNROLL
  for (int r = 0; r < Rows; ++r) rows.set(r, span.last, carried[r]);
}

/// Applies rotations[k] to columns k and k + 1, along the span.
template <class T>
SHOAL_DEVICE void rotate_neighbours(const Crew& crew, const StridedMatrix<T>& vectors, RowSpan span,
                                    const Rotation<RealOf<T>>* rotations) {
  const auto own_rows_from = [&](int i) {
    StridedMatrix<T> rows = vectors.from(i, 0);
    rows.row_step *= crew.size;
    return rows;
  };
  int i = crew.rank;
#pragma unroll 1
  for (; i - crew.rank + 2 * crew.size <= vectors.rows; i += 2 * crew.size) {
    rotate_rows<2>(own_rows_from(i), span, rotations);
  }
#pragma unroll 1
  for (; i < vectors.rows; i += crew.size) rotate_rows<1>(own_rows_from(i), span, rotations);
}

/// The two diagonals of each crew's matrix, with the link before and after them that sweeps touch.
template <class Real>
class Diagonals {
 public:
  Diagonals() = default;
  Diagonals(SharedMemory& memory, CrewShape shape, Index order)
      : links_(crew_vectors<Link<Real>>(memory, shape, order + 2)) {}

  SHOAL_DEVICE Link<Real>* of(int member) const { return links_.vector(member) + 1; }

 private:
  Tile<Link<Real>> links_{};
};

/// The shared memory through which the sweeps pass.
template <class Real>
class QrSweeps {
 public:
  /// For `rotations` in each sweep, which apply to at most `rows` rows.
  QrSweeps(SharedMemory& memory, CrewShape shape, Index rotations, Index rows)
      : members_(shape.members),
        overlaps_(shape.size >= rows + warp_size),
        rotations_per_sweep_(static_cast<int>(rotations)),
        spans_(crew_vectors<RowSpan>(memory, shape, overlaps_ ? 2 : 1)),
        rotations_(crew_vectors<Packet<Real, 2>>(memory, shape, (overlaps_ ? 2 : 1) * rotations)) {}

  /// The member whose iteration this thread runs, or a negative number.
  SHOAL_DEVICE int chased_member(const Crew& crew) const {
    return crew.thread - (crew.size - 1) * members_;
  }

  /// Calls `rotate(span, rotations)` for each sweep of the crew's matrix, and returns whether that
  /// converged. The whole block calls it, and is synchronised afterwards.
  template <class Iteration, class Rotate>
  SHOAL_DEVICE bool run(const Crew& crew, Iteration iteration, const Rotate& rotate) const {
    const int chased = chased_member(crew);
#pragma unroll 1
    for (int buffer = 0;; buffer ^= overlaps_ ? 1 : 0) {
      RowSpan swept{0, 0};
      if (chased >= 0) {
        swept = iteration.sweep(rotations_of(chased, buffer));
        spans_.vector(chased)[buffer] = swept;
      }
      const bool goes_on = __syncthreads_or(swept.has_rotations()) != 0;
      const RowSpan span = spans_.vector(crew.number)[buffer];
      if (span.has_rotations()) rotate(span, rotations_of(crew.number, buffer));
      if (!overlaps_ || !goes_on) __syncthreads();
      if (!goes_on) return !span.is_given_up();
    }
  }

 private:
  SHOAL_DEVICE Rotation<Real>* rotations_of(int member, int buffer) const {
    return reinterpret_cast<Rotation<Real>*>(rotations_.vector(member)) +
           buffer * rotations_per_sweep_;
  }

  int members_;
  /// Whether the last warp has no rows, and so can run a sweep ahead of the others.
  bool overlaps_;
  int rotations_per_sweep_;
  Tile<RowSpan> spans_;
  Tile<Packet<Real, 2>> rotations_;
};

}  // namespace shoal::detail::cuda
