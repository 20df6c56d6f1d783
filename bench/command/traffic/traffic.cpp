#include "command/traffic/traffic.hpp"

#include <algorithm>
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
  double offered_rate;
  LoadResult seen;
  BatcherStatistics batcher;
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
  [[nodiscard]] double worst_p99_us() const {
    double worst = 0;
    for (const LoadFigures& load : loads) worst = std::max(worst, load.seen.latency.percentile(99));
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
    const double mixed_rate = measure_capacities();
    const double rate = figures_.batched_rate;
    const auto burst = static_cast<Index>(rate * std::min(target_, duration_).count() / 4);
    measure_load("steady", one_shape_, rate / 2, 1);
    measure_load("bursty", one_shape_, rate / 2, std::max<Index>(burst, 2));
    measure_load("mixed", mixed_, mixed_rate / 2, 1);
    return figures_;
  }

 private:
  /// In turns, since a machine's speed drifts. Returns that of the mixed shapes.
  double measure_capacities() {
    constexpr int rounds = 5;
    const Seconds each = duration_ / (2 * rounds);
    std::vector<double> batched, capped, mixed, direct;
    for (const Clients warming : {Clients(one_shape_), Clients(capped_), Clients(mixed_)})
      saturated_rate(warming, each);
    for (int round = 0; round < rounds; ++round) {
      batched.push_back(saturated_rate(one_shape_, each));
      capped.push_back(saturated_rate(capped_, each));
      mixed.push_back(saturated_rate(mixed_, each));
      direct.push_back(direct_rate(each / 2));
    }
    figures_.batched_rate = bench::statistics_of(batched).median;
    figures_.capped_rate = bench::statistics_of(capped).median;
    figures_.direct_rate = bench::statistics_of(direct).median;
    return bench::statistics_of(mixed).median;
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

  void measure_load(const char* name, Clients clients, double rate, Index burst) {
    service_->reset_statistics();
    const LoadResult seen = replay(clients, rate, burst, duration_);
    figures_.lost += seen.lost;
    figures_.loads.push_back({name, rate, seen, service_->statistics()});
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
  for (const auto& [name, offered_rate, seen, batcher] : figures.loads) {
    loads[name] = {{"offered_per_s", offered_rate},
                   {"requests", seen.requests},
                   {"lost", seen.lost},
                   {"p50_us", microseconds * seen.latency.percentile(50)},
                   {"p95_us", microseconds * seen.latency.percentile(95)},
                   {"p99_us", microseconds * seen.latency.percentile(99)},
                   {"max_us", microseconds * seen.latency.largest()},
                   {"mean_batch", batcher.batch_size.mean()},
                   {"max_batch", batcher.batch_size.largest()},
                   {"peak_queue", batcher.peak_queued_requests},
                   {"idle_share", batcher.idle / batcher.elapsed}};
  }
  const nlohmann::ordered_json all{{"operation", options.operation},
                                   {"type", options.scalar},
                                   {"size", options.order},
                                   {"hardware", figures.hardware},
                                   {"lost", figures.lost},
                                   {"target_us", options.target_us},
                                   {"p99_us", figures.worst_p99_us()},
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
  print_line("Load", "a second", "p50, us", "p95, us", "p99, us", "mean batch", "peak queue",
             "idle");
  for (const auto& [name, offered_rate, seen, batcher] : figures.loads) {
    print_line(name, rounded(offered_rate), rounded(microseconds * seen.latency.percentile(50)),
               rounded(microseconds * seen.latency.percentile(95)),
               rounded(microseconds * seen.latency.percentile(99)),
               rounded(batcher.batch_size.mean(), 1), batcher.peak_queued_requests,
               rounded(100 * batcher.idle / batcher.elapsed) + "%");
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
