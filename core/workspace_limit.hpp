#pragma once

#include <cstddef>

namespace shoal::detail {

/// A call takes no more than this, unless a single matrix does.
inline constexpr std::size_t max_workspace_bytes = std::size_t{256} << 20;

}  // namespace shoal::detail
