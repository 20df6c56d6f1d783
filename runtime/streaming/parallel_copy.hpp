#pragma once

#include <shoal/core/any_array.hpp>

namespace shoal::detail {

/// `copy_entries` for arrays of one shape, on up to this many threads. One core cannot copy as fast
/// as a GPU's link takes it.
void copy_in_parallel(const AnyArray& from, const AnyArray& to, int threads);

}  // namespace shoal::detail
