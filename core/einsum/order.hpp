// The order in which einsum multiplies its inputs, two at a time.
#pragma once

#include <vector>

#include <shoal/core/einsum/expression.hpp>

namespace shoal::detail::contraction {

/// Factors are numbered as they come to exist: the inputs, and then each pair's product.
struct Pair {
  int left;
  int right;
  /// The labels of the product: those of the two that something else still needs.
  LabelSet kept;
};

/// The order with the fewest multiply-adds, for labels of these extents. Beyond ten factors the
/// search would take too long, so the cheapest pairs are taken until ten are left.
std::vector<Pair> choose_order(const std::vector<LabelSet>& inputs, LabelSet output,
                               const ForEachLabel& extents);

/// The entries of an array with these labels.
double size_of(LabelSet labels, const ForEachLabel& extents);

}  // namespace shoal::detail::contraction
