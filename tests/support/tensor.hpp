// An array of any rank and type, in the memory of the execution space under test.
#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "support/flat_array.hpp"

namespace shoal::test {

enum class Order {
  last_fastest,
  first_fastest,
  /// As the first, but from a start that is barely aligned.
  shifted,
  /// Negative strides, with a gap after each entry.
  reversed,
  /// As the first, but with the last two dimensions exchanged.
  by_columns,
};

inline constexpr std::array all_orders{Order::last_fastest, Order::first_fastest, Order::shifted,
                                       Order::reversed};

/// Values are given and read with the last index fastest, whatever the order in memory.
template <class T, std::size_t Rank>
class Tensor {
 public:
  using Extents = std::array<Index, Rank>;

  explicit Tensor(const Extents& extents, Order order = Order::last_fastest)
      : extents_(extents), memory_(2 * size() + 2) {
    Index stride = order == Order::reversed ? -2 : 1;
    for (std::size_t step = 0; step != Rank; ++step) {
      const std::size_t turn = order == Order::by_columns && Rank > 1 && step < 2 ? 1 - step : step;
      const std::size_t d = order == Order::first_fastest ? step : Rank - 1 - turn;
      strides_[d] = stride;
      stride *= extents[d];
    }
    if (order == Order::shifted) first_ = 1;
    if (order == Order::reversed) first_ = 2 * size();
  }

  Tensor(const Extents& extents, const std::vector<T>& values, Order order = Order::last_fastest)
      : Tensor(extents, order) {
    std::vector<T> all = memory_.read();
    for (Index place = 0; place < size(); ++place) all[offset_of(place)] = values[place];
    memory_.write(all);
  }

  [[nodiscard]] const Extents& extents() const { return extents_; }

  [[nodiscard]] Index size() const {
    Index entries = 1;
    for (const Index extent : extents_) entries *= extent;
    return entries;
  }

  [[nodiscard]] auto view() const {
    return strided<Exec>(memory_.data() + first_, extents_, strides_);
  }

  /// Waits for the device. Throws if memory between or beyond the entries has been written.
  [[nodiscard]] std::vector<T> read() const {
    Kokkos::fence();
    std::vector<T> all = memory_.read();
    std::vector<T> values(size());
    for (Index place = 0; place < size(); ++place) {
      values[place] = all[offset_of(place)];
      std::memset(static_cast<void*>(&all[offset_of(place)]), spoiling_byte, sizeof(T));
    }
    const auto* const bytes = reinterpret_cast<const unsigned char*>(all.data());
    for (std::size_t byte = 0; byte < all.size() * sizeof(T); ++byte) {
      if (bytes[byte] != spoiling_byte) throw std::logic_error("a guard was overwritten");
    }
    return values;
  }

 private:
  [[nodiscard]] Index offset_of(Index place) const {
    Index offset = first_;
    for (std::size_t d = Rank; d-- != 0; place /= extents_[d]) {
      offset += place % extents_[d] * strides_[d];
    }
    return offset;
  }

  Extents extents_;
  Extents strides_{};
  Index first_ = 0;
  FlatArray<T> memory_;
};

}  // namespace shoal::test
