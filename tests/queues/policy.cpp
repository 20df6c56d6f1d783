// The batcher's policy, on a simulated clock and a device whose launches take a known time.

#include <map>
#include <random>

#include <shoal/runtime/batcher/scheduler.hpp>

#include "queues/fakes.hpp"
#include "support/catch.hpp"

namespace shoal::test {
namespace {

constexpr CostModel like_a_gpu{20us, 50ns};

struct Arrival {
  Seconds time;
  /// The length of its vectors, which chooses its queue.
  Index shape = 1;
  Index count = 1;
};

class Simulation {
 public:
  explicit Simulation(const BatcherOptions& options = {}, const CostModel& guess = like_a_gpu)
      : scheduler_(options, [guess](const Kind&) { return guess; }, {}) {}

  Queue& queue_of(Index shape) {
    const Affine operation;
    return scheduler_.queue_for({&Affine::type(), {{{{shape, 1}}}}}, &operation);
  }

  /// Until every request has been served.
  void run(std::vector<Arrival> arrivals) {
    std::ranges::stable_sort(arrivals, {}, &Arrival::time);
    auto next = arrivals.begin();
    const auto admit_arrivals = [&] {
      for (; next != arrivals.end() && next->time <= now; ++next) {
        scheduler_.push(queue_of(next->shape), {nullptr, 0, next->count, next->time, 1});
      }
    };
    for (Batch batch; next != arrivals.end() || !scheduler_.is_empty(); admit_arrivals()) {
      if (const Seconds due = scheduler_.launch_time(); due > now) {
        now = next == arrivals.end() ? due : std::min(due, std::max(now, next->time));
        continue;
      }
      scheduler_.take(now, now, batch);
      const Index shape = batch.queue->kind.items[0].extents[0];
      batch.matrices_run = 0;
      for (const Portion& part : batch.parts) batch.matrices_run += part.count;
      const Seconds duration = cost_of(shape).of(batch.matrices_run);
      now += duration;
      admit_arrivals();
      scheduler_.finish(batch, now);

      launches.push_back(batch.matrices_run);
      finished[shape] = now;
      for (const Portion& part : batch.parts) {
        if (part.is_last()) latency[shape].add((now - part.arrival).count());
      }
    }
  }

  [[nodiscard]] Seconds worst_latency(Index shape = 1) { return Seconds(latency[shape].largest()); }
  [[nodiscard]] BatcherStatistics statistics() const { return scheduler_.statistics(now); }
  [[nodiscard]] Scheduler& scheduler() { return scheduler_; }

  std::function<CostModel(Index shape)> cost_of = [](Index) { return like_a_gpu; };
  Seconds now{};
  std::vector<Index> launches;
  std::map<Index, Distribution> latency;
  std::map<Index, Seconds> finished;

