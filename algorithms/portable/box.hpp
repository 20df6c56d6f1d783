// Cuts a copy into boxes of members, rows and columns that are compact on both of its sides.
#pragma once

#include <algorithm>

#include <shoal/core/copy.hpp>

namespace shoal::detail {

/// One number for each of the three axes: members, rows and columns.
template <class Integer>
struct Triple {
  Integer along[3];

  SHOAL_INLINE Integer product() const { return along[0] * along[1] * along[2]; }

  template <class Other>
  SHOAL_INLINE Index dot(const Triple<Other>& other) const {
    return Index{along[0]} * other.along[0] + Index{along[1]} * other.along[1] +
           Index{along[2]} * other.along[2];
  }

  SHOAL_INLINE bool is_inside(const Triple& size) const {
    return along[0] < size.along[0] && along[1] < size.along[1] && along[2] < size.along[2];
  }
};

template <class T>
SHOAL_INLINE Triple<Index> strides_of(const MatrixBatch<T>& operand) {
  return {{operand.member_stride(), operand.row_stride, operand.col_stride}};
}

/// The axes, from the one along which entries lie closest.
inline std::array<int, 3> axes_by_distance(const Triple<Index>& strides) {
  std::array axes{0, 1, 2};
  std::sort(axes.begin(), axes.end(), [&](int a, int b) {
    return distance_of(strides.along[a]) < distance_of(strides.along[b]);
  });
  return axes;
}

/// Strides for a box in scratch memory, in an operand's order. They are odd, so that walking along
/// any axis goes through all the banks.
template <class T>
Triple<int> scratch_strides_for(const MatrixBatch<T>& operand, const Triple<int>& box) {
  Triple<int> strides{};
  int stride = 1;
  for (const int axis : axes_by_distance(strides_of(operand))) {
    strides.along[axis] = stride;
    if (box.along[axis] > 1) stride = stride * box.along[axis] | 1;
  }
  return strides;
}

template <class T>
Index scratch_elements_for(const MatrixBatch<T>& operand, const Triple<int>& box) {
  const Triple<int> last{{box.along[0] - 1, box.along[1] - 1, box.along[2] - 1}};
  return last.dot(scratch_strides_for(operand, box)) + 1;
}

/// How threads share a box so that neighbours touch neighbouring memory of an operand. Together
/// they cover a slab of the box, and each takes several steps along one axis.
struct Sweep {
  Triple<int> slab;
  /// What numbers the threads within the slab.
  Triple<int> numbering{};
  /// One step: the slab's thickness along that axis, and zero along the others.
  Triple<int> step{};
  int step_count;

  /// The slab's thickness is rounded to the nearest, so there can be more steps than asked for.
  static constexpr int max_steps(int steps) { return steps + steps / 2; }

  template <class T>
  Sweep(const MatrixBatch<T>& operand, const Triple<int>& box, int steps) : slab(box) {
    const std::array<int, 3> axes = axes_by_distance(strides_of(operand));
    int stepped = axes[2];  // The furthest that is long enough, or else the longest.
    for (const int axis : {axes[1], axes[0]}) {
      if (box.along[stepped] < steps && box.along[axis] > box.along[stepped]) stepped = axis;
    }
    slab.along[stepped] = larger(1, (box.along[stepped] + steps / 2) / steps);
    step_count = static_cast<int>(divide_rounding_up(box.along[stepped], slab.along[stepped]));
    step.along[stepped] = slab.along[stepped];
    int number = 1;
    for (const int axis : axes) {
      numbering.along[axis] = number;
      number *= slab.along[axis];
    }
  }

  /// Outside every box, for a thread that the slab does not need.
  SHOAL_INLINE Triple<int> start_of(int thread) const {
    Triple<int> start{};
    SHOAL_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      start.along[axis] =
          thread < slab.product() ? thread / numbering.along[axis] % slab.along[axis] : 1 << 20;
    }
    return start;
  }

  /// How far a thread can go from `start` before it leaves a box of this size.
  SHOAL_INLINE int room(const Triple<int>& start, const Triple<int>& size) const {
    int room = 0;
    SHOAL_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (step.along[axis] > 0) room = size.along[axis] - start.along[axis];
    }
    return start.is_inside(size) ? room : 0;
  }
};

/// A Sweep's step as plain numbers. The host works them out, or a device would for every entry.
struct SweepSteps {
  int count;
  int length;
  int in_scratch;
  Index in_memory;

  template <class T>
  SweepSteps(const Sweep& sweep, const MatrixBatch<T>& operand, const Triple<int>& scratch_strides)
      : count(sweep.step_count),
        length(static_cast<int>(sweep.step.dot(Triple<int>{{1, 1, 1}}))),
        in_scratch(static_cast<int>(sweep.step.dot(scratch_strides))),
        in_memory(sweep.step.dot(strides_of(operand))) {}
};

/// Doubles the box along each side's closest axis in turn, for as long as both sides can sweep it.
template <class T>
Triple<int> choose_box(const CopyProblem<T>& problem, int threads, int steps) {
  const Triple<Index> extents{{problem.batch.extents[0], problem.to.rows, problem.to.cols}};
  Triple<int> box{{1, 1, 1}};
  const auto try_side = [&](int axis, Index side) {
    constexpr Index max_bytes = 28 * Index{1024};
    Triple<int> candidate = box;
    candidate.along[axis] = static_cast<int>(side);
    const bool fits = side > box.along[axis] && side <= extents.along[axis] &&
                      Sweep(problem.from, candidate, steps).slab.product() <= threads &&
                      Sweep(problem.to, candidate, steps).slab.product() <= threads &&
                      scratch_elements_for(problem.from, candidate) * Index{sizeof(T)} <= max_bytes;
    if (fits) box = candidate;
    return fits;
  };
  const auto grow = [&](const std::array<int, 3>& axes) {
    return std::any_of(axes.begin(), axes.end(), [&](int axis) {
      const Index side = box.along[axis];
      const Index extent = extents.along[axis];
      // Near an axis's full length, equal parts of it: a sliver of a box costs as much as a whole.
      const Index parts = larger<Index>(1, (extent + side) / (2 * side));
      const Index wanted = parts <= 4 ? divide_rounding_up(extent, parts) : 2 * side;
      return try_side(axis, wanted) || (side == 2 && try_side(axis, 3));
    });
  };
  const auto source_axes = axes_by_distance(strides_of(problem.from));
  const auto destination_axes = axes_by_distance(strides_of(problem.to));
  while (grow(destination_axes)) grow(source_axes);
  return box;
}

}  // namespace shoal::detail
