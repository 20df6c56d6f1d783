#include "scorecard/contest.hpp"

#include <algorithm>
#include <exception>
#include <limits>
#include <utility>

#include "harness/workload.hpp"
#include "scorecard/timing.hpp"

namespace shoal::bench::scorecard {
namespace {

// How far a variant may trail before it is cut short: behind the best peer, and behind another
// variant of the same peer, since only a peer's best is ever compared.
constexpr double lag_behind_peers = 10;
constexpr double lag_behind_own_best = 2;
// How far a heat may trail the best peer's, and still be close.
constexpr double lag_of_finalists = 2;
// How much a slow spell of the machine can stretch one run.
constexpr double worst_luck = 1.5;

// A CPU is busy with a fraction of the batch, and no slower per matrix, so that is enough to find
// the hopeless variants. A GPU needs all of it.
constexpr Index trial_fraction = 16;
constexpr Index smallest_trial = 16;

// On a GPU, a kernel that runs this long is far behind, and a warm-up makes no difference to it.
constexpr double long_gpu_run_seconds = 0.25;

double ns_or_infinity(const std::optional<Timing>& timing) {
  return timing ? timing->ns_per_matrix : std::numeric_limits<double>::infinity();
}

double seconds_for(Index count, double ns_per_matrix) {
  return 1e-9 * ns_per_matrix * static_cast<double>(count);
}

double ns_each(Index count, double seconds) { return 1e9 * seconds / static_cast<double>(count); }

/// On a CPU the peers and Shoal each run a heat, and those that are close meet again in a final.
/// Other programs share a CPU's memory, so figures taken a second apart can differ twofold.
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
    const bool final_passed = hold_final();
    const bool portable_passed = enter(field_.portable, result_.ours);
    result_.ours_passed = shoal_passed && final_passed && portable_passed;
    return result_;
  }

 private:
  struct Outcome {
    double ns_per_matrix;
    /// Set if this was a heat, and the variant may yet reach the final.
    TimedRun rerun = {};
  };

  struct Candidate {
    std::vector<Timing>& timings;
    std::size_t position;
    TimedRun rerun;

    [[nodiscard]] Timing& timing() const { return timings[position]; }
  };

  /// Adds each variant to `timings` or to the failures, and returns whether all of them passed.
  bool enter(const Contender& contender, std::vector<Timing>& timings) {
    const std::size_t earlier_failures = result_.failures.size();
    for (const Variant& variant : contender.variants(result_.cell)) {
      const std::string impl = impl_name(contender, variant);
      try {
        const Outcome outcome = measure_and_check(contender, variant);
        if (outcome.rerun) candidates_.push_back({timings, timings.size(), outcome.rerun});
        timings.push_back({contender.name, impl, layout_name(variant), outcome.ns_per_matrix});
      } catch (const std::exception& error) {
        result_.failures.push_back(impl + " (" + layout_name(variant) + "): " + error.what());
      }
    }
    return result_.failures.size() == earlier_failures;
  }

  Outcome measure_and_check(const Contender& contender, const Variant& variant) {
    const auto shoal = fastest(result_.ours, field_.shoal.name, layout_name(variant));
    if (shoal && variant.usual_kernel &&
        variant.usual_kernel(workload_.arrange(variant, result_.cell.count)).backend ==
            Backend::portable) {
      return {shoal->ns_per_matrix};
    }
    Outcome outcome = device_.backend() == Backend::openmp ? measure_on_cpu(contender, variant)
                                                           : measure_on_gpu(contender, variant);
    workload_.check(variant.conventions);
    return outcome;
  }

  Outcome measure_on_gpu(const Contender& contender, const Variant& variant) {
    const Index count = result_.cell.count;
    Patience patience{.two_runs = seconds_for(count, patience_ns(contender))};
    if (!contender.starts_slowly) patience.one_run = long_gpu_run_seconds;
    return {ns_each(count, median_seconds(contender.name, prepare(variant, count), patience))};
  }

  Outcome measure_on_cpu(const Contender& contender, const Variant& variant) {
    const Index count = result_.cell.count;
    Patience in_heat{.two_runs = 0};
    if (const Index trial_count = count / trial_fraction; trial_count >= smallest_trial) {
      const TimedRun trial = prepare(variant, trial_count);
      const double ns = ns_each(trial_count, median_seconds(contender.name, trial, in_heat));
      if (ns > patience_ns(contender)) return {ns};
      // The trial has warmed it up, so only bad luck calls for a second run.
      const double close = lag_of_finalists * ns_or_infinity(fastest(result_.peers));
      in_heat.one_run = seconds_for(count, worst_luck * close);
    }
    const TimedRun run = prepare(variant, count);
    if (&contender == &field_.portable) {
      const Patience patience{.two_runs = seconds_for(count, patience_ns(contender))};
      return {ns_each(count, median_seconds(contender.name, run, patience))};
    }
    return {ns_each(count, median_seconds(contender.name, run, in_heat)), run};
  }

  /// Returns whether every run ended without an error.
  bool hold_final() {
    std::vector<Timing*> finalists;
    std::vector<TimedRun> runs;
    for (const Candidate& candidate : std::exchange(candidates_, {})) {
      if (!reaches_final(candidate.timing())) continue;
      finalists.push_back(&candidate.timing());
      runs.push_back(candidate.rerun);
    }
    try {
      const std::vector<double> seconds = median_seconds_in_turn(runs);
      for (std::size_t f = 0; f < finalists.size(); ++f) {
        finalists[f]->ns_per_matrix = ns_each(result_.cell.count, seconds[f]);
      }
      return true;
    } catch (const std::exception& error) {
      result_.failures.push_back(std::string("the final: ") + error.what());
      return false;
    }
  }

  /// Shoal does, and each peer's best unless it is hopeless, and whatever could be the best of all.
  [[nodiscard]] bool reaches_final(const Timing& heat) const {
    if (heat.contender == field_.shoal.name) return true;
    const bool is_own_best =
        heat.ns_per_matrix <= ns_or_infinity(fastest(result_.peers, heat.contender));
    const double lag = is_own_best ? lag_behind_peers : lag_of_finalists;
    return heat.ns_per_matrix <= lag * ns_or_infinity(fastest(result_.peers));
  }

  /// A variant that takes longer than this is cut short.
  [[nodiscard]] double patience_ns(const Contender& contender) const {
    const double hopeless = lag_behind_peers * ns_or_infinity(fastest(result_.peers));
    const double beaten =
        lag_behind_own_best * ns_or_infinity(fastest(result_.peers, contender.name));
    return std::min(hopeless, beaten);
  }

  TimedRun prepare(const Variant& variant, Index count) {
    const TimedCall call = variant.prepare(workload_.arrange(variant, count));
    return [this, call, refresh = workload_.refresher()] {
      refresh();
      return device_.time(call);
    };
  }

  Device& device_;
  const Field& field_;
  Workload workload_;
  CellResult result_;
  std::vector<Candidate> candidates_;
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

}  // namespace shoal::bench::scorecard
