#include "scorecard/contest.hpp"

#include <algorithm>
#include <exception>
#include <limits>

#include "scorecard/timing.hpp"
#include "scorecard/workload.hpp"

namespace shoal::scorecard {
namespace {

// How far a variant may trail before it is cut short: behind the best peer, and behind another
// variant of the same peer, since only a peer's best is ever compared.
constexpr double lag_behind_peers = 10;
constexpr double lag_behind_own_best = 2;

// A CPU is busy with a fraction of the batch, and no slower per matrix, so that is enough to find
// the hopeless variants. A GPU needs all of it.
constexpr Index trial_fraction = 16;
constexpr Index smallest_trial = 16;

double ns_or_infinity(const std::optional<Timing>& timing) {
  return timing ? timing->ns_per_matrix : std::numeric_limits<double>::infinity();
}

class Contest {
 public:
  Contest(Device& device, const Cell& cell)
      : device_(device), workload_(device, cell), result_{cell, workload_.traffic(), {}, {}, {}} {}

  /// Adds each variant to `timings` or to the failures, and returns whether all of them passed.
  bool enter(const Contender& contender, std::vector<Timing>& timings) {
    const std::size_t earlier_failures = result_.failures.size();
    for (const Variant& variant : contender.variants(result_.cell)) {
      const std::string impl = contender.name + (variant.name.empty() ? "" : "-") + variant.name;
      try {
        const double ns = measure(contender, variant, impl);
        workload_.check(variant.triangle);
        timings.push_back({contender.name, impl, variant.layout, ns});
      } catch (const std::exception& error) {
        result_.failures.push_back(impl + " (" + std::string(to_string(variant.layout)) +
                                   "): " + error.what());
      }
    }
    return result_.failures.size() == earlier_failures;
  }

  CellResult run(const Field& field) {
    for (const Contender& peer : field.peers.loaded) enter(peer, result_.peers);
    const bool shoal_passed = enter(field.shoal, result_.ours);
    const bool portable_passed = enter(field.portable, result_.ours);
    result_.ours_passed = shoal_passed && portable_passed;
    return result_;
  }

 private:
  double measure(const Contender& contender, const Variant& variant, const std::string& impl) {
    const double hopeless = lag_behind_peers * ns_or_infinity(fastest(result_.peers));
    const Index trial_count = result_.cell.count / trial_fraction;
    if (device_.backend() == Backend::openmp && trial_count >= smallest_trial) {
      const double ns = ns_per_matrix(variant, impl, trial_count, /*patience_ns=*/0);
      if (ns > hopeless) return ns;
    }
    const double beaten =
        lag_behind_own_best * ns_or_infinity(fastest(result_.peers, contender.name));
    return ns_per_matrix(variant, impl, result_.cell.count, std::min(hopeless, beaten));
  }

  double ns_per_matrix(const Variant& variant, const std::string& impl, Index count,
                       double patience_ns) {
    const TimedCall call = variant.prepare(workload_.arrange(variant.layout, count));
    const auto timed_run = [&] {
      workload_.refresh();
      return device_.time(call);
    };
    const double seconds_per_ns = 1e-9 * static_cast<double>(count);
    return median_seconds(impl, timed_run, patience_ns * seconds_per_ns) / seconds_per_ns;
  }

  Device& device_;
  Workload workload_;
  CellResult result_;
};

}  // namespace

CellResult run_contest(Device& device, const Field& field, const Cell& cell) {
  return Contest(device, cell).run(field);
}

std::optional<Timing> fastest(const std::vector<Timing>& timings, const std::string& contender,
                              std::optional<Layout> layout) {
  std::optional<Timing> best;
  for (const Timing& timing : timings) {
    const bool matches = (contender.empty() || timing.contender == contender) &&
                         timing.layout == layout.value_or(timing.layout);
    if (matches && timing.ns_per_matrix < ns_or_infinity(best)) best = timing;
  }
  return best;
}

}  // namespace shoal::scorecard
