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

/// The steps that number a box's entries in the order of an operand's memory.
template <class T>
Triple<int> numbering_for(const MatrixBatch<T>& operand, const Triple<int>& box) {
  Triple<int> steps{};
  int step = 1;
  for (const int axis : axes_by_distance(strides_of(operand))) {
    steps.along[axis] = step;
    step *= box.along[axis];
  }
  return steps;
}

/// Doubles the box along each side's closest axis in turn, for as long as it fits.
template <class T>
Triple<int> choose_box(const CopyProblem<T>& problem, int max_entries) {
  const Triple<Index> extents{{problem.batch.extents[0], problem.to.rows, problem.to.cols}};
  Triple<int> box{{1, 1, 1}};
  const auto grow = [&](const std::array<int, 3>& axes) {
    for (const int axis : axes) {
      int& side = box.along[axis];
      const Index room = max_entries / (box.product() / side);
      const Index wanted = std::min({Index{2} * side, extents.along[axis], room});
      if (wanted > side) {
        side = static_cast<int>(wanted);
        return true;
      }
    }
    return false;
  };
  const auto source_axes = axes_by_distance(strides_of(problem.from));
  const auto destination_axes = axes_by_distance(strides_of(problem.to));
  while (grow(destination_axes)) grow(source_axes);
  return box;
}

}  // namespace shoal::detail
