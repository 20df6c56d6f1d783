// Two kernels, which each recompute the weights: one for dQ, and one for dK and dV. No sum is split
// among threads, so their number does not show in the bits.

#include <shoal/backends/openmp/attention_sweep.hpp>
#include <shoal/backends/openmp/simd/vector_team.hpp>
#include <shoal/backends/openmp/simd/widening.hpp>

namespace shoal::detail::openmp {
namespace {

/// What the gradients need to know of a tile's queries, besides their rows of Q and dO.
template <class T>
struct QueryNotes {
  using Number = Widened<T>;
  using Vector = Simd<Number>;

  /// It is +∞ for a query that sees no key, whose weights are then zero.
  Number log_sum_exp[attention_tile_rows] = {};
  /// dO·O
  Number baseline[attention_tile_rows] = {};

  QueryNotes(const AttentionBackwardProblem<T>& problem, const BatchIndex& head, Index top) {
    constexpr Number infinity = Limits<Number>::infinity;
    const Matrix<const Number> saved = tile_of(problem.log_sum_exp, head, top);
    const Matrix<const T> o = tile_of(problem.o, head, top);
    const Matrix<const T> d_o = tile_of(problem.d_o, head, top);
    for (Index i = 0; i < o.rows; ++i) {
      Vector sum = 0;
      for (Index j = 0; j < o.cols; j += Vector::width) {
        add_product(sum, load_run(&o(i, j), o.col_stride, o.cols - j),
                    load_run(&d_o(i, j), d_o.col_stride, o.cols - j));
      }
      baseline[i] = VectorTeam<Number>().sum(sum);
      log_sum_exp[i] = saved[i] == -infinity ? infinity : saved[i];
    }
  }

  /// Turns scores into their weights, and the weights' gradients into the scores'.
  template <Owns Which>
  void differentiate(const Matrix<Vector>& scores, const Matrix<Vector>& gradients) const {
    for (Index i = 0; i < scores.rows; ++i) {
      for (Index v = 0; v < scores.cols; ++v) {
        const auto of_queries = [&](const Number* notes) {
          return Which == Owns::keys ? Vector(notes[i]) : Vector::load(notes + v * Vector::width);
        };
        scores(i, v) = exponential(scores(i, v) - of_queries(log_sum_exp));
        gradients(i, v) = scores(i, v) * (gradients(i, v) - of_queries(baseline));
      }
    }
  }
};

/// The owned rows of a gradient, while they are summed.
template <class T>
class GradientTile {
  using Number = Widened<T>;

 public:
  GradientTile(const MatrixBatch<T>& operand, Scratch& scratch)
      : operand_(operand), room_(own_room(operand, scratch)) {}

  void clear() const { fill(room_.vectors(), Simd<Number>(0)); }

  void add(const Matrix<const Number>& passing, const Packed<Number>& weights) const {
    multiply_packed(passing.transposed(), weights, room_, Sums::add);
  }

  void store(const BatchIndex& head, Index top, Number factor = 1) const {
    for_each_entry(room_.vectors(), [=](Simd<Number>& entry) { entry = entry * factor; });
    unpack(room_, tile_of(operand_, head, top).transposed());
  }

 private:
  const MatrixBatch<T>& operand_;
  Packed<Number> room_;
};

template <class T>
struct QueryGradientsWorker {
  using Number = Widened<T>;

  const TiledHeads<AttentionBackwardProblem<T>>& tiled;
  Scratch& scratch;
  const AttentionBackwardProblem<T>& problem = tiled.problem;
  Packed<Number> query_room = own_room(problem.in.q, scratch);
  Packed<Number> d_o_room = own_room(problem.d_o, scratch);
  Packed<Number> score_room{attention_tile_rows, attention_tile_rows, scratch};
  Packed<Number> gradient_room{attention_tile_rows, attention_tile_rows, scratch};
  PassingRows<T> key_rows{problem.in.k, scratch};
  PassingRows<T> value_rows{problem.in.v, scratch};
  GradientTile<T> dq{problem.dq, scratch};

