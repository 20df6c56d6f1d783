#include "measure/campaign.hpp"

#include "measure/roofs.hpp"
#include "measure/waiting.hpp"
#include "stopwatch.hpp"

namespace shoal::bench {

void carry_out(const Plan& plan, std::span<const Station> stations, Run& run,
               const Observer& observer) {
  for (const Station& station : stations) run.processors.push_back(station.describe());
  std::vector<Trial> trials;
  trials.reserve(plan.tasks.size());
  for (const Task& task : plan.tasks) trials.emplace_back(plan, task, observer.should_stop);

  const Stopwatch clock;
  double seconds_on_roofs = 0;
  Index done = 0;
  for (int round = 0; round < plan.rounds && !observer.should_stop(); ++round) {
    if (round > 0) observer.checkpoint(run);
    // In every round, unless that would take over a third of a short run.
    if (const double start = clock.seconds(); 3 * seconds_on_roofs <= start) {
      for (std::size_t s = 0; s < stations.size(); ++s) {
        raise_roofs(stations[s], plan.material.type, run.processors[s]);
      }
      seconds_on_roofs += clock.seconds() - start;
    }
    std::vector<Measurement> so_far;
    for (Trial& trial : trials) {
      if (!observer.should_stop()) {
        observer.progress(done++, plan.rounds * std::ssize(trials));
        trial.run_round(round);
      }
      for (const Measurement& measured : trial.measurements()) so_far.push_back(measured);
    }
    run.measurements = std::move(so_far);
    run.waiting_share = waiting_share();
  }
  run.complete = !observer.should_stop();
}

}  // namespace shoal::bench
