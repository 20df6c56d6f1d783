#pragma once

#include <optional>

#include <shoal/core/batch.hpp>
#include <shoal/core/half.hpp>

namespace shoal {

/// The corner of the scores that the causal mask's diagonal passes through.
enum class CausalAlignment {
  /// The last query sees every key, as when the queries continue a sequence.
  bottom_right,
  /// The first query sees only the first key.
  top_left,
};

struct AttentionOptions {
  /// What Q·Kᵀ is multiplied by. The default is 1/√d.
  std::optional<double> scale{};
  bool causal = false;
  CausalAlignment alignment = CausalAlignment::bottom_right;
  /// Lets K and V have fewer heads than Q, in the last batch dimension. Each then serves a group of
  /// neighbours.
  bool grouped_heads = false;

  bool operator==(const AttentionOptions&) const = default;
};

namespace detail {

/// Which keys each query sees. A member of the batch is called a head.
struct Visibility {
  /// Queries by keys. Its pointer is null if there is none.
  MatrixBatch<const bool> mask;
  /// Query i sees no key beyond i + reach.
  Index reach;

  SHOAL_INLINE Index key_count() const { return mask.cols; }
  SHOAL_INLINE bool has_mask() const { return mask.data != nullptr; }

  /// One past the last key that this query or an earlier one may see.
  SHOAL_INLINE Index end_of_keys(Index query) const {
    return larger<Index>(smaller(query + reach + 1, key_count()), 0);
  }
  /// The first query that may see this key or a later one.
  SHOAL_INLINE Index first_query(Index key) const { return larger<Index>(key - reach, 0); }

  SHOAL_INLINE bool sees(const BatchIndex& head, Index query, Index key) const {
    return key <= query + reach && (!has_mask() || mask.at(head)(query, key));
  }
};

template <class T>
struct AttentionInputs {
  MatrixBatch<const T> q;
  MatrixBatch<const T> k;
  MatrixBatch<const T> v;
  Visibility visibility;
  Widened<T> scale;

  [[nodiscard]] Index head_size() const { return larger(q.cols, v.cols); }
};

template <class T>
struct AttentionProblem {
  static constexpr const char* label = "shoal::attention";

  BatchShape batch;
  AttentionInputs<T> in;
  MatrixBatch<T> o;
  /// Its pointer is null if it is not wanted.
  MatrixBatch<Widened<T>> log_sum_exp;

  [[nodiscard]] bool has_work() const { return batch.count() > 0 && o.rows > 0; }
};

template <class T>
struct AttentionBackwardProblem {
  static constexpr const char* label = "shoal::attention_backward";

  /// The heads of dK and dV, those that each of them sums over, and those of dQ. They have the same
  /// dimensions, each of which belongs to one of the first two.
  BatchShape batch;
  BatchShape sharers;
  BatchShape query_heads;
  AttentionInputs<T> in;
  MatrixBatch<const T> o;
  MatrixBatch<const Widened<T>> log_sum_exp;
  MatrixBatch<const T> d_o;
  MatrixBatch<T> dq;
  MatrixBatch<T> dk;
  MatrixBatch<T> dv;

  [[nodiscard]] bool has_work() const {
    return batch.count() > 0 && (dk.rows > 0 || (dq.rows > 0 && sharers.count() > 0));
  }

  SHOAL_INLINE BatchIndex query_head(BatchIndex key_head, Index sharer) const {
    const BatchIndex offset = sharers.index(sharer);
    SHOAL_UNROLL
    for (int d = 0; d < max_batch_rank; ++d) key_head.along[d] += offset.along[d];
    return key_head;
  }
};

/// The operands that both passes read, as the caller passed them.
template <class T>
struct AttentionArrays {
  Array<const T> q;
  Array<const T> k;
  Array<const T> v;
  std::optional<Array<const bool>> mask;
};

template <class T>
struct AttentionGradientArrays {
  Array<const T> o;
  Array<const Widened<T>> log_sum_exp;
  Array<const T> d_o;
  Array<T> dq;
  Array<T> dk;
  Array<T> dv;
};

template <class T>
AttentionProblem<T> make_attention_problem(AttentionArrays<T> arrays, Array<T> o_array,
                                           std::optional<Array<Widened<T>>> log_sum_exp_array,
                                           const AttentionOptions& options);

template <class T>
AttentionBackwardProblem<T> make_attention_backward_problem(AttentionArrays<T> arrays,
                                                            AttentionGradientArrays<T> gradients,
                                                            const AttentionOptions& options);

}  // namespace detail
}  // namespace shoal
