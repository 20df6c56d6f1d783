#include <shoal/core/einsum/lowering.hpp>

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include <shoal/core/batch.hpp>
#include <shoal/core/error.hpp>

namespace shoal::detail::contraction {
namespace {

/// A lone product with a side longer than this is many vectors against one small matrix.
constexpr Index longest_small_side = 512;

class Lowering {
 public:
  Lowering(const Tensor& first, const Tensor* second, const Tensor& product,
           const ForEachLabel& extents)
      : first_(first), second_(second), product_(product), extents_(extents) {}

  [[nodiscard]] Lowered as_product(LabelSet batch_labels) const {
    LabelSet rows = last_kept_among(first_.labels & ~second_->labels & ~batch_labels);
    LabelSet cols = last_kept_among(second_->labels & ~first_.labels & ~batch_labels);
    if ((product_.labels & ~rows & ~cols) == 0 && is_long(rows) != is_long(cols)) {
      (is_long(rows) ? rows : cols) = 0;
    }
    const int sides = (rows != 0 ? 1 : 0) + (cols != 0 ? 1 : 0);
    if (summed_labels() == 0) return sides == 2 ? with(Method::outer, rows, cols) : as_loops();
    return with(sides == 2 ? Method::gemm : sides == 1 ? Method::gemv : Method::dot, rows, cols);
  }

  [[nodiscard]] Lowered as_sum(LabelSet batch_labels) const {
    if (summed_labels() != 0) return with(Method::trace, 0, 0);
    const LabelSet cols = last_kept_among(~batch_labels);
    return with(Method::copy, last_kept_among(~batch_labels & ~cols), cols);
  }

 private:
  [[nodiscard]] Lowered as_loops() const {
    return {Method::loops, nest_of(product_.labels, result), {}, {}, nest_of(summed_labels())};
  }

  [[nodiscard]] Lowered with(Method method, LabelSet rows, LabelSet cols) const {
    Lowered lowered{method, nest_of(product_.labels & ~rows & ~cols), nest_of(rows).loops[0],
                    nest_of(cols).loops[0], nest_of(summed_labels())};
    if (lowered.batch.depth > max_batch_rank || lowered.summed.depth > 1) return as_loops();
    Loop<roles>* const batch = lowered.batch.loops;
    if (batch[0].extent < extent_that_fills_groups) {
      std::swap(batch[0], *std::max_element(batch, batch + larger(lowered.batch.depth, 1),
                                            [](const Loop<roles>& a, const Loop<roles>& b) {
                                              return a.extent < b.extent;
                                            }));
    }
    return lowered;
  }

  [[nodiscard]] LabelSet summed_labels() const {
    return (first_.labels | (second_ != nullptr ? second_->labels : 0)) & ~product_.labels;
  }

  /// A set of one label, or of none.
  [[nodiscard]] LabelSet last_kept_among(LabelSet candidates) const {
    LabelSet last = 0;
    for (const Label label : product_.order) {
      if (contains(candidates & product_.labels, label)) last = only(label);
    }
    return last;
  }

  [[nodiscard]] bool is_long(LabelSet side) const {
    return nest_of(side).count() > longest_small_side;
  }

  /// With the shortest strides innermost, the `leading` operand's most of all.
  [[nodiscard]] Nest nest_of(LabelSet labels, Role leading = left) const {
    std::vector<Loop<roles>> loops;
    for (Label label = 0; label < label_count; ++label) {
      if (!contains(labels, label) || extents_[label] == 1) continue;
      loops.push_back({extents_[label],
                       {first_.strides[label], second_ != nullptr ? second_->strides[label] : 0,
                        product_.strides[label]}});
    }
    if (loops.size() > max_loops) {
      throw InvalidArgument(std::string(operation_label) + ": a step of this product would keep " +
                            "or sum more than " + std::to_string(max_loops) + " labels.");
    }
    const auto distances = [&](const Loop<roles>& loop) {
      return std::tuple(std::abs(loop.strides[leading]), std::abs(loop.strides[right]),
                        std::abs(loop.strides[result]));
    };
    std::stable_sort(loops.begin(), loops.end(),
                     [&](const auto& a, const auto& b) { return distances(a) < distances(b); });
    Nest nest;
    for (const Loop<roles>& loop : loops) nest.enclose(loop);
    return nest;
  }

  const Tensor& first_;
  const Tensor* second_;
  const Tensor& product_;
  const ForEachLabel& extents_;
};

}  // namespace

std::string_view to_string(Method method) {
  constexpr std::array names{"gemm", "gemv", "outer", "dot", "trace", "copy", "loops"};
  return names.at(static_cast<std::size_t>(method));
}

Lowered lower(const Tensor& first, const Tensor* second, const Tensor& product,
              LabelSet batch_labels, const ForEachLabel& extents) {
  const Lowering lowering(first, second, product, extents);
  return second != nullptr ? lowering.as_product(batch_labels) : lowering.as_sum(batch_labels);
}

}  // namespace shoal::detail::contraction
