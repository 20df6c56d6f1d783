#include "results/changes.hpp"

#include "made_up.hpp"
#include "support/catch.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

struct TwoRuns {
  Run make_run(double slowness) {
    Run run{"", "", true};
    run.processors = {made_up_cpu()};
    for (std::int64_t batch = 1; batch <= 30; ++batch) {
      run.measurements.push_back(made_up(cpu_name, batch, noisy(slowness, random)));
    }
    return run;
  }

  [[nodiscard]] Changes changes() const { return find_changes(before, after, 0.15); }
  [[nodiscard]] auto regressions() const {
    return std::ranges::count(changes().changes, true, &Change::is_regression);
  }

  std::mt19937_64 random;
  Run before = make_run(1);
  Run after = make_run(1);
};

}  // namespace

TEST_CASE_METHOD(TwoRuns, "Runs of one build do not differ, even with slow spells") {
  for (Measurement& measured : after.measurements) {
    for (int round = 0; round < 5; ++round) measured.seconds[round] = noisy(2, random)[0];
  }
  CHECK(changes().changes.empty());
  CHECK(changes().warnings.empty());
  CHECK(changes().common == 30);
}

TEST_CASE_METHOD(TwoRuns, "A build that takes 30% longer regresses everywhere") {
  after = make_run(1.3);
  CHECK(regressions() == 30);
  std::swap(before, after);
  CHECK(regressions() == 0);
  CHECK(changes().changes.size() == 30);
}

TEST_CASE_METHOD(TwoRuns, "A slower machine or another build is named, and hides nothing") {
  after = make_run(1.3);
  after.processors[0].flops_per_second["f64"] /= 1.3;
  after.build["Build type"] = "Debug";
  CHECK(regressions() == 30);
  CHECK_THAT(join(changes().warnings), test::says("the cpu's own arithmetic ran 0.769") &&
                                           test::says("Build type was '', and is 'Debug'"));

  after.processors[0].hardware = "Another CPU";
  CHECK(regressions() == 30);
  CHECK_THAT(join(changes().warnings), test::says("hardware differs: A CPU before, and Another"));
}

TEST_CASE_METHOD(TwoRuns, "A wrong result or a lost fast path is a regression, but not a peer's") {
  after.measurements[0].fast_path = false;
  after.measurements[1].failure = "wrong";
  before.measurements[2].impl = after.measurements[2].impl = "mkl";
  after.measurements[2].seconds = noisy(2, random);
  REQUIRE(changes().changes.size() == 3);
  CHECK(changes().changes[0].verdict == "lost its fast path");
  CHECK(changes().changes[1].verdict == "now fails: wrong");
  CHECK(regressions() == 2);
}

TEST_CASE_METHOD(TwoRuns, "Slower transfers are listed, but are no regression") {
  before.measurements[0].seconds_with_transfers = noisy(3, random);
  after.measurements[0].seconds_with_transfers = noisy(6, random);
  REQUIRE(changes().changes.size() == 1);
  CHECK_THAT(changes().changes[0].verdict, test::says("with transfers"));
  CHECK(regressions() == 0);
}

TEST_CASE_METHOD(TwoRuns, "What an interrupted run cannot show is named") {
  after = make_run(GENERATE(1, 2));
  after.complete = false;
  after.measurements.resize(4);
  for (Measurement& measured : after.measurements) measured.seconds.resize(1);
  CHECK(changes().changes.empty());
  CHECK(changes().undecided == 4);
  CHECK_THAT(join(changes().warnings), test::says("new run was interrupted") &&
                                           test::says("26 measurements only in the old run"));
}

}  // namespace shoal::bench
