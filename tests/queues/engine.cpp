// The batcher's threads and locks. ThreadSanitizer runs these too.

#include <deque>
#include <future>
#include <numeric>
#include <random>

#include <shoal/runtime/batcher/engine.hpp>

#include "queues/fakes.hpp"
#include "support/catch.hpp"

namespace shoal::test {
namespace {

using Entries = std::vector<Index>;

/// A request for factor·x + 1, with x counting up from `first`.
struct Sent {
  Sent(Engine& engine, Index first, Index count = 1, Index n = 4, const Affine& operation = {})
      : x(count * n), factor(operation.factor) {
    std::iota(x.begin(), x.end(), first);
    const Entries ones(n, 1);
    const std::array inputs{RequestInput{rows_of(x, n)}, RequestInput{rows_of(ones, n)}};
    request = engine.submit(match_inputs(Affine::type(), inputs), &operation, inputs);
  }

  /// Waits, and throws what the request does.
  [[nodiscard]] bool is_right() const {
    request->wait();
    request->throw_unless_completed();
    Entries y(x.size());
    std::copy_n(request->data() + 2 * sizeof(Index) * y.size(), sizeof(Index) * y.size(),
                reinterpret_cast<std::byte*>(y.data()));
    return std::ranges::equal(x, y, [&](Index in, Index out) { return out == factor * in + 1; });
  }

  Entries x;
  Index factor;
  std::shared_ptr<Request> request;
};

/// An engine whose thread is held inside its first launch, so that requests pile up.
struct HeldEngine {
  explicit HeldEngine(const BatcherOptions& options = {.latency_target = 10s})
      : engine(device, options), holder(engine, 0, 1, 1, {.on_launch = &hold}) {
    is_held.get_future().wait();
  }
  ~HeldEngine() { release(); }

  void release() {
    if (!std::exchange(is_released, true)) released.set_value();
  }

  /// A caller on a thread of its own, which is blocked by the time this returns.
  template <class... Arguments>
  std::future<Sent> send_blocked(Arguments... arguments) {
    const Index before = engine.statistics().blocked_callers;
    auto sent = std::async(std::launch::async, [=, this] { return Sent(engine, arguments...); });
    while (engine.statistics().blocked_callers == before) std::this_thread::yield();
    return sent;
  }

