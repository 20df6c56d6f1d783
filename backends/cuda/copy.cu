#include <shoal/backends/cuda/block/transfer.cuh>
#include <shoal/backends/cuda/launch.cuh>
#include <shoal/backends/cuda/tuning.hpp>

namespace shoal::detail::cuda {
namespace {

/// The axes, from the one along which an operand's entries lie closest.
template <class T>
std::array<Axis, 3> axes_by_distance(const MatrixBatch<T>& operand) {
  const std::array strides{operand.member_stride(), operand.row_stride, operand.col_stride};
  std::array axes{Axis::members, Axis::rows, Axis::cols};
  std::sort(axes.begin(), axes.end(), [&](Axis a, Axis b) {
    return distance_of(strides[static_cast<int>(a)]) < distance_of(strides[static_cast<int>(b)]);
  });
  return axes;
}

/// Doubles a box along each side's closest axis in turn, so that it is compact on both.
template <class T>
Box box_for(const CopyProblem<T>& problem) {
  const std::array extents{problem.batch.extents[0], problem.to.rows, problem.to.cols};
  const std::array sides{axes_by_distance(problem.to), axes_by_distance(problem.from)};
  std::array<int, 3> box{1, 1, 1};
  for (int turn = 0;
       box[0] * box[1] * box[2] * 3 <= 2 * streaming_tile_bytes / int{sizeof(T)} && turn < 32;
       ++turn) {
    for (const Axis axis : sides[turn % 2]) {
      int& side = box[static_cast<int>(axis)];
      const Index extent = extents[static_cast<int>(axis)];
      if (side == extent) continue;
      // A sliver at the edge would cost as much as a whole box.
      side = extent <= 3 * side ? static_cast<int>(extent) : 2 * side;
      break;
    }
  }
  return {box[0], box[1], box[2]};
}

/// A block reads a box in the source's order, and writes it in the destination's.
template <class T>
struct CopyPlan {
  Box box;
  Transfer<const T> from;
  Transfer<T> to;
  unsigned boxes_across;

  CopyPlan(const CopyProblem<T>& problem, SharedMemory& memory)
      : box(box_for(problem)),
        from(problem.from, tile_for(problem, memory), box, streaming_threads),
        to(problem.to, from.tile, box, streaming_threads),
        boxes_across(static_cast<unsigned>(divide_rounding_up(problem.to.cols, box.cols))) {}

 private:
  /// Pitches that allow packets if both sides could use them, and otherwise odd ones, so that a
  /// walk along any axis passes through all the banks.
  Tile<T> tile_for(const CopyProblem<T>& problem, SharedMemory& memory) const {
    if (problem.from.col_stride == 1 && problem.to.col_stride == 1)
      return memory.tile<T>(box.members, box.rows, box.cols);
    const int row_pitch = box.cols | 1;
    return memory.tile_with_pitches<T>(box.members, box.rows * row_pitch | 1, row_pitch);
  }
};

template <class T>
__global__ __launch_bounds__(streaming_threads) void copy_kernel(Grid grid, CopyPlan<T> plan) {
  const Group group = grid.group();
  const unsigned down = plan.boxes_across == 1 ? grid.part() : grid.part() / plan.boxes_across;
  const Index row = Index{down} * plan.box.rows;
  const Index col = Index{grid.part() - down * plan.boxes_across} * plan.box.cols;
  const Matrix<T> to =
      plan.to.operand.at(group.first).block(row, col, plan.box.rows, plan.box.cols);
  const Box box{group.size, static_cast<int>(to.rows), static_cast<int>(to.cols)};
  plan.from.load(&plan.from.operand.at(group.first)(row, col), box);
  finish_loads();
  plan.to.store(to.data, box);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const CopyProblem<T>& problem) {
  const bool by_columns = distance_of(problem.to.row_stride) < distance_of(problem.to.col_stride);
  const CopyProblem<T> by_rows =
      by_columns ? CopyProblem<T>{problem.batch, problem.from.transposed(), problem.to.transposed()}
                 : problem;
  SharedMemory memory;
  const CopyPlan<T> plan(by_rows, memory);
  const Index boxes = divide_rounding_up(by_rows.to.rows, plan.box.rows) *
                      divide_rounding_up(by_rows.to.cols, plan.box.cols);
  if (boxes > max_blocks) return std::nullopt;
  return launch(queue, problem.label, copy_kernel<T>,
                {"box in shared memory", streaming_threads, memory.bytes()},
                {problem.batch, plan.box.members, static_cast<unsigned>(boxes)}, plan);
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, CopyProblem)

}  // namespace shoal::detail::cuda
