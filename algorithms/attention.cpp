// An item is one query or one key of one head, which the others pass in tiles.

#include <shoal/algorithms/attention.hpp>

#include <shoal/algorithms/dense/softmax.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

inline constexpr Index attention_tile = 128;

/// The inputs of one head.
template <class T>
struct AttentionHead {
  using Real = Widened<T>;
  static constexpr Real hidden = -Limits<Real>::infinity;

  const AttentionInputs<T>& in;
  BatchIndex index;
  Matrix<const T> q = in.q.at(index);
  Matrix<const T> k = in.k.at(index);
  Matrix<const T> v = in.v.at(index);

  /// Out of line, so that both passes get the same bits.
  [[nodiscard]] SHOAL_NOINLINE KOKKOS_FUNCTION Real score(Index query, Index key) const {
    return in.visibility.sees(index, query, key) ? in.scale * dense::row_dot(q, query, k, key)
                                                 : hidden;
  }
};

/// A row of a result, while it is summed.
template <class T>
class RowSum {
  using Real = Widened<T>;

 public:
  KOKKOS_FUNCTION RowSum(Index length, Arena<T>& arena)
      : length_(length), sums_(arena.take_widened(length)) {}

  template <class Worker>
  KOKKOS_FUNCTION void clear(const Worker& worker) const {
    worker.for_all(Index{0}, length_, [&](Index j) { sums_[j] = 0; });
    worker.sync();
  }

  /// Multiplies by `decay`, and adds the first rows of a matrix with these weights.
  template <class Worker>
  KOKKOS_FUNCTION void add(const Worker& worker, const Real* weights, const Matrix<const T>& rows,
                           Real decay = 1) const {
    worker.for_all(Index{0}, length_, [&](Index j) {
      Real sum = 0;
      for (Index i = 0; i < rows.rows; ++i) add_product<Real>(sum, weights[i], rows(i, j));
      sums_[j] = decay * sums_[j] + sum;
    });
    worker.sync();
  }

  /// Writes `last(sum)` for each entry.
  template <class Worker, class Last>
  KOKKOS_FUNCTION void store(const Worker& worker, const Matrix<T>& result, Index row,
                             const Last& last) const {
    worker.for_all(Index{0}, length_, [&](Index j) { result(row, j) = last(sums_[j]); });
    worker.sync();
  }

 private:
  Index length_;
  Real* sums_;
};

template <class T>
struct Job<AttentionProblem<T>> {
  using Real = Widened<T>;
  const AttentionProblem<T>& problem;
  Real* weights;
  RowSum<T> output;

  KOKKOS_FUNCTION Job(const AttentionProblem<T>& given, Arena<T>& arena)
      : problem(given), weights(arena.take_widened(attention_tile)), output(given.o.cols, arena) {}

  [[nodiscard]] Outline outline() const {
    return {problem.in.head_size(), smaller(problem.in.k.rows, attention_tile), problem.o.rows};
  }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    const AttentionHead<T> head{problem.in, item.index};
    const Index query = item.part;
    const Index end = problem.in.visibility.end_of_keys(query);
    Real largest = head.hidden;
    Real sum = 0;
    output.clear(worker);
    for (Index first = 0; first < end; first += attention_tile) {
      const Index count = smaller(end - first, attention_tile);
      const Real before = largest;
      largest = larger(before, dense::largest_of_row<Real>(worker, count, [&](Index j) {
                         return weights[j] = head.score(query, first + j);
                       }));
      // While every score is −∞, subtracting the largest would give NaN.
      const Real shift = largest == head.hidden ? 0 : largest;
      const Real decay = std::exp(before - shift);
      sum = decay * sum + dense::sum_of_row<Real>(worker, count, [&](Index j) {
              return weights[j] = std::exp(weights[j] - shift);
            });
      output.add(worker, weights, head.v.from(first, 0).top_rows(count), decay);
    }
    output.store(worker, item.of(problem.o), query,
                 [&](Real entry) { return sum == 0 ? 0 : entry / sum; });
    if (problem.log_sum_exp.data == nullptr) return;
    worker.once([&] { item.of(problem.log_sum_exp)[query] = largest + std::log(sum); });
  }
};

