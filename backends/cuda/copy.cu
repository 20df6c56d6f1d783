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

/// A box that is compact on both sides. Each side's closest axes grow to a run of memory first, and
/// then in turn until the tile is full.
template <class T>
Box box_for(const CopyProblem<T>& problem) {
  const std::array extents{problem.batch.extents[0], problem.to.rows, problem.to.cols};
  std::array<int, 3> box{1, 1, 1};
  const auto grow_to = [&](const std::array<Axis, 3>& axes, int run_bytes, int box_bytes) {
    int bytes = sizeof(T);
    for (const Axis axis : axes) {
      int& side = box[static_cast<int>(axis)];
      const Index extent = extents[static_cast<int>(axis)];
      // Short of the whole extent, a power of two, which wastes no threads.
      while (side < extent && 3 * bytes * side <= 2 * run_bytes &&
             3 * box[0] * box[1] * box[2] * int{sizeof(T)} <= 2 * box_bytes) {
        side = extent <= 3 * side ? static_cast<int>(extent) : 2 * side;
      }
      if (side < extent) return;
      bytes *= side;
    }
  };
  const auto reading = axes_by_distance(problem.from);
  const auto writing = axes_by_distance(problem.to);
  const bool interleaves = writing[0] == Axis::members;
  // A sector that is written in part costs more than one that is read in part.
  grow_to(writing, 512, 2 * copy_box_bytes);
  grow_to(reading, 128, (interleaves ? 2 : 1) * copy_box_bytes);
  grow_to(interleaves ? reading : writing, copy_box_bytes, copy_box_bytes);
  grow_to(reading, copy_box_bytes, copy_box_bytes);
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
  const BlockGroup group = grid.group();
  const unsigned down = plan.boxes_across == 1 ? group.part : group.part / plan.boxes_across;
  const Index row = Index{down} * plan.box.rows;
  const Index col = Index{group.part - down * plan.boxes_across} * plan.box.cols;
  const Matrix<T> extents = plan.to.operand.block(row, col, plan.box.rows, plan.box.cols);
  const Box box{group.size, static_cast<int>(extents.rows), static_cast<int>(extents.cols)};
  plan.from.load(group.corner_of(plan.from.operand, row, col), box);
  finish_loads();
  plan.to.store(group.corner_of(plan.to.operand, row, col), box);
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
