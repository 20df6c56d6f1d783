// How a product's C is cut into register tiles, and how its operands reach them.
#pragma once

#include <shoal/backends/openmp/cpu_model.hpp>
#include <shoal/backends/openmp/matrix/entries.hpp>
#include <shoal/backends/openmp/matrix/streaming_policy.hpp>

namespace shoal::detail::openmp {

/// How C reaches memory.
enum class Stores {
  cached,
  streamed,
  staged,  ///< A group at a time, streamed from scratch memory.
};

template <class Element>
bool needs_packing(const Matrix<Element>& matrix) {
  return matrix.cols > 1 && matrix.col_stride != 1;
}

/// A pass goes through a group's matrices, and makes one stack of equal tiles in each.
template <class T>
class Tiling {
  static constexpr int entries_per_vector = Entries<T, vector_bytes>::count;

 public:
  explicit Tiling(const GemmProblem<T>& problem)
      : rows_(problem.c.rows),
        cols_(problem.c.cols),
        one_pass_height_(one_pass_height()),
        prefetches_(!is_left_to_the_cpu(problem)),
        stores_(stores_for(problem)) {}

  [[nodiscard]] bool prefetches() const { return prefetches_; }
  [[nodiscard]] Stores stores() const { return stores_; }

  /// Calls `visit(i, j, tiles, rows, vectors, bytes in a vector)` for the stack whose corner is
  /// (i, j). The last three describe a tile, and are constants.
  template <class Visit>
  SHOAL_INLINE void for_each_pass(const Visit& visit) const {
    in_pieces_and_rest<product_vectors>(
        row_vectors(), [&]<int Vectors>(Index vector, Constant<Vectors> vectors) {
          const Index j = vector * entries_per_vector;
          const auto visit_strip = [&](auto bytes) {
            for_each_stack<product_rows<T>(Vectors)>(
                [&](Index i, Index tiles, auto rows) { visit(i, j, tiles, rows, vectors, bytes); });
          };
          if constexpr (Vectors == 1) {
            with_narrowest_vector<T>(cols_ - j, visit_strip);
          } else {
            visit_strip(Constant<vector_bytes>());
          }
        });
  }

 private:
  [[nodiscard]] Index row_vectors() const { return divide_rounding_up(cols_, entries_per_vector); }

  template <int Tallest, class Visit>
  SHOAL_INLINE void for_each_stack(const Visit& visit) const {
    const Index height = one_pass_height_ > 0 ? one_pass_height_ : Tallest;
    const Index tiles = rows_ / height;
    const Index done = tiles * height;
    if (tiles > 0) with_constant<Tallest>(height, [&](auto rows) { visit(0, tiles, rows); });
    if (done < rows_)
      with_constant<Tallest>(rows_ - done, [&](auto rows) { visit(done, 1, rows); });
  }

  /// The rows of a tile of which one stack is all of C, or 0. Memory is then read in order. Low
  /// tiles store in shorter bursts.
  [[nodiscard]] int one_pass_height() const {
    if (rows_ == 0 || row_vectors() == 0 || row_vectors() > product_vectors) return 0;
    const int tallest = product_rows<T>(static_cast<int>(row_vectors()));
    for (int height = static_cast<int>(smaller<Index>(rows_, least_stacked_rows));
         height <= tallest; ++height) {
      if (rows_ % height == 0) return height;
    }
    return 0;
  }

  [[nodiscard]] bool is_left_to_the_cpu(const GemmProblem<T>& problem) const {
    const auto is_short_run = [](const auto& operand) {
      const Index entries = operand.rows * operand.cols;
      const bool has_gaps = operand.member_stride() != 0 && operand.member_stride() != entries;
      return !needs_packing(operand) && !has_gaps &&
             entries * Index{sizeof(T)} <= most_bytes_fetched_unaided;
    };
    return prefetches_best_unaided() && one_pass_height_ > 1 && is_short_run(problem.a) &&
           is_short_run(problem.b) && is_short_run(problem.c);
  }

  [[nodiscard]] Stores stores_for(const GemmProblem<T>& problem) const {
    if (needs_packing(problem.b) || needs_packing(problem.c)) return Stores::cached;
    if (can_stream(problem)) return Stores::streamed;
    // Staging would interrupt the reading that the CPU follows.
    return prefetches_ && can_stream_groups(problem) ? Stores::staged : Stores::cached;
  }

  // Each is worked out from those before it.
  Index rows_;
  Index cols_;
  int one_pass_height_;
  bool prefetches_;
  Stores stores_;
};

}  // namespace shoal::detail::openmp
