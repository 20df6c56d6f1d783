// Stride tests for operands that share memory. They say yes only with proof, and give up on
// strides too tangled to search quickly.
#pragma once

#include <shoal/core/array.hpp>

namespace shoal::detail {

/// The bytes that an operand covers.
struct Footprint {
  const void* data;
  Index element_size;
  const ArrayLayout* layout;
};

bool provably_overlap(const Footprint& first, const Footprint& second);

/// Whether two different indices lead to the same element.
bool provably_overlaps_itself(const ArrayLayout& layout);

inline constexpr int no_dimension = -1;

/// Whether each index leads to the same element in both. They may differ in the extent of one
/// dimension, counted from the last.
bool same_elements(const Footprint& first, const Footprint& second, int free_extent = no_dimension);

}  // namespace shoal::detail
