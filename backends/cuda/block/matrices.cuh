// The matrices that a block factors or solves with: staging and screening.
#pragma once

#include <shoal/backends/cuda/block/fixed_transfer.cuh>
#include <shoal/backends/cuda/block/method.cuh>
#include <shoal/backends/cuda/block/row_numbers.cuh>
#include <shoal/backends/cuda/launch.cuh>
#include <shoal/backends/cuda/thread/size_key.cuh>
#include <shoal/backends/cuda/thread/verdict.cuh>

namespace shoal::detail::cuda {

/// A group of matrices in shared memory, each with a team of threads. Those past the group's end
/// hold anything, and their teams go through the motions.
template <class Method>
class Matrices {
  using Shape =
      TileShape<Method::members, Method::order, Method::order, Method::pitch, Method::threads>;

 public:
  using T = typename Method::Scalar;
  using Team = typename Method::Team;
  using Output = FixedTransfer<T, Shape>;

  Matrices(const MatrixBatch<const T>& a, SharedMemory& memory, int members = Method::members)
      : Matrices(
            a, memory.tile<T>(members, Method::padded(static_cast<int>(a.rows)), Method::pitch)) {}

  Matrices(const MatrixBatch<const T>& a, const Tile<T>& tile)
      : source_(a, tile, {tile.members, static_cast<int>(a.rows), static_cast<int>(a.cols)}) {}

  /// Calls `launch(grid)`, and queues whatever else the plan needs.
  template <class Launch>
  static void around_launch(const Queue& /*queue*/, const char* /*label*/, const BatchShape& batch,
                            const Launch& launch) {
    launch(Grid{batch, Method::members});
  }

  /// The way to an output that fits the same tile.
  [[nodiscard]] Output output(const MatrixBatch<T>& operand) const {
    return {operand, source_.tile, box_of(operand, Method::members)};
  }

  SHOAL_INLINE int rows() const { return static_cast<int>(source_.operand.rows); }
  SHOAL_INLINE int cols() const { return static_cast<int>(source_.operand.cols); }
  SHOAL_INLINE int members() const { return source_.tile.members; }

  SHOAL_DEVICE SharedMatrix<T> of(int member) const {
    return {source_.tile.matrix(member).data, Method::pitch};
  }
  SHOAL_DEVICE SharedMatrix<T> own() const { return of(Team::number()); }

  /// Starts loading. Outside the part a matrix holds anything, or zeros if `zero_rest`.
  SHOAL_DEVICE void load(const BlockGroup& group, Part part = Part::all,
                         bool zero_rest = false) const {
    if (zero_rest || Method::padded(rows()) != rows() || Method::padded(cols()) != cols()) {
      source_.tile.clear();
      __syncthreads();
    }
    source_.load(group.start_of(source_.operand), {smaller(group.size, members()), rows(), cols()},
                 part);
  }

  /// Asks for the matrices of a block that is yet to start, for a method whose blocks have too few
  /// bytes on their way to keep the memory busy.
  SHOAL_DEVICE void prefetch_later(const Grid& grid, const BlockGroup& group) const {
    const int member = prefetched_matrices_ahead + Team::number();
    if (group.first.along[0] + member >= grid.batch.extents[0]) return;
    prefetch_to_l2(group.start_of(source_.operand, member));
  }

  /// Waits for every team, and writes what they left.
  SHOAL_DEVICE void store(const Output& output, const BlockGroup& group,
                          Part part = Part::all) const {
    __syncthreads();
    output.store(group.start_of(output.operand), box_of(output.operand, group.size), part);
  }

  /// The size of the largest entry of this team's matrix.
  SHOAL_DEVICE SizeKey<RealOf<T>> largest_entry() const {
    constexpr int run = smaller(Method::order, panel_width);
    int key = 0;
    for_own_indices<Team, Method::order>(Method::padded(rows()), [&](int i) {
      for (int first = 0; first < Method::padded(cols()); first += run) {
        T entries[run];
        read_packets(entries, own().row(i) + first);
        SHOAL_UNROLL
        for (const T entry : entries) key = larger(key, size_key(entry));
      }
    });
    return {Team::largest(key)};
  }

