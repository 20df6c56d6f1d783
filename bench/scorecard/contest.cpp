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

// On a GPU, a kernel that runs this long is far behind, and a warm-up makes no difference to it.
constexpr double long_gpu_run_seconds = 0.25;

double ns_or_infinity(const std::optional<Timing>& timing) {
  return timing ? timing->ns_per_matrix : std::numeric_limits<double>::infinity();
}

class Contest {
 public:
  Contest(Device& device, const Field& field, const Cell& cell)
      : device_(device),
        field_(field),
        workload_(device, cell),
        result_{cell, workload_.traffic(), {}, {}, {}} {}

  CellResult run() {
    for (const Contender& peer : field_.peers.loaded) enter(peer, result_.peers);
    const bool shoal_passed = enter(field_.shoal, result_.ours);
    const bool portable_passed = enter(field_.portable, result_.ours);
    result_.ours_passed = shoal_passed && portable_passed;
    return result_;
  }

 private:
  /// Adds each variant to `timings` or to the failures, and returns whether all of them passed.
  bool enter(const Contender& contender, std::vector<Timing>& timings) {
    const std::size_t earlier_failures = result_.failures.size();
    for (const Variant& variant : contender.variants(result_.cell)) {
      const std::string impl = impl_name(contender, variant);
      try {
        const double ns = checked_ns(contender, variant);
        timings.push_back({contender.name, impl, layout_name(variant), ns});
      } catch (const std::exception& error) {
        result_.failures.push_back(impl + " (" + layout_name(variant) + "): " + error.what());
      }
    }
    return result_.failures.size() == earlier_failures;
  }

  double checked_ns(const Contender& contender, const Variant& variant) {
    const auto shoal = fastest(result_.ours, field_.shoal.name, layout_name(variant));
    if (shoal && variant.repeats_shoal &&
        variant.repeats_shoal(workload_.arrange(variant, result_.cell.count))) {
      return shoal->ns_per_matrix;
    }
    const double ns = measure(contender, variant);
    workload_.check(variant.conventions);
    return ns;
  }

  double measure(const Contender& contender, const Variant& variant) {
    const double hopeless = lag_behind_peers * ns_or_infinity(fastest(result_.peers));
    const double beaten =
        lag_behind_own_best * ns_or_infinity(fastest(result_.peers, contender.name));
    const double patience_ns = std::min(hopeless, beaten);
    const Index trial_count = result_.cell.count / trial_fraction;
    if (device_.backend() == Backend::openmp && trial_count >= smallest_trial) {
      const double ns = ns_per_matrix(contender, variant, trial_count, /*patience_ns=*/0);
      if (ns > patience_ns) return ns;
    }
    return ns_per_matrix(contender, variant, result_.cell.count, patience_ns);
  }

  double ns_per_matrix(const Contender& contender, const Variant& variant, Index count,
                       double patience_ns) {
    const TimedCall call = variant.prepare(workload_.arrange(variant, count));
    const auto timed_run = [&] {
      workload_.refresh();
      return device_.time(call);
    };
    const double seconds_per_ns = 1e-9 * static_cast<double>(count);
    Patience patience{.two_runs = patience_ns * seconds_per_ns};
    if (device_.backend() == Backend::cuda && !contender.starts_slowly)
      patience.one_run = long_gpu_run_seconds;
    return median_seconds(contender.name, timed_run, patience) / seconds_per_ns;
  }

  Device& device_;
  const Field& field_;
  Workload workload_;
  CellResult result_;
};

}  // namespace

CellResult run_contest(Device& device, const Field& field, const Cell& cell) {
  return Contest(device, field, cell).run();
}

std::optional<Timing> fastest(const std::vector<Timing>& timings, const std::string& contender,
                              std::string_view layout) {
  std::optional<Timing> best;
  for (const Timing& timing : timings) {
    const bool matches = (contender.empty() || timing.contender == contender) &&
                         (layout.empty() || timing.layout == layout);
    if (matches && timing.ns_per_matrix < ns_or_infinity(best)) best = timing;
  }
  return best;
}

}  // namespace shoal::scorecard
