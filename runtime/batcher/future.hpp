// The results of a request, and the wait for them.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

#include <shoal/runtime/batcher/request.hpp>
#include <shoal/runtime/operands.hpp>

namespace shoal {

/// A result in host memory, with the last dimension fastest. Unlike a View it copies deeply, and
/// any thread can make or destroy one without a fence, even after Kokkos has been finalised.
template <class Value, int Rank>
class HostArray {
 public:
  using value_type = Value;

  explicit HostArray(const std::array<Index, Rank>& extents) : extents_(extents) {
    Index size = 1;
    for (const Index extent : extents) size *= extent;
    entries_.resize(size);
  }

  [[nodiscard]] Index extent(int dimension) const { return extents_.at(dimension); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] Value* data() { return entries_.data(); }
  [[nodiscard]] const Value* data() const { return entries_.data(); }
  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }

  /// With no index for one that has no dimension, such as the `info` of a lone matrix.
  template <class... Indices>
  [[nodiscard]] const Value& operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) == Rank, "shoal: give an index for each dimension");
    Index offset = 0;
    [[maybe_unused]] int dimension = 0;
    ((offset = offset * extents_[dimension++] + static_cast<Index>(indices)), ...);
    return entries_[offset];
  }

  /// For use as an operand. It does not keep the array alive.
  [[nodiscard]] auto view() const& {
    using View = detail::UnmanagedView<const Value, Rank, Kokkos::LayoutRight, Kokkos::HostSpace>;
    return std::apply([&](auto... extents) { return View(data(), extents...); }, extents_);
  }
  void view() const&& = delete;

 private:
  std::array<Index, Rank> extents_;
  std::vector<Value> entries_;
};

/// Like std::future, with `cancel`. Dropping one neither waits nor cancels.
template <class... Results>
class Future {
 public:
  Future() = default;
  Future(std::shared_ptr<detail::Request> request, const detail::Kind& kind)
      : request_(std::move(request)) {
    for (int operand = 0; operand < kind.input_count(); ++operand) {
      input_bytes_ += request_->count() * kind.item_bytes(operand);
    }
    for (std::size_t result = 0; result < sizeof...(Results); ++result) {
      const std::size_t operand = kind.input_count() + result;
      items_[result] = {kind.type->item_ranks[operand], kind.items[operand]};
    }
  }
  Future(Future&&) noexcept = default;
  Future& operator=(Future&&) noexcept = default;

  /// False after `get`, and for one that came from no request. The others then throw Error.
  [[nodiscard]] bool valid() const { return request_ != nullptr; }

  [[nodiscard]] bool ready() const { return request().is_ready(); }
  void wait() const { request().wait(); }
  /// Returns whether it is ready.
  [[nodiscard]] bool wait_for(Seconds time) const { return request().wait_for(time); }

  /// Returns whether the request is cancelled. It is too late once a launch has taken any of it.
  bool cancel() const { return request().cancel(); }

  /// Waits, and returns the results in the order of the signature. Throws Cancelled, or what the
  /// operation threw.
  std::tuple<Results...> get() {
    wait();
    const std::shared_ptr<detail::Request> finished = std::move(request_);
    finished->throw_unless_completed();
    finished->prefetch();
    const std::byte* next = finished->data() + input_bytes_;
    const auto read_all = [&](const auto&... items) {
      // Braces keep them in order.
      return std::tuple<Results...>{
          read(std::type_identity<Results>(), finished->count(), items, next)...};
    };
    return std::apply(read_all, items_);
  }

 private:
  struct Item {
    int rank = 0;
    detail::ItemShape shape;
  };

  [[nodiscard]] detail::Request& request() const {
    if (!valid()) throw Error("shoal::Future: it has no request, or its results were taken.");
    return *request_;
  }

  template <class Value, int Rank>
  static HostArray<Value, Rank> read(std::type_identity<HostArray<Value, Rank>> /*type*/,
                                     Index count, const Item& item, const std::byte*& next) {
    const std::array<Index, 3> with_batch{count, item.shape.extents[0], item.shape.extents[1]};
    std::array<Index, Rank> extents{};
    std::copy_n(with_batch.begin() + (Rank > item.rank ? 0 : 1), Rank, extents.begin());
    HostArray<Value, Rank> result(extents);
    const std::size_t bytes = result.size() * sizeof(Value);
    if (bytes > 0) std::memcpy(static_cast<void*>(result.data()), next, bytes);
    next += bytes;
    return result;
  }

  std::shared_ptr<detail::Request> request_;
  std::size_t input_bytes_ = 0;
  std::array<Item, sizeof...(Results)> items_{};
};

}  // namespace shoal