  /// Screens this team's matrix, and scales it so that elimination stays in range.
  SHOAL_DEVICE Verdict bring_into_range(const BlockGroup& group) const {
    const auto largest = largest_entry();
    // Scaling is slow, and the block would wait for a team that has no matrix.
    const bool exists = Team::number() < group.size;
    const int exponent = exists && largest.is_finite() ? largest.excess_exponent() : 0;
    if (Team::anyone(exponent != 0)) {
      Team::sync();
      const auto factor = power_of_two<RealOf<T>>(-exponent);
      for_each_entry([&](int i, int j) { own().set(i, j, own()(i, j) * factor); });
      Team::sync();
    }
    return {largest.is_finite() ? 0 : info_not_finite, exponent};
  }

  /// Factors this team's matrix. Returns the 1-based step of the first zero pivot, or 0.
  template <class Pivots, class Origins>
  SHOAL_DEVICE int lu(Pivots pivots, Origins origins) const {
    Method::lu(own(), rows(), cols(), pivots, origins);
    return first_where<Team, Method::order>(smaller(rows(), cols()),
                                            [&](int i) { return own()(i, i) == T(0); });
  }

  /// Factors this team's matrix and returns its `info`. Only a failure can hide a non-finite entry,
  /// so only then is the input screened.
  SHOAL_DEVICE int cholesky(const BlockGroup& group) const {
    Method::cholesky(own(), rows());
    const int failure = first_where<Team, Method::order>(
        rows(), [&](int i) { return !(real_part(own()(i, i)) > 0); });
    if (!Team::anyone(failure != 0)) return 0;
    int key = 0;
    if (failure != 0 && Team::number() < group.size) {
      Matrix<const T> given = source_.operand;
      given.data = group.start_of(source_.operand, Team::number());
      for_each_entry([&](int i, int j) {
        if (j <= i)
          key = larger(key, i == j ? size_key(real_part(given(i, j))) : size_key(given(i, j)));
      });
    }
    return SizeKey<RealOf<T>>{Team::largest(key)}.is_finite() ? failure : info_not_finite;
  }

  /// The whole team calls this.
  SHOAL_DEVICE void fill_with_nan_if(bool flagged) const {
    Team::sync();
    if (flagged) for_each_entry([&](int i, int j) { own().set(i, j, not_a_number<T>()); });
  }

  /// The same, for a result of another shape.
  SHOAL_DEVICE void fill_with_nan_if(bool flagged, const Output& output) const {
    Team::sync();
    if (!flagged) return;
    for_each_entry(box_of(output.operand, 1),
                   [&](int i, int j) { own().set(i, j, not_a_number<T>()); });
  }

  /// Writes this team's entry of an output that has one for each matrix.
  template <class Value>
  static SHOAL_DEVICE void report(const MatrixBatch<Value>& output, const BlockGroup& group,
                                  Value value) {
    if (Team::rank() == 0 && Team::number() < group.size)
      *group.start_of(output, Team::number()) = value;
  }

 private:
  static SHOAL_INLINE Box box_of(const Matrix<T>& output, int members) {
    return {members, static_cast<int>(output.rows), static_cast<int>(output.cols)};
  }

  /// For the rare paths, where small code matters more than speed.
  template <class Visit>
  SHOAL_DEVICE void for_each_entry(const Box& box, const Visit& visit) const {
#pragma unroll 1
    for (int i = 0; i < box.rows; ++i) {
#pragma unroll 1
      for (int j = Team::rank(); j < box.cols; j += Team::size) visit(i, j);
    }
  }

  template <class Visit>
  SHOAL_DEVICE void for_each_entry(const Visit& visit) const {
    for_each_entry({1, rows(), cols()}, visit);
  }

  FixedTransfer<const T, Shape, Route::direct> source_;
};

}  // namespace shoal::detail::cuda
