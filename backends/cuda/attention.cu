#include <shoal/backends/cuda/attention/sweep.cuh>

namespace shoal::detail::cuda {
namespace {

template <class T>
struct AttentionPlan {
  SweepInputs<T> in;
  HeadOperand<T> o;
  MatrixBatch<Widened<T>> log_sum_exp;
};

/// The softmax of this lane's two rows, as far as their scores have been seen.
template <class T>
class OnlineSoftmax {
  using Real = Widened<T>;

 public:
  /// Turns scores into weights relative to the largest so far, and brings `output` to that level.
  template <class Scores, class Output>
  SHOAL_DEVICE void absorb(Scores& scores, Output& output) {
    Real largest[2] = {largest_[0], largest_[1]};
    scores.for_each([&](int half, int, Real score) { largest[half] = fmax(largest[half], score); });
    Real shift[2];
    Real decay[2];
    SHOAL_UNROLL
    for (int half = 0; half < 2; ++half) {
      largest[half] = fmax(largest[half], Quad::exchange(largest[half], 1));
      largest[half] = fmax(largest[half], Quad::exchange(largest[half], 2));
      // While every score is −∞, subtracting the largest would give NaN.
      shift[half] = largest[half] == none ? 0 : largest[half];
      decay[half] = weight_of<T>(largest_[half] - shift[half]);
      largest_[half] = largest[half];
    }
    Real sum[2] = {};
    scores.for_each([&](int half, int, Real& score) {
      score = weight_of<T>(score - shift[half]);
      sum[half] += score;
    });
    SHOAL_UNROLL
    for (int half = 0; half < 2; ++half) sum_[half] = sum_[half] * decay[half] + sum[half];
    output.for_each([&](int half, int, Real& entry) { entry *= decay[half]; });
  }

  template <class Output>
  SHOAL_DEVICE void normalise(Output& output) {
    Real inverse[2];
    SHOAL_UNROLL
    for (int half = 0; half < 2; ++half) {
      sum_[half] = Quad::sum(sum_[half]);
      inverse[half] = 1 / sum_[half];
    }
    output.for_each(
        [&](int half, int, Real& entry) { entry = sum_[half] == 0 ? 0 : entry * inverse[half]; });
  }

  /// After `normalise`.
  SHOAL_DEVICE Real log_sum_exp(int half) const { return largest_[half] + std::log(sum_[half]); }

 private:
  static constexpr Real none = -Limits<Real>::infinity;

  Real largest_[2] = {none, none};
  Real sum_[2] = {};
};

template <class T, int Width>
using ForwardSweep = Sweep<T, Width, AttentionPass::forward>;

template <class T, int Width, class Block = ForwardSweep<T, Width>>
SHOAL_KERNEL(Block)
attention_kernel(SHOAL_PLAN Grid grid, SHOAL_PLAN AttentionPlan<T> plan) {
  const SweepInputs<T>& in = plan.in;
  const BlockGroup head = grid.group();
  // Under a causal mask the last queries take longest, so they go first.
  const Block block(head.parts - 1 - head.part);
  const auto queries = block.load_own(0, {in.q, head});
  const bool* const mask = start_of_head(in.visibility.mask, head);

  Fragment<Widened<T>, Width> output;
  OnlineSoftmax<T> softmax;
  const int end = static_cast<int>(in.visibility.end_of_keys(block.last()));
  block.pass_by({in.k, head}, {in.v, head}, 0, end, [&](int first, int stage) {
    if (first < 0) return;
    auto weights = block.scores(in, mask, queries, block.passing_tile(stage, 0), first);
    softmax.absorb(weights, output);
    add_weighted_rows(output, weights, block.passing_tile(stage, 1));
  });
  softmax.normalise(output);
  queries.store(output, {plan.o, head}, block.top());

  if (plan.log_sum_exp.data == nullptr || Quad::rank() != 0) return;
  Widened<T>* const saved = head.start_of(plan.log_sum_exp);
  SHOAL_UNROLL
  for (int half = 0; half < 2; ++half) {
    if (block.row(half) < in.q.rows)
      saved[block.row(half) * plan.log_sum_exp.row_stride] = softmax.log_sum_exp(half);
  }
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const AttentionProblem<T>& problem) {
  const AttentionPlan<T> plan{problem.in, problem.o, problem.log_sum_exp};
  return with_head_width(problem.in, [&](auto width) {
    return ForwardSweep<T, width>::launch(queue, problem.label, attention_kernel<T, width>,
                                          problem.batch, plan);
  });
}

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_TRY_RUN, AttentionProblem)

}  // namespace shoal::detail::cuda
