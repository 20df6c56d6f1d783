// The extents of an array, as NumPy reports them.
#pragma once

#include <algorithm>
#include <vector>

#include <shoal/core/portability.hpp>

namespace shoal::command {

using Shape = std::vector<Index>;

/// A double, so that no header can make it overflow. It is exact for any array that fits a disk.
inline double count_entries(const Shape& shape) {
  if (std::find(shape.begin(), shape.end(), 0) != shape.end()) return 0;
  double count = 1;
  for (const Index extent : shape) count *= static_cast<double>(extent);
  return count;
}

/// Whether strides can be computed safely. Even an empty array can fail this.
inline bool is_addressable(Shape shape) {
  std::replace(shape.begin(), shape.end(), Index{0}, Index{1});
  return count_entries(shape) <= 0x1p51;
}

}  // namespace shoal::command
