#include "scorecard/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <exception>
#include <vector>

#include "statistics.hpp"

namespace shoal::bench::scorecard {
namespace {

constexpr int timed_runs = 5;

/// Keeps each run's time, and prints nothing.
class Collector final : public benchmark::BenchmarkReporter {
 public:
  explicit Collector(std::vector<double>& seconds) : seconds_(seconds) {}

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) seconds_.push_back(run.real_accumulated_time);
    }
  }

 private:
  std::vector<double>& seconds_;
};

void append_runs(const std::string& name, const TimedRun& run, int repetitions,
                 std::vector<double>& seconds) {
  std::exception_ptr failure;  // Google Benchmark is not exception safe.
  const auto body = [&](benchmark::State& state) {
    while (state.KeepRunning()) {
      try {
        if (!failure) state.SetIterationTime(run());
      } catch (...) {
        failure = std::current_exception();
      }
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->UseManualTime()
      ->Iterations(1)
      ->Repetitions(repetitions);
  Collector collector(seconds);
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
  benchmark::ClearRegisteredBenchmarks();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

double median_seconds(const std::string& name, const TimedRun& run, const Patience& patience) {
  const double warm_up = run();
  if (warm_up > patience.one_run) return warm_up;

  std::vector<double> seconds;
  append_runs(name, run, 1, seconds);
  const double quicker = std::min(warm_up, seconds.at(0));
  if (quicker > patience.two_runs) return quicker;

  append_runs(name, run, timed_runs - 1, seconds);
  return percentile(seconds, 50);
}

std::vector<double> median_seconds_in_turn(const std::vector<TimedRun>& runs) {
  std::vector<std::vector<double>> seconds(runs.size());
  for (int round = 0; round < timed_runs; ++round) {
    for (std::size_t r = 0; r < runs.size(); ++r) append_runs("in turn", runs[r], 1, seconds[r]);
  }
  std::vector<double> medians(runs.size());
  std::ranges::transform(seconds, medians.begin(),
                         [](const std::vector<double>& times) { return percentile(times, 50); });
  return medians;
}

}  // namespace shoal::bench::scorecard