  void operator()(const Group& group) const {
    const BatchIndex head = tiled.head_of(group);
    const Index top = tiled.top_of(group);
    const Packed<Number> queries = pack(tile_of(problem.in.q, head, top).transposed(), query_room);
    const Packed<Number> d_o = pack(tile_of(problem.d_o, head, top).transposed(), d_o_room);
    const QueryNotes<T> notes(problem, head, top);
    dq.clear();
    const Index end = problem.in.visibility.end_of_keys(top + queries.cols - 1);
    for (Index first = 0; first < end; first += attention_tile_rows) {
      const Matrix<const Number> keys = key_rows.from(head, first, end);
      const Packed<Number> weights =
          find_scores<Owns::queries>(problem.in, head, keys, first, queries, top, score_room);
      const Packed<Number> gradients = gradient_room.corner(weights.rows, weights.cols);
      multiply_packed(value_rows.from(head, first, end), d_o, gradients, Sums::replace);
      notes.template differentiate<Owns::queries>(weights.vectors(), gradients.vectors());
      dq.add(keys, gradients);
    }
    dq.store(head, top, problem.in.scale);
  }
};

template <class T>
struct KeyGradientsWorker {
  using Number = Widened<T>;

  const TiledHeads<AttentionBackwardProblem<T>>& tiled;
  Scratch& scratch;
  const AttentionBackwardProblem<T>& problem = tiled.problem;
  Packed<Number> key_room = own_room(problem.in.k, scratch);
  Packed<Number> value_room = own_room(problem.in.v, scratch);
  Packed<Number> score_room{attention_tile_rows, attention_tile_rows, scratch};
  Packed<Number> gradient_room{attention_tile_rows, attention_tile_rows, scratch};
  PassingRows<T> query_rows{problem.in.q, scratch};
  PassingRows<T> d_o_rows{problem.d_o, scratch};
  GradientTile<T> dk{problem.dk, scratch};
  GradientTile<T> dv{problem.dv, scratch};

  void operator()(const Group& group) const {
    const BatchIndex key_head = tiled.head_of(group);
    const Index top = tiled.top_of(group);
    const Packed<Number> keys = pack(tile_of(problem.in.k, key_head, top).transposed(), key_room);
    const Packed<Number> values =
        pack(tile_of(problem.in.v, key_head, top).transposed(), value_room);
    dk.clear();
    dv.clear();
    for (Index sharer = 0; sharer < problem.sharers.count(); ++sharer) {
      add_head(problem.query_head(key_head, sharer), top, keys, values);
    }
    dk.store(key_head, top, problem.in.scale);
    dv.store(key_head, top);
  }

  void add_head(const BatchIndex& head, Index top, const Packed<Number>& keys,
                const Packed<Number>& values) const {
    const Index end = problem.in.q.rows;
    for (Index first = problem.in.visibility.first_query(top); first < end;
         first += attention_tile_rows) {
      const Matrix<const Number> queries = query_rows.from(head, first, end);
      const Matrix<const Number> d_o = d_o_rows.from(head, first, end);
      const Packed<Number> weights =
          find_scores<Owns::keys>(problem.in, head, queries, first, keys, top, score_room);
      const Packed<Number> gradients = gradient_room.corner(weights.rows, weights.cols);
      multiply_packed(d_o, values, gradients, Sums::replace);
      QueryNotes<T>(problem, head, first)
          .template differentiate<Owns::keys>(weights.vectors(), gradients.vectors());
      dv.add(d_o, weights);
      dk.add(queries, gradients);
    }
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const AttentionBackwardProblem<T>& problem) {
  const Index queries = problem.in.q.rows;
  const Index keys = problem.in.k.rows;
  for_each_tile<QueryGradientsWorker<T>>(queue, problem, problem.query_heads, queries, keys);
  for_each_tile<KeyGradientsWorker<T>>(queue, problem, problem.batch, keys,
                                       queries * problem.sharers.count());
  return attention_kernel;
}

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_TRY_RUN, AttentionBackwardProblem)

}  // namespace shoal::detail::openmp
