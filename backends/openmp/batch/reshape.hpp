// Trades a solve's columns for batch, or the reverse, so that lanes are full and factors reused.
#pragma once

#include <shoal/backends/openmp/backend.hpp>
#include <shoal/backends/openmp/simd/vector.hpp>

namespace shoal::detail::openmp {

/// Makes the columns the first batch dimension, if they outnumber the matrices and those are too
/// few to fill every thread's lanes. `factors` are the problem's other operands.
template <class Problem, class... Factors>
void spread_columns(const Queue& queue, Problem& problem, Factors&... factors) {
  constexpr int spare = max_batch_rank - 1;
  const Index lanes = Index{queue.threads} * lane_count<typename decltype(problem.x)::Value>;
  if (problem.batch.count() >= smaller(lanes, problem.x.cols)) return;
  if (problem.batch.extents[spare] != 1) return;

  const auto move_to_spare = [](Index* values, Index new_first) {
    values[spare] = values[0];
    values[0] = new_first;
  };
  move_to_spare(problem.batch.extents, problem.x.cols);
  move_to_spare(problem.b.batch_strides, problem.b.col_stride);
  move_to_spare(problem.x.batch_strides, problem.x.col_stride);
  (move_to_spare(factors.batch_strides, 0), ...);
  problem.b.cols = problem.x.cols = 1;
}

/// Calls `run(problem)`, perhaps in two parts. Vectors that share a factor become columns of fewer,
/// wider systems, so that each entry of the factor is loaded once for several of them. A column's
/// arithmetic does not depend on the other columns.
template <class Problem, class Run>
void with_vectors_as_columns(const Problem& problem, bool shares_factor, const Run& run) {
  constexpr int columns = 4;
  const Index count = problem.batch.extents[0];
  const Index systems = count / columns;
  if (!shares_factor || problem.x.cols != 1 || systems < 64) return run(problem);

  Problem wide = problem;
  Problem rest = problem;
  wide.batch.extents[0] = systems;
  rest.batch.extents[0] = count % columns;
  const auto split = [&](auto& wide_operand, auto& rest_operand) {
    const Index step = wide_operand.member_stride();
    rest_operand.data += systems * columns * step;
    wide_operand.cols = columns;
    // Members that lie side by side stay so. Otherwise a system's columns do.
    const bool side_by_side = problem.x.member_stride() == 1;
    wide_operand.col_stride = side_by_side ? systems * step : step;
    wide_operand.batch_strides[0] = side_by_side ? step : columns * step;
  };
  split(wide.b, rest.b);
  split(wide.x, rest.x);
  run(wide);
  if (rest.batch.extents[0] > 0) run(rest);
}

}  // namespace shoal::detail::openmp
