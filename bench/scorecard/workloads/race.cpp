#include "scorecard/workloads/race.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "harness/workload.hpp"

namespace shoal::bench::scorecard {
namespace {

struct Runner {
  std::string impl;
  TimedCall call;
  Workload* workload;
};

/// A peer may also serve a gemv as a gemm with one column, which takes the same operands.
Variants peer_variants(const Contender& peer, Cell cell) {
  Variants variants = peer.variants(cell);
  if (cell.op != Op::gemv) return variants;
  cell.op = Op::gemm;
  for (Variant variant : peer.variants(cell)) {
    variant.name.insert(0, "gemm-");
    variants.push_back(std::move(variant));
  }
  return variants;
}

/// All runners but the sibling work in the same buffers, which arranging another variant does not
/// move.
class Race {
 public:
  Race(Device& device, const Cell& cell, const Rules& rules)
      : device_(device), rules_(rules), workload_(device, cell), result_{cell} {}

  RaceResult run(const Contender& shoal, const Peers& peers) {
    const Variant ours = shoal.variants(result_.cell).front();
    std::vector<Runner> runners;
    enter(impl_name(shoal, ours), ours, workload_, runners);
    if (rules_.sibling) enter_sibling(shoal, *rules_.sibling, runners);
    if (!result_.failures.empty()) return result_;

    if (rules_.fastest_peer) enter_fastest(peers, runners);
    if (rules_.empty_kernel) {
      runners.push_back({"empty kernel", [this] { device_.launch_empty_kernel(); }, &workload_});
    }
    if (rules_.copy_of_vectors) runners.push_back({"copy", copy_of_vectors(ours), &workload_});

    const std::vector<Finisher> finishers = time_in_turn(runners, rules_.warm_ups, rules_.trials);
    result_.shoal = finishers.front();
    result_.rivals.assign(finishers.begin() + 1, finishers.end());
    return result_;
  }

 private:
  /// Adds the variant to `runners` if its results are right, and otherwise to the failures.
  void enter(const std::string& impl, const Variant& variant, Workload& workload,
             std::vector<Runner>& runners) {
    try {
      const TimedCall call = variant.prepare(workload.arrange(variant, result_.cell.count));
      workload.refresh();
      device_.time(call);  // For the errors that it reports.
      workload.check(variant.conventions);
      runners.push_back({impl, call, &workload});
    } catch (const std::exception& error) {
      result_.failures.push_back(impl + ": " + error.what());
    }
  }

  void enter_sibling(const Contender& shoal, Op op, std::vector<Runner>& runners) {
    Cell cell = result_.cell;
    cell.op = op;
    Variant variant = shoal.variants(cell).front();
    variant.name = operation(op).name;
    enter(impl_name(shoal, variant), variant, sibling_workload_.emplace(device_, cell, /*bank=*/1),
          runners);
  }

  /// A short heat decides which of the peers' variants joins `runners`.
  void enter_fastest(const Peers& peers, std::vector<Runner>& runners) {
    std::vector<Runner> candidates;
    for (const Contender& peer : peers.loaded) {
      for (const Variant& variant : peer_variants(peer, result_.cell)) {
        enter(impl_name(peer, variant), variant, workload_, candidates);
      }
    }
    if (candidates.empty()) return;
    const std::vector<Finisher> heat =
        time_in_turn(candidates, /*warm_ups=*/0, std::max(3, rules_.trials / 10));
    const auto winner = std::ranges::min_element(
        heat, {}, [](const Finisher& finisher) { return finisher.microseconds.median; });
    runners.push_back(candidates[winner - heat.begin()]);
  }

  /// For an operation whose last two operands are the vectors that it reads and writes.
  TimedCall copy_of_vectors(const Variant& variant) {
    const Operands& operands = workload_.arrange(variant, result_.cell.count);
    return [this, from = operands[operands.size() - 2], to = operands.back()] {
      device_.copy(to.data, from.data, from.span_bytes());
    };
  }

  std::vector<Finisher> time_in_turn(const std::vector<Runner>& runners, int warm_ups, int trials) {
    std::vector<std::vector<double>> microseconds(runners.size());
    for (int trial = -warm_ups; trial < trials; ++trial) {
      for (std::size_t r = 0; r < runners.size(); ++r) {
        const double time = microseconds_per_call(runners[r]);
        if (trial >= 0) microseconds[r].push_back(time);
      }
    }
    std::vector<Finisher> finishers;
    finishers.reserve(runners.size());
    for (std::size_t r = 0; r < runners.size(); ++r) {
      finishers.push_back({runners[r].impl, bench::statistics_of(microseconds[r])});
    }
    return finishers;
  }

  double microseconds_per_call(const Runner& runner) {
    runner.workload->refresh();
    const double seconds = device_.time([&] {
      for (int repeat = 0; repeat < rules_.burst; ++repeat) runner.call();
    });
    return 1e6 * seconds / rules_.burst;
  }

  Device& device_;
  Rules rules_;
  Workload workload_;
  std::optional<Workload> sibling_workload_;
  RaceResult result_;
};

}  // namespace

RaceResult run_race(Device& device, const Contender& shoal, const Peers& peers, const Cell& cell,
                    const Rules& rules) {
  return Race(device, cell, rules).run(shoal, peers);
}

}  // namespace shoal::bench::scorecard
