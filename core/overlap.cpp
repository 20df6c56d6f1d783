#include <shoal/core/overlap.hpp>

#include <algorithm>
#include <cstdlib>

namespace shoal::detail {
namespace {

/// The sums Σ step·count, each count running from zero to its own limit. Two operands overlap when
/// the distance between them is such a sum of their strides.
class ReachableOffsets {
 public:
  void add(Index step, Index limit) {
    if (step == 0 || limit == 0) return;
    span_ += step * limit;
    int place = 0;
    while (place < size_ && terms_[place].step > step) ++place;
    if (place < size_ && terms_[place].step == step) {
      terms_[place].limit += limit;
      return;
    }
    std::copy_backward(terms_.begin() + place, terms_.begin() + size_, terms_.begin() + size_ + 1);
    terms_[place] = {step, limit};
    ++size_;
  }

  [[nodiscard]] bool provably_contains(Index offset) const {
    int tries_left = 512;
    return search(0, offset, span_, tries_left);
  }

 private:
  struct Term {
    Index step;
    Index limit;
  };

  // Largest step first. Nested strides leave at most two or three counts to try at each level.
  bool search(int level, Index offset, Index span, int& tries_left) const {
    if (offset < 0 || offset > span) return false;
    if (level == size_) return true;
    const auto [step, limit] = terms_[level];
    const Index rest = span - step * limit;
    for (Index count = std::min(limit, offset / step); count >= 0; --count) {
      const Index remainder = offset - count * step;
      if (remainder > rest || --tries_left < 0) return false;
      if (search(level + 1, remainder, rest, tries_left)) return true;
    }
    return false;
  }

  std::array<Term, 2 * max_rank + 2> terms_{};
  int size_ = 0;
  Index span_ = 0;
};

struct ByteRange {
  Index lowest;
  Index highest;
};

ByteRange byte_range(const Footprint& footprint) {
  const auto start = static_cast<Index>(reinterpret_cast<std::uintptr_t>(footprint.data));
  ByteRange range{start, start + footprint.element_size - 1};
  for (int d = 0; d < footprint.layout->rank; ++d) {
    const auto [extent, stride] = footprint.layout->dimensions[d];
    (stride < 0 ? range.lowest : range.highest) += (extent - 1) * stride * footprint.element_size;
  }
  return range;
}

void add_steps(ReachableOffsets& offsets, const Footprint& footprint) {
  offsets.add(1, footprint.element_size - 1);
  for (int d = 0; d < footprint.layout->rank; ++d) {
    const auto [extent, stride] = footprint.layout->from_last(d);
    offsets.add(std::abs(stride) * footprint.element_size, extent - 1);
  }
}

/// Whether steps along dimension `d` can be undone by steps, either way, along the later ones.
bool later_dimensions_cancel(const ArrayLayout& layout, int d) {
  const auto [extent, stride] = layout.from_last(d);
  if (extent == 1) return false;
  ReachableOffsets offsets;
  offsets.add(std::abs(stride), extent - 2);
  Index centre = 0;
  for (int later = 0; later < d; ++later) {
    const Dimension other = layout.from_last(later);
    offsets.add(std::abs(other.stride), 2 * (other.extent - 1));
    centre += std::abs(other.stride) * (other.extent - 1);
  }
  return offsets.provably_contains(centre - std::abs(stride));
}

}  // namespace

bool provably_overlap(const Footprint& first, const Footprint& second) {
  if (first.layout->empty() || second.layout->empty()) return false;
  const ByteRange a = byte_range(first);
  const ByteRange b = byte_range(second);
  if (a.highest < b.lowest || b.highest < a.lowest) return false;

  // Walk up from the bottom of one and down from the top of the other, and see if they can meet.
  ReachableOffsets offsets;
  add_steps(offsets, first);
  add_steps(offsets, second);
  return offsets.provably_contains(b.highest - a.lowest);
}

bool provably_overlaps_itself(const ArrayLayout& layout) {
  if (layout.empty()) return false;
  for (int d = 0; d < layout.rank; ++d) {
    if (later_dimensions_cancel(layout, d)) return true;
  }
  return false;
}

bool same_elements(const Footprint& first, const Footprint& second, int free_extent) {
  if (first.data != second.data || first.element_size != second.element_size) return false;
  for (int d = 0; d < max_rank; ++d) {
    const Dimension a = first.layout->from_last(d);
    const Dimension b = second.layout->from_last(d);
    const bool in_step = a.stride == b.stride || std::min(a.extent, b.extent) == 1;
    if (!in_step || (a.extent != b.extent && d != free_extent)) return false;
  }
  return true;
}

}  // namespace shoal::detail
