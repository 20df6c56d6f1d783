#include "command/traffic/traffic.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <vector>

#include <nlohmann/json.hpp>

#include <shoal/runtime/host_cpu.hpp>

#include "command/runtime.hpp"
#include "command/traffic/loads.hpp"
#include "statistics.hpp"

namespace shoal::command {
namespace {

constexpr double microseconds = 1e6;

struct LoadFigures {
  const char* name;
  /// In requests a second, over all slices.
  double capacity = 0;
  double offered_rate = 0;
  LoadResult seen{};

  // From the batcher's statistics
  double launches = 0;
  double largest_batch = 0;
  Index peak_queue = 0;
  Seconds idle{};

  [[nodiscard]] double latency_us(double percent) const {
    return microseconds * seen.latency.percentile(percent);
  }
  [[nodiscard]] double p99_from_due_us() const {
    return microseconds * seen.latency_from_due.percentile(99);
  }
  [[nodiscard]] double mean_batch() const { return static_cast<double>(seen.requests) / launches; }
  [[nodiscard]] double idle_share() const { return std::min(1.0, idle / seen.elapsed); }
};

struct Figures {
  std::string hardware;
  Index lost = 0;
  /// Requests a second.
  double batched_rate = 0;
  double capped_rate = 0;
  double direct_rate = 0;
  std::vector<LoadFigures> loads;

  [[nodiscard]] double gain() const { return batched_rate / capped_rate; }
  [[nodiscard]] double worst_p99_us(
      Distribution LoadResult::*latency = &LoadResult::latency) const {
    double worst = 0;
    for (const LoadFigures& load : loads)
      worst = std::max(worst, (load.seen.*latency).percentile(99));
    return microseconds * worst;
  }
};

RequestKind checked_kind(const TrafficOptions& options) {
  require_request_operation(options.operation);
  if (options.order < 1 || options.order > 128) throw Failure("--size must be from 1 to 128");
  if (!(options.target_us >= 1 && options.target_us <= 1e7)) {
    throw Failure("--target-us must be from 1 to 10000000");
  }
  if (!(options.seconds > 0 && options.seconds <= 3600)) {
    throw Failure("--seconds must be above 0 and at most 3600");
  }
  for (const Scalar scalar : working_scalars) {
    if (traits_of(scalar).name == options.scalar && traits_of(scalar).built) {
      return {options.operation, scalar, options.order};
    }
  }
  throw Failure(
      concat("this build has no type '", options.scalar, "'. 'shoal info' lists those it has"));
}

class Trial {
 public:
  Trial(const TrafficOptions& options, const RequestKind& kind, const BackendChoice& backend)
      : duration_(options.seconds), target_(options.target_us / microseconds) {
    BatcherOptions settings{.latency_target = target_,
                            .max_queued_bytes = std::size_t{1} << 30,
                            .profile = options.profile};
    service_ = start_service(backend, settings);
    settings.max_batch = 1;
    settings.warn = [](const std::string& /*said_already*/) {};
    capped_service_ = start_service(backend, settings);

    one_shape_.push_back(service_->make_client(kind));
    capped_.push_back(capped_service_->make_client(kind));
    for (const int order : {(kind.order + 1) / 2, kind.order, 2 * kind.order}) {
      mixed_.push_back(service_->make_client({kind.operation, kind.scalar, order}));
    }
  }

  Figures measure() {
    figures_.hardware = service_->hardware();
    measure_rates();
    measure_load("steady", one_shape_, /*in_bursts=*/false);
    measure_load("bursty", one_shape_, /*in_bursts=*/true);
    measure_load("mixed", mixed_, /*in_bursts=*/false);
    return figures_;
  }

 private:
  /// In turns, since a machine's speed drifts.
  void measure_rates() {
    constexpr int rounds = 9;
    const Seconds each = duration_ / 20;
    for (const Clients warming : {Clients(one_shape_), Clients(capped_), Clients(mixed_)}) {
      saturated_rate(warming, each);
    }
    std::vector<double> batched, capped, direct;
    for (int round = 0; round < rounds; ++round) {
      batched.push_back(saturated_rate(one_shape_, each));
      capped.push_back(saturated_rate(capped_, each));
      direct.push_back(direct_rate(each / 2));
    }
    figures_.batched_rate = bench::statistics_of(batched).median;
    figures_.capped_rate = bench::statistics_of(capped).median;
    figures_.direct_rate = bench::statistics_of(direct).median;
  }

  double saturated_rate(Clients clients, Seconds duration) {
    const LoadResult result = saturate(clients, duration);
    figures_.lost += result.lost;
    if (result.lost == result.requests) throw Failure("no request got the right result");
    return result.rate();
  }

  double direct_rate(Seconds duration) {
    constexpr int calls_in_a_row = 16;
    const Seconds start = detail::time_now();
    double calls = 0;
    do {
      for (int call = 0; call < calls_in_a_row; ++call, ++calls)
        one_shape_.front()->call_directly();
    } while (detail::time_now() < start + duration);
    return calls / (detail::time_now() - start).count();
  }

