// The statistics, and all that follows from them, on samples whose answers are known.
#include <numeric>

#include "made_up.hpp"
#include "report/axis.hpp"
#include "results/batching_model.hpp"
#include "results/crossover.hpp"
#include "results/rates.hpp"
#include "results/speed_up.hpp"
#include "support/catch.hpp"
#include "wording.hpp"

namespace shoal::bench {

TEST_CASE("Percentiles are by nearest rank") {
  std::vector<double> values(200);
  std::iota(values.rbegin(), values.rend(), 1);
  const Statistics found = statistics_of(values);
  CHECK(found.median == 100);
  CHECK(found.p95 == 190);
  CHECK(found.p99 == 198);
  CHECK(percentile({15, 20, 35, 40, 50}, 30) == 20);
  CHECK(percentile({15, 20, 35, 40, 50}, 0) == 15);
  CHECK(percentile({7}, 99) == 7);
  CHECK(statistics_of({2, 4, 4, 4, 5, 5, 7, 9}).deviation == 2);
}

TEST_CASE("A speed-up without noise is exact") {
  const SpeedUp found = speed_up(Rounds(5, {6, 6}), Rounds(6, {2}));
  CHECK(describe(found) == "3.00× (3.00 to 3.00)");
  CHECK(found.is_gain());
  CHECK(speed_up(Rounds(5, {2}), Rounds(5, {6})).is_loss());
}

TEST_CASE("The interval holds the true ratio about as often as it claims") {
  std::mt19937_64 random;
  const double between_rounds = GENERATE(0.0, 0.2);
  constexpr int trials = 40;
  int covered = 0;
  double widths = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Rounds slow = noisy(3, random, 0.1, between_rounds);
    const SpeedUp found = speed_up(slow, noisy(2, random, 0.1, between_rounds));
    covered += found.low <= 1.5 && 1.5 <= found.high ? 1 : 0;
    widths += std::log(found.high / found.low);
  }
  CHECK(covered >= 34);
  // The median of n normal values deviates by 1.25 σ/√n, and there are two of them.
  const double expected =
      2 * 1.96 * 1.25 * std::sqrt(2 * (0.1 * 0.1 / 105 + between_rounds * between_rounds / 7));
  CHECK(widths / trials > 0.6 * expected);
  CHECK(widths / trials < 1.6 * expected);
}

TEST_CASE("A difference within the noise is called that") {
  const Rounds rounds{{1.0, 1.1}, {1.4, 1.5}, {0.8, 0.9}, {1.2}, {0.9}};
  const Rounds a_little_faster{{0.95, 1.05}, {1.35, 1.45}, {0.75, 0.85}, {1.1}, {0.8}};
  CHECK_THAT(describe(speed_up(rounds, a_little_faster)), test::says("within noise"));
  CHECK(describe(speed_up({{4}, {4}}, {{1}, {1}})) == "4.00× (too few rounds)");
  CHECK_FALSE(speed_up({{4}, {4}}, {{1}, {1}}).is_gain());
}

TEST_CASE("Rates and the share of the roofline") {
  Measurement measured = made_up(cpu_name, 2'000'000, {{0.1}});
  CHECK(is_near(gigaflops(measured, 0.1), 8));
  CHECK(is_near(gigabytes_per_second(measured, 0.1), 16));
  CHECK(intensity(measured) == 0.5);
  CHECK(is_near(*share_of_roofline(measured, made_up_cpu()), 0.8));
  CHECK_FALSE(joules_per_matrix(measured, 0.1));
  measured.watts = 100;
  CHECK(is_near(*joules_per_matrix(measured, 0.1), 5e-6));

  measured.flops = 4500;
  CHECK(is_near(*share_of_roofline(measured, made_up_cpu()), 0.9));
  // A small batch is held against the cache, and never against a small copy's slow start.
  CHECK(is_near(*share_of_roofline(made_up(cpu_name, 1, {{1e-7}}), made_up_cpu()), 0.1));
}

TEST_CASE("The GPU wins from the batch count after which it always does") {
  std::mt19937_64 random;
  Run run;
  for (std::int64_t batch = 1; batch <= 1024; batch *= 2) {
    const auto count = static_cast<double>(batch);
    // A fluke at 2, and a tie at 16.
    const double on_gpu = batch == 2 ? 1 : 16;
    run.measurements.push_back(made_up(cpu_name, batch, noisy(count, random, 0.05, 0)));
    run.measurements.push_back(made_up(gpu_name, batch, noisy(on_gpu, random, 0.05, 0)));
    run.measurements.back().seconds_with_transfers = noisy(16 + 2 * count, random);
  }
  const auto verdict = [&] { return describe(*find_crossover(run, run.measurements[0].what)); };
  CHECK(verdict() ==
        "With the data already there, the GPU wins from a batch of 32. With transfers, the CPU "
        "still wins at a batch of 1,024.");
  Measurement& largest = run.measurements.back();
  largest.seconds_with_transfers = run.find(largest.what, cpu_name, shoal_name)->seconds;
  largest.seconds.resize(2);
  CHECK_THAT(verdict(),
             test::says("there, there are too few rounds") && test::says("within the noise at"));
  std::erase_if(run.measurements, [](const Measurement& m) { return m.device == gpu_name; });
  CHECK_FALSE(find_crossover(run, run.measurements[0].what));
}

TEST_CASE("The model of batching") {
  const BatchingModel model = BatchingModel::fit(4, 6, 104, 1000);
  CHECK(model.loop(10) == 60);
  CHECK(model.batched(10) == 6);
  CHECK(is_near(model.batched(500), 54));
  CHECK(BatchingModel::fit(7, 6, 106, 1000).loop(1) == 6);
}

TEST_CASE("An axis has two to seven ticks, whatever its range") {
  using enum Axis::Kind;
  for (const Axis::Kind kind : {linear, logarithmic, counts}) {
    for (const double least : {1.0, 3.0, 7.0, 100.0, 1e9}) {
      for (const double ratio : {1.0, 1.3, 4.0, 31.0, 99.0, 150.0, 1e4, 3e5, 1e12}) {
        CAPTURE(kind, least, ratio);
        const std::size_t ticks = Scale({"", kind, least, least * ratio}, 0, 100).ticks().size();
        CHECK(2 <= ticks);
        CHECK(ticks <= 7);
      }
    }
  }
}

TEST_CASE("Numbers as text") {
  CHECK(with_prefix(1.25e-5, "s") == "12.5 µs");
  CHECK(with_prefix(3e-10, "J") == "0.300 nJ");
  CHECK(with_prefix(0, "s") == "0 s");
  CHECK(with_commas(999) == "999");
  CHECK(with_commas(1'048'576) == "1,048,576");
}

}  // namespace shoal::bench
