// A product's epilogue, which follows each group while its results are still in a cache.
#pragma once

#include <shoal/backends/openmp/batch/scratch.hpp>
#include <shoal/core/gemm.hpp>

namespace shoal::detail::openmp {

/// Applies it to a matrix, in place. The bias has the same extents, unless its pointer is null.
template <class T, class Result>
void apply_epilogue(const Matrix<T>& entries, const Matrix<const Result>& bias,
                    Activation activation);

template <class Worker, class T>
class WithEpilogue {
 public:
  WithEpilogue(const GemmProblem<T>& problem, Scratch& scratch)
      : problem_(problem), worker_{problem, scratch} {}

  void operator()(const Group& group) {
    worker_(group);
    if (problem_.epilogue.is_active()) finish(group);
  }

 private:
  SHOAL_NOINLINE void finish(const Group& group) const {
    const MatrixBatch<T>& c = problem_.c;
    const bool across_members = distance_of(c.member_stride()) < distance_of(c.col_stride);
    // Either one member, or one row of them all, with a column for each.
    const auto slice = [&]<class Element>(const MatrixBatch<Element>& batch, Index number) {
      const Matrix<Element> first = batch.at(group.first);
      if (across_members) {
        return Matrix<Element>{first.data + number * first.row_stride,
                               c.cols,
                               group.size,
                               first.col_stride,
                               batch.member_stride(),
                               first.conjugated};
      }
      Matrix<Element> member = first;
      member.data += number * batch.member_stride();
      return member;
    };
    for (Index number = 0; number < (across_members ? c.rows : group.size); ++number) {
      apply_epilogue(slice(c, number), slice(problem_.epilogue.bias, number),
                     problem_.epilogue.activation);
    }
  }

  const GemmProblem<T>& problem_;
  Worker worker_;
};

}  // namespace shoal::detail::openmp
