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

/// Whether each index leads to the same element in both.
bool same_elements(const Footprint& first, const Footprint& second);

}  // namespace shoal::detail
