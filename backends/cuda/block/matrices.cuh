// The matrices that a block factors or solves with: choosing a method, staging and screening.
#pragma once

#include <shoal/backends/cuda/block/in_panels.cuh>
#include <shoal/backends/cuda/block/in_registers.cuh>
#include <shoal/backends/cuda/block/transfer.cuh>
#include <shoal/backends/cuda/launch.cuh>
#include <shoal/core/info.hpp>

// Declares a kernel whose block is shaped by a method.
#define SHOAL_KERNEL(Method) \
  __global__ __launch_bounds__(Method::threads, Method::resident_blocks) void

namespace shoal::detail::cuda {

/// Calls `run(Method)` with the smallest size class that holds A's matrices, or declines.
template <class T, int SizeClass = 0, class Run>
std::optional<Kernel> with_method(const Matrix<const T>& a, const Run& run) {
  if constexpr (SizeClass == solver_size_classes) {
    return std::nullopt;
  } else {
    constexpr int order = solver_tuning(SizeClass, sizeof(T)).order;
    if (a.shorter_side() == 0) return std::nullopt;
    if (larger(a.rows, a.cols) > order) return with_method<T, SizeClass + 1>(a, run);
    return run(std::conditional_t<order <= largest_order_in_registers, InRegisters<T, SizeClass>,
                                  InPanels<T, SizeClass>>{});
  }
}

/// Plans a kernel's shared memory by constructing its Plan, and launches it.
template <class Method, class Plan, class Problem>
std::optional<Kernel> launch_method(const Queue& queue, void (*kernel)(Grid, Plan),
                                    const Problem& problem) {
  SharedMemory memory;
  const Plan plan(problem, memory);
  return launch(queue, problem.label, kernel, {Method::name, Method::threads, memory.bytes()},
                plan.grid(problem.batch), plan);
}

/// What a factorisation found. The factors are those of the matrix times 2^−exponent.
struct Verdict {
  int info;
  int exponent;
};

/// A group of matrices in shared memory, each with a team of threads. Those past the group's end
/// hold anything, and their teams go through the motions.
template <class Method>
class Matrices {
 public:
  using T = typename Method::Scalar;
  using Team = typename Method::Team;

  Matrices(const MatrixBatch<const T>& a, SharedMemory& memory, int members = Method::members)
      : source_(a, memory.tile<T>(members, Method::padded(static_cast<int>(a.rows)), Method::pitch),
                {members, static_cast<int>(a.rows), static_cast<int>(a.cols)}, Method::threads) {}

  [[nodiscard]] static Grid grid(const BatchShape& batch) { return {batch, Method::members}; }

  /// The way to an output of the same shape.
  [[nodiscard]] Transfer<T> transfer_to(const MatrixBatch<T>& output) const {
    return {output, source_.tile, {Method::members, rows(), cols()}, Method::threads};
  }

  SHOAL_INLINE int rows() const { return static_cast<int>(source_.operand.rows); }
  SHOAL_INLINE int cols() const { return static_cast<int>(source_.operand.cols); }
  SHOAL_INLINE int members() const { return source_.tile.members; }

  SHOAL_DEVICE SharedMatrix<T> of(int member) const {
    return {source_.tile.matrix(member).data, Method::pitch};
  }
  SHOAL_DEVICE SharedMatrix<T> own() const { return of(Team::number()); }

  /// Starts loading. Outside the part a matrix holds anything, or zeros if `zero_rest`.
  SHOAL_DEVICE void load(const Group& group, Part part = Part::all, bool zero_rest = false) const {
    if (zero_rest || Method::padded(rows()) != rows() || Method::padded(cols()) != cols()) {
      source_.tile.clear();
      __syncthreads();
    }
    source_.load(group, part);
  }

  /// The size of the largest entry of this team's matrix.
  SHOAL_DEVICE SizeKey<RealOf<T>> largest_entry() const {
    constexpr int run = smaller(Method::order, panel_width);
    int key = 0;
    SHOAL_UNROLL
    for (int turn = 0; turn * Team::size < Method::order; ++turn) {
      const int i = turn * Team::size + Team::rank();
      for (int first = 0; i < Method::padded(rows()) && first < Method::padded(cols());
           first += run) {
        T entries[run];
        read_packets(entries, own().row(i) + first);
        SHOAL_UNROLL
        for (const T entry : entries) key = larger(key, size_key(entry));
      }
    }
    return {Team::largest(key)};
  }

  /// Screens this team's matrix, and scales it so that elimination stays in range.
  SHOAL_DEVICE Verdict bring_into_range() const {
    const auto largest = largest_entry();
    const int exponent = largest.is_finite() ? largest.excess_exponent() : 0;
    if (Team::anyone(exponent != 0)) {
      const RealOf<T> factor = times_power_of_two(RealOf<T>(1), -exponent);
      for_each_entry([&](int i, int j) { own().set(i, j, own()(i, j) * factor); });
      Team::sync();
    }
    return {largest.is_finite() ? 0 : info_not_finite, exponent};
  }

  /// Factors this team's matrix and returns its `info`. Only a failure can hide a non-finite entry,
  /// so only then is the input screened.
  SHOAL_DEVICE int cholesky(const Group& group) const {
    const int failure = Method::cholesky(own(), rows());
    if (!Team::anyone(failure != 0)) return 0;
    int key = 0;
    if (failure != 0 && Team::number() < group.size) {
      Matrix<const T> given = source_.operand.at(group.first);
      given.data += Team::number() * source_.operand.member_stride();
      for_each_entry([&](int i, int j) {
        if (j <= i)
          key = larger(key, i == j ? size_key(real_part(given(i, j))) : size_key(given(i, j)));
      });
    }
    return SizeKey<RealOf<T>>{Team::largest(key)}.is_finite() ? failure : info_not_finite;
  }

  SHOAL_DEVICE void fill_with_nan() const {
    for_each_entry([&](int i, int j) { own().set(i, j, not_a_number<T>()); });
  }

  /// Writes this team's entry of an output that has one for each matrix.
  template <class Value>
  static SHOAL_DEVICE void report(const MatrixBatch<Value>& output, const Group& group,
                                  Value value) {
    if (Team::rank() == 0 && Team::number() < group.size) {
      output.at(group.first).data[Team::number() * output.member_stride()] = value;
    }
  }

 private:
  /// For the rare paths, where small code matters more than speed.
  template <class Visit>
  SHOAL_DEVICE void for_each_entry(const Visit& visit) const {
#pragma unroll 1
    for (int i = 0; i < rows(); ++i) {
#pragma unroll 1
      for (int j = Team::rank(); j < cols(); j += Team::size) visit(i, j);
    }
  }

  Transfer<const T> source_;
};

/// A vector of row numbers for each of a block's matrices.
template <class Method>
Tile<int> row_numbers(SharedMemory& memory) {
  return memory.tile<int>(Method::members, Method::order, 1);
}

}  // namespace shoal::detail::cuda
