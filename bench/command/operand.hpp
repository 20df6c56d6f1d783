// An input or a result, in host memory.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <shoal/core/any_array.hpp>

#include "command/scalar.hpp"
#include "command/shape.hpp"

namespace shoal::command {

using detail::max_batch_rank;
using detail::max_rank;

/// Every operand is seen as four batch dimensions, rows and columns, so that one instantiation of
/// a call serves all ranks. A dimension that is missing or broadcast has extent 1 and stride 0.
struct Layout {
  static constexpr int rows = max_batch_rank;
  static constexpr int cols = max_batch_rank + 1;

  std::array<Index, max_rank> extents{1, 1, 1, 1, 1, 1};
  std::array<Index, max_rank> strides{};
};

/// Zeroed memory that starts on a cache line.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t bytes)
      : lines_((bytes + sizeof(CacheLine) - 1) / sizeof(CacheLine)), bytes_(bytes) {}

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  template <class T>
  [[nodiscard]] T* as() {
    return reinterpret_cast<T*>(lines_.data());
  }
  template <class T>
  [[nodiscard]] const T* as() const {
    return reinterpret_cast<const T*>(lines_.data());
  }

 private:
  struct alignas(64) CacheLine {
    std::array<std::byte, 64> bytes;
  };

  std::vector<CacheLine> lines_;
  std::size_t bytes_ = 0;
};

struct Operand {
  Scalar scalar = Scalar::f64;
  Shape shape;  ///< As in its file.
  Layout layout;
  Buffer data;  ///< Empty until the whole job is known to fit.
  std::size_t batch_rank = 0;

  /// With the dimensions of `layout`.
  [[nodiscard]] detail::AnyArray array() const {
    detail::AnyArray found{{data.as<std::byte>(), {max_rank}}, traits_of(scalar).size};
    for (int d = 0; d < max_rank; ++d)
      found.layout.dimensions[d] = {layout.extents[d], layout.strides[d]};
    return found;
  }

  [[nodiscard]] double bytes_needed() const {
    return count_entries(shape) * static_cast<double>(traits_of(scalar).size);
  }
};

}  // namespace shoal::command
