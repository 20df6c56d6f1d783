// A device and an operation for the runtime's code that knows neither Kokkos nor a GPU.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <functional>
#include <stdexcept>
#include <utility>
#include <vector>

#include <shoal/runtime/batcher/kind.hpp>

namespace shoal::test {

using namespace detail;
using namespace std::chrono_literals;

/// Its memory is apart from the host's, and nothing happens on a lane until the same thread fences
/// it. So a copy or a fence that is missing gives wrong results.
class LazyDevice final : public Device {
 public:
  [[nodiscard]] const void* space() const override { return this; }
  [[nodiscard]] bool is_host() const override { return false; }
  [[nodiscard]] std::string hardware() const override { return "a lazy device"; }

  Memory allocate(std::size_t bytes, const char* /*label*/) override {
    peak_bytes = std::max<std::size_t>(peak_bytes, live_bytes += bytes);
    return counted(bytes, live_bytes);
  }
  Memory allocate_pinned(std::size_t bytes, const char* /*label*/) override {
    pinned_bytes += bytes;
    return counted(bytes, pinned_bytes);
  }

  void copy(Lane lane, void* to, const void* from, std::size_t bytes) override {
    if (lane == Lane::upload) uploaded_bytes += bytes;
    if (bytes > 0) queue(lane, [=] { std::memcpy(to, from, bytes); });
  }

  void fence(Lane lane) override {
    const auto steps = std::exchange(queued_on(lane), {});
    if (before_fence) before_fence(lane);
    for (const auto& step : steps) step();
  }

  static void queue(Lane lane, std::function<void()> step) {
    queued_on(lane).push_back(std::move(step));
  }

  std::atomic<std::size_t> live_bytes = 0;
  std::atomic<std::size_t> peak_bytes = 0;
  std::atomic<std::size_t> pinned_bytes = 0;
  std::atomic<std::size_t> uploaded_bytes = 0;
  std::function<void(Lane)> before_fence;

 private:
  static Memory counted(std::size_t bytes, std::atomic<std::size_t>& total) {
    auto* const data = new std::byte[bytes];
    std::memset(data, 0x5a, bytes);
    return {data, [bytes, &total](const std::byte* given) {
              total -= bytes;
              delete[] given;
            }};
  }

  static std::vector<std::function<void()>>& queued_on(Lane lane) {
    thread_local std::array<std::vector<std::function<void()>>, 3> lanes;
    return lanes[static_cast<int>(lane)];
  }
};

/// y = factor·x + b, on vectors of Index.
struct Affine {
  Index factor = 2;
  /// Called at each launch with its x, on the batcher's thread.
  const std::function<void(const PackedOperand& x)>* on_launch = nullptr;

  bool operator==(const Affine&) const = default;

  /// An x that starts with this makes the launch throw.
  static constexpr Index poison = -666;
  static constexpr Signature signature{"affine", "(n), (n) -> (n)"};

  static void call(const void* operation, const void* /*space*/, const PackedOperand* operands) {
    const Affine self = *static_cast<const Affine*>(operation);
    const PackedOperand x = operands[0], b = operands[1], y = operands[2];
    if (self.on_launch != nullptr) (*self.on_launch)(x);
    LazyDevice::queue(Lane::compute, [=] {
      const auto entries = [](const PackedOperand& of) {
        return reinterpret_cast<Index*>(of.data);
      };
      const Index n = x.item.extents[0];
      for (Index i = 0; i < y.count * n; ++i) {
        if (entries(x)[i] == poison) throw std::domain_error("poison");
        entries(y)[i] = self.factor * entries(x)[i] + entries(b)[i % (b.count * n)];
      }
    });
  }

  static const OperationType& type() {
    static constexpr OperationType described{
        &signature,
        "i64",
        {1, 1, 1},
        {sizeof(Index), sizeof(Index), sizeof(Index)},
        [](const void* self) -> std::shared_ptr<const void> {
          return std::make_shared<Affine>(*static_cast<const Affine*>(self));
        },
        [](const void* one, const void* other) {
          return *static_cast<const Affine*>(one) == *static_cast<const Affine*>(other);
        },
        call};
    return described;
  }
};

/// Rows of n entries.
inline AnyArray rows_of(const std::vector<Index>& entries, Index n) {
  return {{entries.data(), {2, {{{n == 0 ? 1 : std::ssize(entries) / n, n}, {n, 1}}}}},
          sizeof(Index)};
}

}  // namespace shoal::test
