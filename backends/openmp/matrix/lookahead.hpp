#pragma once

#include <shoal/backends/openmp/tuning.hpp>
#include <shoal/core/batch.hpp>

namespace shoal::detail::openmp {

/// Prefetches an operand's next group a little at a time, so that memory and arithmetic overlap.
class Lookahead {
 public:
  /// It gets through that group in `steps` steps. With a `distance`, it keeps only so many bytes
  /// ahead of the present position.
  template <class Element>
  Lookahead(const MatrixBatch<Element>& batch, const Group& group, Index steps, Index distance = 0)
      : next_(&idle) {
    if (!lies_close(batch) || steps == 0) return;
    const Index bytes = group.size * batch.member_stride() * Index{sizeof(Element)};
    if (distance == 0) distance = larger<Index>(bytes, prefetch_bytes);
    next_ = reinterpret_cast<const char*>(batch.at(group.first).data) + distance;
    step_ = divide_rounding_up(bytes, steps);
  }

  template <int Bytes = 1, Cache Level = Cache::second>
  SHOAL_INLINE void step() {
    prefetch<Bytes, Level>(next_);
    next_ += step_;
  }

 private:
  /// What is prefetched in place of an operand that needs none, which saves a branch.
  static constexpr char idle = 0;

  const char* next_;
  Index step_ = 0;
};

}  // namespace shoal::detail::openmp
