// What the kernels of attention share. A thread owns a tile of one head's queries or keys, one to
// a lane, and the others pass by. So a softmax needs nothing from other lanes, and only the owned
// rows are transposed.
#pragma once

#include <algorithm>

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/matrix/packed.hpp>
#include <shoal/backends/openmp/simd/exponential.hpp>

namespace shoal::detail::openmp {

enum class Owns { queries, keys };

/// A problem whose batch counts the owned tiles of all its heads.
template <class Problem>
struct TiledHeads {
  const Problem& problem;
  BatchShape heads;
  Index tiles;
  BatchShape batch{{heads.count() * tiles, 1, 1, 1}};

  [[nodiscard]] BatchIndex head_of(const Group& group) const {
    return heads.index(group.first.along[0] / tiles);
  }

  /// The first and the last take turns, which evens out the threads' work under a causal mask.
  [[nodiscard]] Index top_of(const Group& group) const {
    const Index turn = group.first.along[0] % tiles;
    return attention_tile_rows * (turn % 2 == 0 ? turn / 2 : tiles - 1 - turn / 2);
  }
};

template <class Worker, class Problem>
void for_each_tile(const Queue& queue, const Problem& problem, const BatchShape& heads, Index owned,
                   Index passing) {
  const TiledHeads<Problem> tiled{problem, heads, divide_rounding_up(owned, attention_tile_rows)};
  if (tiled.batch.count() == 0) return;
  const Index work = smaller(owned, attention_tile_rows) * (passing + 1) *
                     (2 * problem.in.head_size() + work_of_exponential);
  for_each_group<Worker>(queue, tiled, {1, work});
}

inline constexpr Kernel attention_kernel{Backend::openmp,
                                         "tiles, with a query or key in each lane"};

/// A tile of an operand's rows as they pass by: where they lie, or widened if they have 16 bits.
template <class T>
class PassingRows {
 public:
  PassingRows(const MatrixBatch<const T>& operand, Scratch& scratch)
      : operand_(operand), room_(is_half<T> ? attention_tile_rows : 0, operand.cols, scratch) {}

  /// As many as lie before `end`.
  [[nodiscard]] Matrix<const Widened<T>> from(const BatchIndex& head, Index first,
                                              Index end) const {
    const Matrix<const T> rows =
        operand_.at(head).from(first, 0).top_rows(smaller(end - first, attention_tile_rows));
    if constexpr (is_half<T>) {
      return pack(rows, room_).read_only();
    } else {
      return rows;
    }
  }

 private:
  const MatrixBatch<const T>& operand_;
  Packed<Widened<T>> room_;
};

/// The owned rows of an operand, as they lie.
template <class Element>
Matrix<Element> tile_of(const MatrixBatch<Element>& operand, const BatchIndex& head, Index top) {
  return operand.at(head).from(top, 0).top_rows(attention_tile_rows);
}

/// Room for the owned rows of an operand, as columns.
template <class Element>
Packed<Widened<std::remove_const_t<Element>>> own_room(const MatrixBatch<Element>& operand,
                                                       Scratch& scratch) {
  return {operand.cols, smaller(operand.rows, attention_tile_rows), scratch};
}

/// Fills `room` with a tile's scaled scores, and returns that corner. It has a row for each passing
/// row from `first` on, and a column for each owned one from `top` on. Where a key is not seen it
/// holds −∞.
template <Owns Which, class T, class Number = Widened<T>>
Packed<Number> find_scores(const AttentionInputs<T>& in, const BatchIndex& head,
                           const Matrix<const Number>& passing, Index first,
                           const Packed<Number>& own, Index top, const Packed<Number>& room) {
  const Packed<Number> scores = room.corner(passing.rows, own.cols);
  multiply_packed(passing, own, scores, Sums::replace);
  for_each_entry(scores.vectors(),
                 [scale = in.scale](Simd<Number>& score) { score = score * scale; });

  constexpr bool owns_keys = Which == Owns::keys;
  const Matrix<Number> by_queries = owns_keys ? Matrix<Number>(scores) : scores.transposed();
  const Index first_query = owns_keys ? first : top;
  const Index first_key = owns_keys ? top : first;
  const Matrix<const bool> mask = in.visibility.mask.at(head).from(first_query, first_key);
  constexpr Number hidden = -Limits<Number>::infinity;
  for (Index i = 0; i < by_queries.rows; ++i) {
    const Index end = std::clamp<Index>(in.visibility.end_of_keys(first_query + i) - first_key, 0,
                                        by_queries.cols);
    for (Index j = end; j < by_queries.cols; ++j) by_queries(i, j) = hidden;
    if (!in.visibility.has_mask()) continue;
    // By a table, since a branch on the mask would often be mispredicted.
    for (Index j = 0; j < end; ++j) {
      const Number choices[] = {hidden, by_queries(i, j)};
      by_queries(i, j) = choices[mask(i, j) ? 1 : 0];
    }
  }
  return scores;
}

}  // namespace shoal::detail::openmp
