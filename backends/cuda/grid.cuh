// Which matrices, and which part of them, belong to a block.
#pragma once

#include <shoal/backends/cuda/architecture.hpp>
#include <shoal/backends/cuda/thread/memory.cuh>
#include <shoal/core/batch.hpp>

namespace shoal::detail::cuda {

/// A block's share: one of the `parts` of a group.
struct BlockGroup : Group {
  unsigned part;
  unsigned parts;
  /// Whether the batch has one dimension, which spares most of the arithmetic on addresses.
  bool is_flat;

  /// Up to `count` of its members, from this one on.
  SHOAL_DEVICE BlockGroup some(int first_member, int count) const {
    BlockGroup few = *this;
    few.first.along[0] += first_member;
    few.size = smaller(count, size - first_member);
    return few;
  }

  /// The first entry of a member's matrix.
  template <class T>
  SHOAL_DEVICE T* start_of(const MatrixBatch<T>& operand, int member = 0) const {
    T* start = operand.data + (first.along[0] + member) * operand.member_stride();
    if (__builtin_expect(!is_flat, false)) {
      SHOAL_UNROLL
      for (int d = 1; d < max_batch_rank; ++d) start += first.along[d] * operand.batch_strides[d];
    }
    return start;
  }

  /// An entry of the first member's matrix.
  template <class T>
  SHOAL_DEVICE T* corner_of(const MatrixBatch<T>& operand, Index row, Index col) const {
    return start_of(operand) + row * operand.row_stride + col * operand.col_stride;
  }
};

/// A block for each of the `parts` of every `capacity` matrices. One launch covers those from
/// `first_group` on.
struct Grid {
  BatchShape batch;
  int capacity;
  unsigned parts = 1;
  Index first_group = 0;
  bool is_flat = batch.count() == batch.extents[0];
  /// Whether the kernel may start before the last one on its stream has ended.
  bool starts_early = false;

  /// A thread must call this, or `take_turn`, before it touches global memory.
  SHOAL_DEVICE BlockGroup group() const {
    take_turn();
    return group_at_once();
  }

  /// For a kernel that has work to do before it takes its turn.
  SHOAL_DEVICE BlockGroup group_at_once() const {
    const unsigned number = parts == 1 ? blockIdx.x : blockIdx.x / parts;
    const unsigned part = blockIdx.x - number * parts;
    if (__builtin_expect(!is_flat, false))
      return {batch.group(first_group + number, capacity), part, parts, false};
    const Index first = (first_group + number) * capacity;
    const int size = static_cast<int>(smaller<Index>(capacity, batch.extents[0] - first));
    return {{{{first, 0, 0, 0}}, size}, part, parts, true};
  }

  /// Waits for all that the last kernel writes, and lets the next one start and wait likewise.
  SHOAL_DEVICE void take_turn() const {
    if constexpr (architecture.early_starts) {
      if (!starts_early) return;
      asm volatile("griddepcontrol.wait;" ::: "memory");
      asm volatile("griddepcontrol.launch_dependents;");
    }
  }
};

}  // namespace shoal::detail::cuda