  std::promise<void> is_held;
  std::promise<void> released;
  bool is_released = false;
  const std::function<void(const PackedOperand&)> hold = [this](const PackedOperand&) {
    is_held.set_value();
    released.get_future().wait();
  };
  std::shared_ptr<LazyDevice> device = std::make_shared<LazyDevice>();
  Engine engine;
  Sent holder;
};

}  // namespace

TEST_CASE("requests share a launch if their shape and options are equal", "[engine]") {
  HeldEngine held;
  std::vector<Sent> sent;
  for (int i = 0; i < 10; ++i) {
    sent.emplace_back(held.engine, i, 1 + i % 2);
    sent.emplace_back(held.engine, i, 1, 5);
    sent.emplace_back(held.engine, i, 1, 4, Affine{.factor = 3});
  }
  CHECK(held.engine.statistics().queued_requests == 31);
  held.release();
  for (const Sent& request : sent) CHECK(request.is_right());
  CHECK(held.engine.statistics().batch_size.count() == 1 + 3);
  CHECK(held.engine.statistics().batch_size.largest() == 15);
}

TEST_CASE("a large request is split, and an empty one completes", "[engine]") {
  Engine engine(std::make_shared<LazyDevice>(), {.max_batch = 7});
  CHECK(Sent(engine, 0, 100).is_right());
  CHECK(Sent(engine, 0, 0).is_right());
  CHECK(Sent(engine, 0, 1, 0).is_right());
  CHECK(Sent(engine, 0, 2, 300'000).is_right());  // Each outgrows the staging memory.
  CHECK(engine.statistics().batch_size.largest() == 7);
  CHECK(engine.statistics().completed == 4);
}

TEST_CASE("a request that makes its launch throw fails alone", "[engine]") {
  HeldEngine held({.latency_target = 10s, .max_batch = 8});
  const Sent before(held.engine, 1);
  const Sent bad(held.engine, Affine::poison);
  const Sent bad_in_the_middle(held.engine, Affine::poison - 40, 30);
  const Sent after(held.engine, 2);
  held.release();
  CHECK(before.is_right());
  CHECK_THROWS_AS(bad.is_right(), std::domain_error);
  CHECK_THROWS_AS(bad_in_the_middle.is_right(), std::domain_error);
  CHECK(after.is_right());
  CHECK(held.engine.statistics().failed == 2);
}

TEST_CASE("a request can be cancelled until its launch", "[engine]") {
  HeldEngine held;
  const Sent cancelled(held.engine, Affine::poison);
  const Sent kept(held.engine, 1);
  CHECK_FALSE(held.holder.request->cancel());
  CHECK_FALSE(cancelled.request->wait_for(1ms));
  CHECK(cancelled.request->cancel());
  CHECK(cancelled.request->cancel());
  CHECK_THROWS_AS(cancelled.is_right(), Cancelled);
  held.release();
  CHECK(kept.is_right());
  CHECK_FALSE(kept.request->cancel());
  CHECK(held.engine.statistics().cancelled == 1);
  CHECK(held.engine.statistics().failed == 0);
}

TEST_CASE("a full queue refuses, but not another shape", "[engine]") {
  HeldEngine held({.max_queued_bytes = 10'000, .when_full = WhenFull::refuse});
  std::vector<Sent> sent;
  const auto flood = [&] {
    while (sent.size() < 100) sent.emplace_back(held.engine, 0);
  };
  CHECK_THROWS_AS(flood(), QueueFull);
  sent.emplace_back(held.engine, 0, 1, 5);
  CHECK_THROWS_WITH(Sent(held.engine, 0, 200), says("larger than max_queued_bytes"));
  held.release();
  for (const Sent& request : sent) CHECK(request.is_right());
  CHECK(held.engine.statistics().refused == 1);
  CHECK(held.engine.statistics().peak_queued_bytes <= 10'000);
}

TEST_CASE("a full queue blocks, and small requests do not pass a large one", "[engine]") {
  HeldEngine held({.max_queued_bytes = 10'000});
  const Sent filler(held.engine, 0, 40);
  auto large = held.send_blocked(0, 60, 5);
  auto small = held.send_blocked(0, 1, 6);  // There is room for it, but that is spoken for.
  held.release();
  CHECK(large.get().is_right());
  CHECK(small.get().is_right());
  CHECK(held.engine.statistics().peak_queued_bytes <= 10'000);
}

TEST_CASE("a shutdown completes or cancels every request", "[engine]") {
  const Pending pending = GENERATE(Pending::complete, Pending::cancel);
  HeldEngine held({.max_queued_bytes = 10'000, .max_batch = 3});
  const Sent waiting(held.engine, 0, 40);
  auto blocked = held.send_blocked(0, 40);
  auto shutdown = std::async(std::launch::async, [&] { held.engine.shutdown(pending); });
  CHECK_THROWS_AS(blocked.get(), Cancelled);
  held.release();
  shutdown.get();

  CHECK(held.holder.is_right());
  REQUIRE(waiting.request->is_ready());
  if (pending == Pending::complete) {
    CHECK(waiting.is_right());
  } else {
    CHECK_THROWS_AS(waiting.is_right(), Cancelled);
  }
  CHECK_THROWS_WITH(Sent(held.engine, 0), says("has been shut down"));
  CHECK(held.engine.statistics().queued_bytes == 0);
  CHECK(held.device->live_bytes + held.device->pinned_bytes == 0);
}

TEST_CASE("a resident operand is uploaded once, and lives as long as it is needed", "[engine]") {
  HeldEngine held;
  const std::size_t staging = held.device->live_bytes;
  auto resident = held.engine.keep(rows_of({10, 20, 30}, 3), /*is_on_host=*/true);

  const Affine operation;
  const Entries x{1, 2, 3};
  const std::array inputs{RequestInput{rows_of(x, 3)}, RequestInput{resident->array, &resident}};
  const RequestShape shape = match_inputs(Affine::type(), inputs);
  const std::array requests{held.engine.submit(shape, &operation, inputs),
                            held.engine.submit(shape, &operation, inputs)};
  Engine other(std::make_shared<LazyDevice>(), {});
  CHECK_THROWS_WITH(other.submit(shape, &operation, inputs), says("belongs to another batcher"));

  resident.reset();
  CHECK(held.device->live_bytes == staging + 3 * sizeof(Index));
  held.release();
  for (const auto& request : requests) {
    request->wait();
    const auto* y = reinterpret_cast<const Index*>(request->data()) + 3;
    CHECK(Entries(y, y + 3) == Entries{12, 24, 36});
  }
  CHECK(held.device->uploaded_bytes == 3 * sizeof(Index));
  CHECK(held.device->live_bytes == staging);

  const auto kept_to_the_end = held.engine.keep(rows_of(x, 3), /*is_on_host=*/false);
  held.engine.shutdown(Pending::complete);
  CHECK(held.device->live_bytes == 0);
}

TEST_CASE("more kinds than are remembered are served", "[engine]") {
  Engine engine(std::make_shared<LazyDevice>(), {});
  const Sent first(engine, 0);
  Index right = 0;
  for (Index factor = 0; factor < 3000; ++factor)
    right += Sent(engine, 0, 1, 4, {factor}).is_right();
  CHECK(right == 3000);
}

TEST_CASE("bad options are refused", "[engine]") {
  const auto start = [](const BatcherOptions& options) {
    Engine(std::make_shared<LazyDevice>(), options);
  };
  CHECK_THROWS_WITH(start({.latency_target = 0s}), says("latency_target"));
  CHECK_THROWS_WITH(start({.latency_target = Seconds(NAN)}), says("latency_target"));
  CHECK_THROWS_WITH(start({.max_queued_bytes = 0}), says("max_queued_bytes"));
  CHECK_THROWS_WITH(start({.max_batch = 0}), says("max_batch"));
}

TEST_CASE("eight threads that send, cancel and drop requests lose none", "[engine]") {
  constexpr int threads = 8;
  constexpr int each = 5000;
  const bool ends_early = GENERATE(false, true);
  const auto device = std::make_shared<LazyDevice>();
  Engine engine(device, {.max_queued_bytes = 40'000, .max_batch = 16});
  std::atomic<Index> accepted = 0;
  std::atomic<Index> wrong = 0;

  const auto check = [&](const Sent& sent, bool was_cancelled) {
    const bool is_bad = sent.x.front() == Affine::poison;
    try {
      wrong += !sent.is_right() || is_bad || was_cancelled;
    } catch (const Cancelled&) {
      wrong += !was_cancelled && !ends_early;
    } catch (const std::domain_error&) {
      wrong += !is_bad || was_cancelled;
    }
  };
  const auto client = [&](int thread) {
    std::minstd_rand random(thread + 1);
    std::deque<std::pair<Sent, bool>> unchecked;
    try {
      for (int i = 0; i < each; ++i) {
        const Index first = random() % 50 == 0 ? Affine::poison : thread * each + i;
        const Sent sent(engine, first, random() % 20 == 0 ? 40 : 1, 1 + i % 3);
        ++accepted;
        const bool was_cancelled = random() % 10 == 0 && sent.request->cancel();
        if (random() % 10 != 0) unchecked.emplace_back(sent, was_cancelled);
        if (random() % 500 == 0) engine.keep(rows_of(sent.x, 1), true);
        for (; unchecked.size() > 30; unchecked.pop_front()) std::apply(check, unchecked.front());
      }
    } catch (const Cancelled&) {
      wrong += !ends_early;
    }
    for (const auto& request : unchecked) std::apply(check, request);
  };

  std::vector<std::thread> clients;
  clients.reserve(threads);
  for (int thread = 0; thread < threads; ++thread) clients.emplace_back(client, thread);
  while (ends_early && engine.statistics().completed < each) std::this_thread::yield();
  if (ends_early) engine.shutdown(Pending::cancel);
  for (std::thread& thread : clients) thread.join();
  engine.shutdown(Pending::complete);

  const BatcherStatistics found = engine.statistics();
  CHECK(wrong == 0);
  CHECK((ends_early || accepted == threads * each));
  CHECK(found.completed + found.failed + found.cancelled == accepted);
  CHECK(found.peak_queued_bytes <= 40'000);
  CHECK(found.queued_bytes + device->live_bytes + device->pinned_bytes == 0);
}

}  // namespace shoal::test
