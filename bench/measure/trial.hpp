// Times the implementations of one task, a round at a time.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "measure/task.hpp"
#include "results/run.hpp"

namespace shoal::bench {

/// Asked between calls, so that a run can end soon and in order.
using ShouldStop = std::function<bool()>;

class Trial {
 public:
  Trial(const Plan& plan, const Task& task, ShouldStop should_stop);

  /// The first round checks every variant, and picks each peer's fastest. The last measures power.
  void run_round(int round);

  /// Those that have a time or a failure so far.
  [[nodiscard]] std::vector<Measurement> measurements() const;

 private:
  struct Entrant {
    Variants candidates;
    Measurement measured;
    std::optional<Variant> chosen = {};
    /// Warm caches then make too little difference to be worth a call.
    bool outlasts_round = false;
  };

  void enter(const std::string& impl, Variants candidates);
  /// Whether Shoal, which goes first, failed on a user's matrices. A peer may never return on them.
  [[nodiscard]] bool is_input_suspect() const;
  void choose(Entrant& entrant, Workload& workload) const;
  void time(Entrant& entrant, Workload& workload, bool with_energy) const;
  [[nodiscard]] std::vector<double> sample(const TimedCall& call, const TimedCall& refresh,
                                           bool warms_up) const;

  const Plan& plan_;
  const Task& task_;
  ShouldStop should_stop_;
  Cell cell_;
  std::vector<Entrant> entrants_;
};

/// The kernel that Shoal would use for this cell.
Kernel kernel_for(const Station& station, const Cell& cell, Layout layout);

}  // namespace shoal::bench