  /// In slices, each at half of the capacity measured just before it. On a virtual machine that can
  /// change threefold within seconds, as its processors move from one chiplet to another.
  void measure_load(const char* name, Clients clients, bool in_bursts) {
    const double slices =
        std::max(1.0, std::round(duration_ / std::max(Seconds(0.1), 10 * target_)));
    const Seconds each = duration_ / slices;
    LoadFigures load{name};
    for (int slice = 0; slice < slices; ++slice) {
      const double capacity = saturated_rate(clients, each / 3);
      const auto burst = static_cast<Index>(capacity * std::min(target_, each).count() / 4);
      service_->reset_statistics();
      replay(clients, capacity / 2, in_bursts ? std::max<Index>(burst, 2) : 1, each, load.seen);

      const BatcherStatistics batcher = service_->statistics();
      load.capacity += capacity / slices;
      load.launches += static_cast<double>(batcher.batch_size.count());
      load.largest_batch = std::max(load.largest_batch, batcher.batch_size.largest());
      load.peak_queue = std::max(load.peak_queue, batcher.peak_queued_requests);
      load.idle += batcher.idle;
    }
    load.offered_rate = static_cast<double>(load.seen.requests) / duration_.count();
    figures_.lost += load.seen.lost;
    figures_.loads.push_back(load);
  }

  Seconds duration_;
  Seconds target_;
  std::unique_ptr<Service> service_;
  std::unique_ptr<Service> capped_service_;
  std::vector<std::unique_ptr<Client>> one_shape_;
  std::vector<std::unique_ptr<Client>> capped_;
  std::vector<std::unique_ptr<Client>> mixed_;
  Figures figures_;
};

void print_json(const TrafficOptions& options, const Figures& figures) {
  nlohmann::ordered_json loads = nlohmann::ordered_json::object();
  for (const LoadFigures& load : figures.loads) {
    loads[load.name] = {{"capacity_per_s", load.capacity},
                        {"offered_per_s", load.offered_rate},
                        {"requests", load.seen.requests},
                        {"lost", load.seen.lost},
                        {"p50_us", load.latency_us(50)},
                        {"p95_us", load.latency_us(95)},
                        {"p99_us", load.latency_us(99)},
                        {"max_us", load.latency_us(100)},
                        {"p99_from_due_us", load.p99_from_due_us()},
                        {"mean_batch", load.mean_batch()},
                        {"max_batch", load.largest_batch},
                        {"peak_queue", load.peak_queue},
                        {"idle_share", load.idle_share()}};
  }
  const nlohmann::ordered_json all{
      {"operation", options.operation},
      {"type", options.scalar},
      {"size", options.order},
      {"hardware", figures.hardware},
      {"lost", figures.lost},
      {"target_us", options.target_us},
      {"p99_us", figures.worst_p99_us()},
      {"p99_from_due_us", figures.worst_p99_us(&LoadResult::latency_from_due)},
      {"throughput_gain", figures.gain()},
      {"batched_per_s", figures.batched_rate},
      {"capped_per_s", figures.capped_rate},
      {"direct_per_s", figures.direct_rate},
      {"loads", loads}};
  std::cout << all.dump(2) << '\n';
}

void print_table(const TrafficOptions& options, const Figures& figures) {
  const auto rounded = [](double value, int digits = 0) {
    return concat(std::fixed, std::setprecision(digits), value);
  };
  print_row("Requests",
            concat(options.operation, " of order ", options.order, " in ", options.scalar));
  print_row("Hardware", figures.hardware);
  print_row("Batched", rounded(figures.batched_rate) + " a second");
  print_row("One a launch", rounded(figures.capped_rate) + " a second");
  print_row("Direct calls", rounded(figures.direct_rate) + " a second, with no queue or transfer");
  print_row("Gain", rounded(figures.gain(), 1) + "x");
  print_row("Worst p99", concat(rounded(figures.worst_p99_us()), " us, ",
                                figures.worst_p99_us() <= options.target_us ? "within" : "OVER",
                                " the target of ", rounded(options.target_us), " us"));
  print_row("Lost", concat(figures.lost));

  const auto print_line = [](std::string_view load, const auto&... cells) {
    std::cout << std::left << std::setw(7) << load << std::right;
    ((std::cout << std::setw(11) << cells), ...);
    std::cout << '\n';
  };
  std::cout << '\n';
  print_line("Load", "a second", "p50, us", "p95, us", "p99, us", "from due", "mean batch",
             "peak queue", "idle");
  for (const LoadFigures& load : figures.loads) {
    print_line(load.name, rounded(load.offered_rate), rounded(load.latency_us(50)),
               rounded(load.latency_us(95)), rounded(load.latency_us(99)),
               rounded(load.p99_from_due_us()), rounded(load.mean_batch(), 1), load.peak_queue,
               rounded(100 * load.idle_share()) + "%");
  }
}

}  // namespace

int run_traffic(const TrafficOptions& options) {
  const RequestKind kind = checked_kind(options);
  const BackendChoice& backend = find_backend(options.backend);
  // The client needs a processor of its own.
  const Runtime runtime({.host_threads = std::max(detail::host_cpu_count() - 1, 1)});
  const Figures figures = Trial(options, kind, backend).measure();
  (options.json ? print_json : print_table)(options, figures);
  return figures.lost == 0 ? exit_success : exit_flagged;
}

}  // namespace shoal::command
