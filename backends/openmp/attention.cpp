#include <shoal/backends/openmp/attention_sweep.hpp>
#include <shoal/backends/openmp/matrix/lookahead.hpp>

namespace shoal::detail::openmp {
namespace {

/// A head of one tile reads nothing twice, so the next is prefetched while the softmax is at work.
class NextHead {
 public:
  template <class T>
  NextHead(const AttentionProblem<T>& problem, const BatchIndex& head, Index steps)
      : is_wanted_(larger(problem.in.q.rows, problem.in.k.rows) <= attention_tile_rows),
        operands_{{problem.in.q, {head, 1}, steps},
                  {problem.in.k, {head, 1}, steps},
                  {problem.in.v, {head, 1}, steps},
                  {problem.o, {head, 1}, steps}} {}

  SHOAL_INLINE void step() {
    if (!is_wanted_) return;
    for (Lookahead& operand : operands_) operand.step();
  }

 private:
  bool is_wanted_;
  Lookahead operands_[4];
};

template <class T>
struct AttentionWorker {
  using Number = Widened<T>;
  using Vector = Simd<Number>;
  static constexpr Number none = -Limits<Number>::infinity;

  /// The softmax of a vector of queries, as far as their scores have been seen.
  struct Softmax {
    Vector largest = none;
    Vector sum = 0;
  };

  const TiledHeads<AttentionProblem<T>>& tiled;
  Scratch& scratch;
  const AttentionProblem<T>& problem = tiled.problem;
  Packed<Number> query_room = own_room(problem.in.q, scratch);
  Packed<Number> output_room = own_room(problem.o, scratch);
  Packed<Number> score_room{attention_tile_rows, attention_tile_rows, scratch};
  PassingRows<T> keys{problem.in.k, scratch};
  PassingRows<T> values{problem.in.v, scratch};

  SHOAL_FLATTEN void operator()(const Group& group) const {
    const BatchIndex head = tiled.head_of(group);
    const Index top = tiled.top_of(group);
    const Packed<Number> queries = pack(tile_of(problem.in.q, head, top).transposed(), query_room);
    const Packed<Number> output = output_room.corner(output_room.rows, queries.cols);
    const Matrix<Vector> output_vectors = output.vectors();
    fill(output_vectors, Vector(0));
    Softmax softmax[attention_tile_rows / Vector::width];
    NextHead next(problem, head, problem.in.k.rows * output_vectors.cols);

    const Index end = problem.in.visibility.end_of_keys(top + queries.cols - 1);
    for (Index first = 0; first < end; first += attention_tile_rows) {
      const Packed<Number> weights = find_scores<Owns::queries>(
          problem.in, head, keys.from(head, first, end), first, queries, top, score_room);
      for (Index v = 0; v < output_vectors.cols; ++v)
        absorb(softmax[v], weights.vectors().column(v), output_vectors.column(v), next);
      multiply_packed(values.from(head, first, end).transposed(), weights, output, Sums::add);
    }

    for (Index v = 0; v < output_vectors.cols; ++v) {
      const auto sees_none = softmax[v].sum == 0;
      const Vector inverse = 1 / select(sees_none, Vector(1), softmax[v].sum);
      for_each_entry(output_vectors.column(v),
                     [&](Vector& entry) { entry = select(sees_none, Vector(0), entry * inverse); });
    }
    unpack(output, tile_of(problem.o, head, top).transposed());
    if (problem.log_sum_exp.data != nullptr)
      store_log_sum_exp(softmax, tile_of(problem.log_sum_exp, head, top));
  }

  /// Turns scores into weights relative to the largest so far, and brings `output` to that level.
  static void absorb(Softmax& softmax, const Matrix<Vector>& scores, const Matrix<Vector>& output,
                     NextHead& next) {
    Vector largest = softmax.largest;
    for (Index j = 0; j < scores.rows; ++j) largest = larger(largest, scores[j]);
    // While every score is −∞, subtracting the largest would give NaN.
    const Vector shift = select(largest == none, Vector(0), largest);
    Vector sum = 0;
    for (Index j = 0; j < scores.rows; ++j) {
      next.step();
      scores[j] = exponential(scores[j] - shift);
      sum = sum + scores[j];
    }
    const Vector decay = exponential(softmax.largest - shift);
    add_product(sum, softmax.sum, decay);
    softmax = {largest, sum};
    for (Index i = 0; i < output.rows; ++i) output[i] = output[i] * decay;
  }

  static void store_log_sum_exp(const Softmax* softmax, const Matrix<Number>& result) {
    for (Index i = 0; i < result.rows; ++i) {
      const Softmax& of_vector = softmax[i / Vector::width];
      const int lane = static_cast<int>(i % Vector::width);
      const Number sum = get_lane(of_vector.sum, lane);
      result[i] = sum == 0 ? none : get_lane(of_vector.largest, lane) + std::log(sum);
    }
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const AttentionProblem<T>& problem) {
  for_each_tile<AttentionWorker<T>>(queue, problem, problem.batch, problem.in.q.rows,
                                    problem.in.k.rows);
  return attention_kernel;
}

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_TRY_RUN, AttentionProblem)

}  // namespace shoal::detail::openmp
