#include "command/traffic/traffic.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <shoal/runtime/host_cpu.hpp>

#include "command/runtime.hpp"
#include "command/traffic/figures.hpp"
#include "command/traffic/loads.hpp"
#include "statistics.hpp"

namespace shoal::command {
namespace {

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

  TrafficFigures measure() {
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
  /// change threefold within seconds.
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
  TrafficFigures figures_;
};

}  // namespace

int run_traffic(const TrafficOptions& options) {
  const RequestKind kind = checked_kind(options);
  const BackendChoice& backend = find_backend(options.backend);
  // The client needs a processor of its own.
  const Runtime runtime({.host_threads = std::max(detail::host_cpu_count() - 1, 1)});
  const TrafficFigures figures = Trial(options, kind, backend).measure();
  (options.json ? print_json : print_table)(options, figures);
  return figures.lost == 0 ? exit_success : exit_flagged;
}

}  // namespace shoal::command
