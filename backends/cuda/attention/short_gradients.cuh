// The backward pass of a head whose scores are one tile. It is bound by memory, so one block makes
// all three gradients, and reads each operand once. Where heads share their keys it makes only dQ.
#pragma once

#include <shoal/backends/cuda/attention/backward_plan.cuh>

namespace shoal::detail::cuda {

template <class T>
using ShortSweep = Sweep<T, narrow_head, AttentionPass::short_gradients>;

/// The fragments of a double would not fit the registers.
template <class T>
inline constexpr bool has_short_gradients = sizeof(T) < sizeof(double);

template <class T>
bool is_short(const AttentionInputs<T>& in) {
  return in.head_size() <= narrow_head && larger(in.q.rows, in.k.rows) <= warpgroup_rows;
}

/// Squareᵀ·Rows, where the square was `put` in a tile.
template <class T>
SHOAL_DEVICE auto weigh_by_columns(const HeadTile<T, narrow_head>& square,
                                   const HeadTile<T, narrow_head>& rows) {
  Fragment<Widened<T>, warpgroup_rows> weights;
  weights.for_each([&](int half, int j, Widened<T>& weight) {
    weight = *square.at(j, top_in_warpgroup() + weights.row(half));
  });
  Fragment<Widened<T>, narrow_head> sums;
  add_weighted_rows(sums, weights, rows);
  return sums;
}

template <class T, class Block = ShortSweep<T>>
SHOAL_KERNEL(Block)
short_gradients_kernel(SHOAL_PLAN Grid grid, SHOAL_PLAN BackwardPlan<T> plan) {
  using Real = Widened<T>;
  const SweepInputs<T>& in = plan.in;
  const BlockGroup head = grid.group();
  const Block block(0);
  const auto queries = block.load_own(0, {in.q, head});
  const auto d_o = block.load_own(1, {plan.d_o, head});
  block.load_passing({in.k, head}, {in.v, head}, 0, 0);
  const auto keys = block.passing_tile(0, 0);
  const auto values = block.passing_tile(0, 1);
  const Real* const saved = head.start_of(plan.problem.log_sum_exp);
  const Real shift[2] = {shift_for(plan.log_sum_exp(saved, block.row(0))),
                         shift_for(plan.log_sum_exp(saved, block.row(1)))};
  finish_tiles();

  auto weights = block.scores(in, head.start_of(in.visibility.mask), queries, keys, 0);
  auto gradients = dot_rows<Owns::queries, Block::step>(d_o, values);
  Real baseline[2] = {};
  weights.for_each(
      [&](int half, int, Real& weight, Real gradient) {
        weight = weight_of<T>(weight - shift[half]);
        add_product(baseline[half], weight, gradient);
      },
      gradients);
  for (Real& share : baseline) share = Quad::sum(share);
  weights.for_each([&](int half, int, Real weight,
                       Real& gradient) { gradient = weight * (gradient - baseline[half]); },
                   gradients);

  // Each tile is put to another use as soon as every warp is done with it.
  __syncthreads();
  values.put(weights);
  Fragment<Real, narrow_head> dq;
  add_weighted_rows(dq, gradients, keys);
  dq.scale(in.scale);
  __syncthreads();
  if (plan.problem.sharers.count() > 1) return d_o.store(dq, {plan.dq, head}, 0);
  keys.put(gradients);
  auto dv = weigh_by_columns(values, d_o);
  __syncthreads();
  d_o.store(dq, {plan.dq, head}, 0);
  values.store(dv, {plan.dv, head}, 0);
  auto dk = weigh_by_columns(keys, queries);
  dk.scale(in.scale);
  __syncthreads();
  keys.store(dk, {plan.dk, head}, 0);
}

}  // namespace shoal::detail::cuda
