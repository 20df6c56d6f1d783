// After the baselines, two kernels each recompute the weights: one for dK and dV, and one for dQ.
// No sum is split among blocks, so every run has the same bits.

#include <shoal/backends/cuda/attention/baselines.cuh>
#include <shoal/backends/cuda/attention/short_gradients.cuh>

namespace shoal::detail::cuda {
namespace {

template <class T, int Width>
using KeySweep = Sweep<T, Width, AttentionPass::key_gradients>;

/// The columns of dK and dV that a block's registers hold. Other blocks take the rest.
template <class T, int Width>
constexpr int slab_cols = sizeof(T) == sizeof(double) ? narrow_head : Width;

template <class T, int Width, class Block = KeySweep<T, Width>>
SHOAL_KERNEL(Block)
key_gradients_kernel(SHOAL_PLAN Grid grid, SHOAL_PLAN BackwardPlan<T> plan) {
  using Real = Widened<T>;
  constexpr int cols = slab_cols<T, Width>;
  const SweepInputs<T>& in = plan.in;
  const BlockGroup key_head = grid.group();
  const Block block(key_head.part / (Width / cols));
  const int left = static_cast<int>(key_head.part % (Width / cols)) * cols;
  const auto keys = block.load_own(0, {in.k, key_head});
  const auto values = block.load_own(1, {in.v, key_head});

  Fragment<Real, cols> dk;
  Fragment<Real, cols> dv;
  const int begin = static_cast<int>(in.visibility.first_query(block.first()));
  const int thread = static_cast<int>(threadIdx.x);
  const auto notes = [](int stage) { return Block::template notes<QueryNote<T>>(stage); };
  const auto add_tile = [&](const bool* mask, int first, int stage) {
    const auto queries = block.passing_tile(stage, 0);
    const auto d_o = block.passing_tile(stage, 1);
    auto weights = block.scores(in, mask, keys, queries, first);
    auto gradients = dot_rows<Owns::keys, Block::step>(values, d_o);
    weights.for_each([&](int, int j, Real& score,
                         Real& gradient) { notes(stage)[j].differentiate(score, gradient); },
                     gradients);
    add_weighted_rows(dv, weights, d_o, left);
    add_weighted_rows(dk, gradients, queries, left);
  };
#pragma unroll 1
  for (Index sharer = 0; sharer < plan.problem.sharers.count(); ++sharer) {
    const BlockGroup head{
        {plan.problem.query_head(key_head.first, sharer), 1}, 0, 1, /*is_flat=*/false};
    const bool* const mask = start_of_head(in.visibility.mask, head);
    const NoteSource<T> source(plan, head);
    block.pass_by({in.q, head}, {plan.d_o, head}, begin, static_cast<int>(in.q.rows),
                  [&](int first, int stage) {
                    PendingNote<T> next{};
                    if (thread < Block::step) next = source.fetch(first + Block::step + thread);
                    if (first >= begin) add_tile(mask, first, stage);
                    if (thread < Block::step) notes(stage ^ 1)[thread] = next.arrived();
                  });
  }
  dk.scale(in.scale);
  keys.store(dk, {plan.dk, key_head}, block.top(), left);
  values.store(dv, {plan.dv, key_head}, block.top(), left);
}

template <class T, int Width>
using QuerySweep = Sweep<T, Width, AttentionPass::query_gradients>;

template <class T, int Width, class Block = QuerySweep<T, Width>>
SHOAL_KERNEL(Block)
query_gradients_kernel(SHOAL_PLAN Grid grid, SHOAL_PLAN BackwardPlan<T> plan) {
  using Real = Widened<T>;
  const SweepInputs<T>& in = plan.in;
  const BlockGroup head = grid.group();
  const Block block(head.parts - 1 - head.part);
  const auto queries = block.load_own(0, {in.q, head});
  const auto d_o = block.load_own(1, {plan.d_o, head});
  const NoteSource<T> source(plan, head);
  const PendingNote<T> notes[2] = {source.fetch(block.row(0)), source.fetch(block.row(1))};
  const bool* const mask = start_of_head(in.visibility.mask, head);

  Fragment<Real, Width> dq;
  const int end = static_cast<int>(in.visibility.end_of_keys(block.last()));
  block.pass_by({in.k, head}, {in.v, head}, 0, end, [&](int first, int stage) {
    if (first < 0) return;
    const auto keys = block.passing_tile(stage, 0);
    auto weights = block.scores(in, mask, queries, keys, first);
    auto gradients = dot_rows<Owns::queries, Block::step>(d_o, block.passing_tile(stage, 1));
    weights.for_each([&](int half, int, Real& score,
                         Real& gradient) { notes[half].arrived().differentiate(score, gradient); },
                     gradients);
    add_weighted_rows(dq, gradients, keys);
  });
  dq.scale(in.scale);
  queries.store(dq, {plan.dq, head}, block.top());
}

template <int Width, class T>
bool launch_key_gradients(const Queue& queue, const BackwardPlan<T>& plan) {
  const AttentionBackwardProblem<T>& problem = plan.problem;
  const auto parts =
      static_cast<unsigned>(divide_rounding_up(plan.dq.rows, BaselineBlock::queries));
  launch(queue, problem.label, baseline_kernel<T, Width>, {"baselines", BaselineBlock::threads, 0},
         {problem.query_heads, 1, parts}, plan);
  return KeySweep<T, Width>::launch(queue, problem.label, key_gradients_kernel<T, Width>,
                                    problem.batch, plan, Width / slab_cols<T, Width>)
      .has_value();
}

/// The shape alone chooses the kernel for dQ, whose bits then owe nothing to the heads that share.
template <int Width, class T>
std::optional<Kernel> launch_all(const Queue& queue, const BackwardPlan<T>& plan) {
  const AttentionBackwardProblem<T>& problem = plan.problem;
  if constexpr (Width == narrow_head && has_short_gradients<T>) {
    if (is_short(problem.in)) {
      if (problem.sharers.count() > 1 && !launch_key_gradients<Width>(queue, plan))
        return std::nullopt;
      return ShortSweep<T>::launch(queue, problem.label, short_gradients_kernel<T>,
                                   problem.query_heads, plan);
    }
  }
  if (!launch_key_gradients<Width>(queue, plan)) return std::nullopt;
  return QuerySweep<T, Width>::launch(queue, problem.label, query_gradients_kernel<T, Width>,
                                      problem.query_heads, plan);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const AttentionBackwardProblem<T>& problem) {
  if (problem.sharers.count() == 0 || problem.dq.cols < ParkedBaseline<T>::size)
    return std::nullopt;
  const BackwardPlan<T> plan{problem};
  return with_head_width(problem.in, [&](auto width) -> std::optional<Kernel> {
    Queue rehearsal = queue;
    rehearsal.choose_only = true;
    if (!launch_all<width>(rehearsal, plan)) return std::nullopt;
    return launch_all<width>(queue, plan);
  });
}

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_TRY_RUN, AttentionBackwardProblem)

}  // namespace shoal::detail::cuda