 private:
  Scheduler scheduler_;
};

std::vector<Arrival> evenly(Seconds gap, int count, Index shape = 1, Seconds start = {}) {
  std::vector<Arrival> arrivals;
  arrivals.reserve(count);
  for (int i = 0; i < count; ++i) arrivals.push_back({start + i * gap, shape});
  return arrivals;
}

std::vector<Arrival> at_random(double rate, int count, Index shape = 1) {
  std::mt19937 random(shape);
  std::exponential_distribution<double> gap(rate);
  std::vector<Arrival> arrivals;
  for (Seconds time{}; std::ssize(arrivals) < count; time += Seconds(gap(random))) {
    arrivals.push_back({time, shape});
  }
  return arrivals;
}

std::vector<Arrival> operator+(std::vector<Arrival> some, const std::vector<Arrival>& more) {
  some.insert(some.end(), more.begin(), more.end());
  return some;
}

bool is_about(Seconds actual, Seconds expected, double tolerance = 1e-6) {
  return std::abs(actual / expected - 1) < tolerance;
}

}  // namespace

TEST_CASE("a lone request is launched at once", "[policy]") {
  Simulation simulation;
  SECTION("the first of all") { simulation.run({{5ms}}); }
  SECTION("each of a slow stream") { simulation.run(evenly(100us, 50)); }
  SECTION("one that follows a burst, after a silence") {
    simulation.run(evenly(1us, 500));
    simulation.latency.clear();
    simulation.run({{simulation.now + 1ms}});
  }
  CHECK(is_about(simulation.worst_latency(), like_a_gpu.of(1)));
}

TEST_CASE("a caller that waits for each result is never kept waiting", "[policy]") {
  const CostModel cost = GENERATE(like_a_gpu, CostModel{1us, 100ns});
  Simulation simulation({}, cost);
  simulation.cost_of = [&](Index) { return cost; };
  for (int i = 0; i < 50; ++i) simulation.run({{simulation.now}});
  CHECK(is_about(simulation.worst_latency(), cost.of(1)));
}

TEST_CASE("a request waits for company that is on its way, within the target", "[policy]") {
  const Seconds target = GENERATE(Seconds(200us), Seconds(1ms));
  Simulation simulation({.latency_target = target});
  simulation.run(evenly(5us, 20'000));
  // Without waiting, a launch would take the four that arrived during the last.
  CHECK(simulation.statistics().batch_size.mean() > 0.2 * target / 5us);
  CHECK(simulation.worst_latency() < target / 2);
}

TEST_CASE("the wait ends when the company stops coming", "[policy]") {
  Simulation simulation({.latency_target = 1s});
  simulation.run(evenly(1us, 100));
  CHECK(simulation.now < 100us + 25us + like_a_gpu.of(100));
  CHECK(simulation.launches.size() <= 3);
}

TEST_CASE("batches grow with the rate of arrival, and the target holds", "[policy]") {
  double earlier_mean = 0;
  for (const double rate : {1e3, 1e5, 1e6, 1e7}) {
    CAPTURE(rate);
    Simulation simulation;
    simulation.run(at_random(rate, 100'000));
    CHECK(simulation.worst_latency() < 1ms);
    CHECK(simulation.statistics().batch_size.mean() > earlier_mean);
    earlier_mean = simulation.statistics().batch_size.mean();
  }
}

TEST_CASE("a deep queue is served in launches of a quarter of the target", "[policy]") {
  Simulation simulation;
  simulation.run(evenly(0s, 100'000));
  CHECK(is_about(like_a_gpu.of(std::ranges::max(simulation.launches)), 250us, 0.01));
  CHECK(simulation.now < 1.1 * 100'000 * like_a_gpu.per_matrix);
}

TEST_CASE("a target that cannot be met does not cost the throughput", "[policy]") {
  Simulation simulation({.latency_target = 1us});
  simulation.run(evenly(0s, 100'000));
  CHECK(simulation.now < 1.3 * 100'000 * like_a_gpu.per_matrix);
}

TEST_CASE("a wrong first guess is put right", "[policy]") {
  const double launch_error = GENERATE(0.05, 1.0, 20.0);
  const double matrix_error = GENERATE(0.05, 20.0);
  Simulation simulation({},
                        {launch_error * like_a_gpu.launch, matrix_error * like_a_gpu.per_matrix});
  for (int round = 0; round < 30; ++round) {
    simulation.run({{simulation.now + 1ms}, {simulation.now + 2ms, 1, 4000}});
  }
  const CostModel learnt = simulation.queue_of(1).pacer.cost();
  CHECK(is_about(learnt.launch, like_a_gpu.launch, 0.05));
  CHECK(is_about(learnt.per_matrix, like_a_gpu.per_matrix, 0.05));
}

TEST_CASE("one very slow launch changes the model by less than a factor of two", "[policy]") {
  CostModel model = like_a_gpu;
  model.learn(100, 5s);
  CHECK(model.of(100) < 2 * like_a_gpu.of(100));
}

TEST_CASE("late results shorten the wait, and timely ones restore it", "[policy]") {
  Pacer pacer(like_a_gpu, 1ms, 1000);
  for (int i = 0; i <= 500; ++i) pacer.note_arrival(i * 1us, /*has_company=*/true);
  const auto wait = [&] { return pacer.launch_time(10, 200us) - 200us; };
  CHECK(is_about(wait(), 250us));
  for (int i = 0; i < 2; ++i) pacer.note_launch(10, like_a_gpu.of(10), 900us);
  CHECK(is_about(wait(), 250us / 4.0));
  for (int i = 0; i < 32; ++i) pacer.note_launch(10, like_a_gpu.of(10), 100us);
  CHECK(is_about(wait(), 250us));
}

TEST_CASE("a flood of one shape does not starve another", "[policy]") {
  Simulation simulation;
  simulation.run(evenly(0s, 500'000, 1) + evenly(700us, 30, 2));
  CHECK(simulation.worst_latency(1) > 20ms);
  CHECK(simulation.worst_latency(2) < 300us);
}

TEST_CASE("floods share the device's time, whatever a matrix costs", "[policy]") {
  Simulation simulation;
  simulation.cost_of = [](Index shape) { return CostModel{20us, shape * Seconds(50ns)}; };
  simulation.run({{0s, 1, 2'000'000}, {0s, 10, 200'000}});
  CHECK(is_about(simulation.finished[1], simulation.finished[10], 0.05));
}

TEST_CASE("a queue that was idle has no credit to spend", "[policy]") {
  Simulation simulation;
  simulation.run({{0s, 1, 2'000'000}});
  const Seconds start = simulation.now;
  simulation.run({{start, 2, 2'000'000}, {start + 1ms, 1, 1}});
  CHECK(simulation.finished[1] - start < 1500us);
}

TEST_CASE("a long launch that delayed nobody leaves no debt", "[policy]") {
  Simulation simulation;
  simulation.cost_of = [](Index) { return CostModel{200ms, 50ns}; };
  simulation.run({{0s, 1}});
  simulation.cost_of = [](Index) { return like_a_gpu; };
  simulation.run({{1s, 2, 2'000'000}, {1s + 1ms, 1}});
  CHECK(simulation.finished[1] < 1s + 1500us);
}

TEST_CASE("the cap on a launch counts matrices, not requests", "[policy]") {
  Simulation simulation({.max_batch = 8});
  simulation.run({{0s, 1, 5}, {0s, 1, 5}, {0s, 1, 5}});
  CHECK(simulation.launches == std::vector<Index>{8, 7});
  CHECK(simulation.statistics().completed == 3);
}

TEST_CASE("a queue leaves room for others", "[policy]") {
  Simulation simulation({.max_queued_bytes = 1200});
  Scheduler& scheduler = simulation.scheduler();
  const auto flood = [&](Index shape) {
    Queue& queue = simulation.queue_of(shape);
    while (scheduler.has_room(queue, 10, {})) scheduler.push(queue, {nullptr, 0, 1, 0s, 10});
    return queue.bytes;
  };
  CHECK(scheduler.has_room(simulation.queue_of(1), 1200, {}));
  CHECK(flood(1) == 600);
  CHECK(flood(2) == 300);
  CHECK(scheduler.has_room(simulation.queue_of(3), 300, {}));
  CHECK_FALSE(scheduler.has_room(simulation.queue_of(3), 301, {}));
}

TEST_CASE("a caller passes blocked ones only if there is room for them too", "[policy]") {
  Simulation simulation({.max_queued_bytes = 1200});
  const Scheduler& scheduler = simulation.scheduler();
  const Queue& queue = simulation.queue_of(1);
  CHECK(scheduler.has_room(queue, 100, {.in_this_queue = 500, .in_others = 0}));
  CHECK_FALSE(scheduler.has_room(queue, 101, {.in_this_queue = 500, .in_others = 0}));
  // This one fits only while its queue stays empty.
  CHECK_FALSE(scheduler.has_room(queue, 1, {.in_this_queue = 700, .in_others = 0}));
  CHECK(scheduler.has_room(queue, 500, {.in_this_queue = 0, .in_others = 700}));
  CHECK_FALSE(scheduler.has_room(queue, 501, {.in_this_queue = 0, .in_others = 700}));
}

TEST_CASE("the statistics add up", "[policy]") {
  Simulation simulation;
  simulation.run({{1ms, 1, 100}, {1ms, 1, 100}, {2ms, 1, 1}});
  const BatcherStatistics found = simulation.statistics();
  CHECK(found.completed == 3);
  CHECK(found.matrices == 201);
  CHECK(found.peak_queued_requests == 2);
  CHECK(found.queued_requests == 0);
  CHECK(found.batch_size.count() == 2);
  CHECK(found.batch_size.largest() == 200);
  CHECK(is_about(found.elapsed, 2ms + like_a_gpu.of(1)));
  CHECK(is_about(found.idle, found.elapsed - like_a_gpu.of(200) - like_a_gpu.of(1)));
  CHECK(found.throughput() == 201 / found.elapsed.count());

  simulation.scheduler().reset_statistics(simulation.now);
  CHECK(simulation.statistics().completed == 0);
  CHECK(simulation.statistics().throughput() == 0);
}

TEST_CASE("percentiles are rounded up, by at most a 32nd", "[statistics]") {
  Distribution sizes;
  CHECK(sizes.percentile(50) == 0);
  for (int value = 1; value <= 60; ++value) sizes.add(value);
  CHECK(sizes.percentile(0) == 1);
  CHECK(sizes.percentile(50) == 30);
  CHECK(sizes.percentile(95) == 57);
  CHECK(sizes.percentile(100) == 60);
  CHECK(sizes.mean() == 30.5);
  CHECK_THROWS_AS(sizes.percentile(101), InvalidArgument);

  Distribution times;
  for (int value = 1; value <= 10'000; ++value) times.add(value * 1e-7);
  CHECK(times.percentile(99) >= 990e-6);
  CHECK(times.percentile(99) <= 990e-6 * 33 / 32);
}

}  // namespace shoal::test
