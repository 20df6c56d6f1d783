#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace shoal::detail {

/// A queue that keeps its memory. A std::deque would have one thread free what another allocates,
/// which makes both wait for the allocator.
template <class Item>
class Fifo {
 public:
  [[nodiscard]] std::size_t size() const { return items_.size() - first_; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] Item& front() { return items_[first_]; }
  [[nodiscard]] const Item& front() const { return items_[first_]; }

  Item& push(Item item) { return items_.emplace_back(std::move(item)); }

  Item pop() {
    Item item = std::move(front());
    ++first_;
    if (first_ > 4 * size()) {
      items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(first_));
      first_ = 0;
    }
    return item;
  }

 private:
  std::vector<Item> items_;
  std::size_t first_ = 0;
};

}  // namespace shoal::detail
