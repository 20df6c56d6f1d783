// Slicing, packing and copying arrays of any type and strides, on the calling thread.
#pragma once

#include <cstddef>
#include <functional>

#include <shoal/core/any_array.hpp>

namespace shoal::detail {

/// The entries' own, without gaps. A double, since strides of zero allow more than any memory.
double packed_bytes(const AnyArray& array);

/// Whether its entries are just these bytes from `data` on, with the last dimension fastest.
bool is_row_major(const AnyArray& array, std::size_t bytes);

/// From the lowest byte that a non-empty array touches, counted from its `data`, to the highest.
struct ByteRange {
  Index first;
  std::size_t size;
};
ByteRange bytes_spanned(const AnyArray& array);

AnyArray slice(AnyArray array, int dimension, Index first, Index count);

/// The same extents at `memory`, without gaps and with the last dimension fastest.
AnyArray row_major_at(const void* memory, AnyArray array);

/// The same, but with the dimensions in the order that the array's strides have.
AnyArray packed_at(const void* memory, AnyArray array);

/// Dimensions align at the last, and those that `from` lacks or has once are repeated. Conjugates
/// if exactly one of the two is marked so.
void copy_entries(const AnyArray& from, const AnyArray& to);

/// The same without conjugation, by a call of `copy` for each run that is contiguous on both sides.
using CopyRun = std::function<void(void* to, const void* from, std::size_t bytes)>;
void copy_runs(const AnyArray& from, const AnyArray& to, const CopyRun& copy);
std::size_t bytes_in_a_run(const AnyArray& from, const AnyArray& to);

}  // namespace shoal::detail
