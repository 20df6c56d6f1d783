#include "command/traffic/tune.hpp"

#include <algorithm>
#include <array>

#include <shoal/runtime/batcher/profile.hpp>

#include "command/output.hpp"
#include "command/progress_bar.hpp"
#include "command/runtime.hpp"
#include "command/traffic/service.hpp"
#include "statistics.hpp"

namespace shoal::command {
namespace {

/// What a request of so many matrices keeps the batcher busy for, in the median.
struct Timing {
  Seconds busy;
  double launches;
};

Timing time_request(Service& service, Client& client, Index matrices, int trials) {
  std::vector<double> seconds;
  std::vector<double> launches;
  for (int trial = 0; trial < trials; ++trial) {
    service.reset_statistics();
    client.submit(matrices);
    if (!client.collect_oldest()) throw Failure("a request got other bits than a direct call");
    const BatcherStatistics statistics = service.statistics();
    seconds.push_back((statistics.elapsed - statistics.idle).count());
    launches.push_back(static_cast<double>(statistics.batch_size.count()));
  }
  return {Seconds(bench::statistics_of(seconds).median), bench::statistics_of(launches).median};
}

/// Fits the model to a lone matrix and to about a mebibyte of them.
detail::Profile::Entry measure(Service& service, const RequestKind& kind) {
  const std::unique_ptr<Client> client = service.make_client(kind);
  const double many = std::clamp((1 << 20) / client->bytes_per_matrix(), 32.0, 4096.0);
  const Timing lone = time_request(service, *client, 1, 15);
  const Timing batch = time_request(service, *client, static_cast<Index>(many), 5);

  // Noise must not make either term vanish.
  const Seconds per_matrix =
      std::clamp((batch.busy - batch.launches * lone.busy) / std::max(many - batch.launches, 1.0),
                 0.01 * lone.busy / many, 0.9 * lone.busy);
  return {std::string(kind.operation),
          std::string(traits_of(kind.scalar).name),
          static_cast<Index>(client->bytes_per_matrix()),
          {lone.busy - per_matrix, per_matrix}};
}

std::vector<RequestKind> kinds_to_time(const std::vector<std::string>& chosen) {
  for (const std::string& name : chosen) require_request_operation(name);
  std::vector<RequestKind> kinds;
  for (const std::string_view operation : request_operations) {
    if (!chosen.empty() && std::ranges::find(chosen, operation) == chosen.end()) continue;
    for (const Scalar scalar : working_scalars) {
      if (!traits_of(scalar).built) continue;
      for (const int order : {4, 8, 16, 32, 64}) kinds.push_back({operation, scalar, order});
    }
  }
  return kinds;
}

detail::Profile measure_all(const BackendChoice& backend, const std::vector<RequestKind>& kinds) {
  const Runtime runtime;
  // With so long a target, only its size can split a request. An old profile plays no part.
  const std::unique_ptr<Service> service = start_service(
      backend, {.latency_target = Seconds(1000), .warn = [](const std::string& /*warning*/) {}});
  detail::Profile profile{service->hardware(), {}};
  ProgressBar bar("Tuning");
  for (const RequestKind& kind : kinds) {
    profile.entries.push_back(measure(*service, kind));
    bar.show(std::ssize(profile.entries), std::ssize(kinds));
  }
  return profile;
}

}  // namespace

void run_tune(const TuneOptions& options) {
  const std::vector<RequestKind> kinds = kinds_to_time(options.operations);
  const BackendChoice& backend = find_backend(options.backend);
  check_destination(options.path, "--out");
  const detail::Profile profile = measure_all(backend, kinds);
  write_file(options.path, detail::format_profile(profile));

  print_row("Hardware", profile.hardware);
  print_row("Measured", format_count(std::ssize(kinds), "kind of request", "kinds of request"));
  print_row("Wrote", options.path);
  print_row("To use it", "set SHOAL_PROFILE, or BatcherOptions::profile, to that file");
}

}  // namespace shoal::command