/// The parts of a head of dK are its keys, and then the queries of each head that shares it.
template <class T>
struct Job<AttentionBackwardProblem<T>> {
  using Real = Widened<T>;
  const AttentionBackwardProblem<T>& problem;
  Real* weights;
  Real* gradients;
  RowSum<T> dq_or_dk;
  RowSum<T> dv;

  KOKKOS_FUNCTION Job(const AttentionBackwardProblem<T>& given, Arena<T>& arena)
      : problem(given),
        weights(arena.take_widened(attention_tile)),
        gradients(arena.take_widened(attention_tile)),
        dq_or_dk(given.dq.cols, arena),
        dv(given.dv.cols, arena) {}

  [[nodiscard]] Outline outline() const {
    return {problem.in.head_size(),
            smaller(larger(problem.dq.rows, problem.dk.rows), attention_tile),
            problem.dk.rows + problem.sharers.count() * problem.dq.rows};
  }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    if (item.part < problem.dk.rows) return do_key(worker, item.index, item.part);
    const Index place = item.part - problem.dk.rows;
    do_query(worker, problem.query_head(item.index, place / problem.dq.rows),
             place % problem.dq.rows);
  }

  template <class Worker>
  KOKKOS_FUNCTION void do_query(const Worker& worker, const BatchIndex& index, Index query) const {
    const AttentionHead<T> head{problem.in, index};
    const Index end = problem.in.visibility.end_of_keys(query);
    dq_or_dk.clear(worker);
    for (Index first = 0; first < end; first += attention_tile) {
      const Index count = smaller(end - first, attention_tile);
      worker.for_all(Index{0}, count, [&](Index j) { differentiate(head, query, first + j, j); });
      worker.sync();
      dq_or_dk.add(worker, gradients, head.k.from(first, 0).top_rows(count));
    }
    dq_or_dk.store(worker, problem.dq.at(index), query,
                   [&](Real sum) { return problem.in.scale * sum; });
  }

  template <class Worker>
  KOKKOS_FUNCTION void do_key(const Worker& worker, const BatchIndex& index, Index key) const {
    const Index end = problem.dq.rows;
    dq_or_dk.clear(worker);
    dv.clear(worker);
    for (Index sharer = 0; sharer < problem.sharers.count(); ++sharer) {
      const AttentionHead<T> head{problem.in, problem.query_head(index, sharer)};
      for (Index first = problem.in.visibility.first_query(key); first < end;
           first += attention_tile) {
        const Index count = smaller(end - first, attention_tile);
        worker.for_all(Index{0}, count, [&](Index i) { differentiate(head, first + i, key, i); });
        worker.sync();
        dq_or_dk.add(worker, gradients, head.q.from(first, 0).top_rows(count));
        dv.add(worker, weights, problem.d_o.at(head.index).from(first, 0).top_rows(count));
      }
    }
    dq_or_dk.store(worker, problem.dk.at(index), key,
                   [&](Real sum) { return problem.in.scale * sum; });
    dv.store(worker, problem.dv.at(index), key, [](Real sum) { return sum; });
  }

  /// Puts a pair's weight, and the gradient of its score, in this place of the tile.
  SHOAL_NOINLINE KOKKOS_FUNCTION void differentiate(const AttentionHead<T>& head, Index query,
                                                    Index key, Index place) const {
    const Real log_sum_exp = problem.log_sum_exp.at(head.index)[query];
    const Matrix<const T> d_o = problem.d_o.at(head.index);
    const Real baseline = dense::row_dot(d_o, query, problem.o.at(head.index), query);
    weights[place] =
        log_sum_exp == head.hidden ? 0 : std::exp(head.score(query, key) - log_sum_exp);
    gradients[place] = weights[place] * (dense::row_dot(d_o, query, head.v, key) - baseline);
  }
};

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_RUN_FOR, AttentionProblem)
SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_RUN_FOR, AttentionBackwardProblem)

}  // namespace shoal::detail
