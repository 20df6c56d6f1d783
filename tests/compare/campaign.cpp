// Whole runs, in which the host also plays a GPU if there is none. Nothing depends on a time.
#include "measure/campaign.hpp"

#include <cstring>
#include <set>
#include <sstream>

#include "measure/plans.hpp"
#include "report/page.hpp"
#include "results/json.hpp"
#include "results/table.hpp"
#include "support/catch.hpp"

namespace shoal::bench {
namespace {

struct TwoStations {
  TwoStations() {
    stations.push_back(open_station(Backend::openmp, {"shoal"}));
    stations.push_back(
        open_station(SHOAL_ENABLE_CUDA == 1 ? Backend::cuda : Backend::openmp, {"shoal"}));
    stations[1].name = gpu_name;
    stations[1].meter = {"a made-up meter", [joules = 0.0]() mutable { return ++joules; }};
  }

  Run compare(const Observer& observer = {}) {
    Plan plan = plan_comparison(stations, {.input_name = "seed 0"}, {cell}, 1e-4);
    plan.rounds = 3;
    Run run;
    carry_out(plan, stations, run, observer);
    return run;
  }

  /// Adds a peer to the second station: Shoal in this layout, with `after` run on its operands.
  void add_peer(const std::string& name, Layout layout,
                const std::function<void(const Operands&)>& after) {
    Cell everywhere = cell;
    everywhere.every_layout = true;
    const Variants all = stations[1].field.shoal.variants(everywhere);
    const auto honest = std::ranges::find(all, layout, &Variant::layout)->prepare;
    const auto prepare = [=](const Operands& operands) -> TimedCall {
      return [=, call = honest(operands)] {
        call();
        after(operands);
      };
    };
    stations[1].field.peers.loaded.push_back({name, "", [=](const Cell& /*cell*/) {
                                                return Variants{{"", layout, prepare}};
                                              }});
  }

  std::vector<Station> stations;
  Cell cell{Op::solve, Type::f64, 5, 6};
};

SameInputs users_zeros() {
  return {.source = [](std::size_t /*parameter*/, const Operand& to) {
    std::memset(to.data, 0, to.span_bytes());
  }};
}

std::string table_of(const Run& run) {
  std::ostringstream table;
  print_comparison(table, run);
  return table.str();
}

}  // namespace

TEST_CASE_METHOD(TwoStations, "A GPU gets transfers, energy and a verdict, which survive saving") {
  const std::string saved = format_run(compare());
  const Run run = parse_run(saved);
  CHECK(format_run(run) == saved);
  CHECK(run.complete);

  std::set<std::int64_t> batches;
  for (const Measurement& measured : run.measurements) {
    const bool on_gpu = measured.device == gpu_name;
    CHECK(measured.seconds.size() == 3);
    CHECK(measured.seconds_with_transfers.size() == (on_gpu ? 3 : 0));
    if (on_gpu) CHECK(measured.watts.has_value() == (measured.what.study == study::peers));
    if (measured.what.study == study::batches) batches.insert(measured.what.batch);
  }
  CHECK(batches == std::set<std::int64_t>{1, 2, 4, 6});
  CHECK_THAT(table_of(run), test::says("  with transfers") && test::says("With transfers, "));
  CHECK_THAT(format_page({&run, 1}),
             test::says("GPU with transfers") && test::says("Energy per matrix (µJ)"));
}

TEST_CASE_METHOD(TwoStations, "A peer that may never return is kept from a user's matrices") {
  cell = {Op::gemm, Type::f64, 5, 6};
  const Variant ours = stations[1].field.shoal.variants(cell).front();
  Variant fragile{"", ours.layout, ours.prepare};
  fragile.only_random_inputs = true;
  stations[1].field.peers.loaded.push_back(
      {"fragile", "", [=](const Cell& /*cell*/) { return Variants{fragile}; }});
  const auto takes_part = [&](const SameInputs& inputs) {
    Plan plan = plan_comparison(stations, {.inputs = inputs}, {cell}, 1e-4);
    plan.rounds = 1;
    Run run;
    carry_out(plan, stations, run, {});
    return std::ranges::count(run.measurements, "fragile", &Measurement::impl) > 0;
  };
  CHECK(takes_part({}));
  CHECK_FALSE(takes_part(users_zeros()));
}

TEST_CASE_METHOD(TwoStations, "No peer is called on a user's matrices that Shoal flags") {
  int calls = 0;
  add_peer("peer", Layout::row, [&](const Operands& /*operands*/) { ++calls; });
  Run run;
  const Plan plan = plan_comparison(stations, {.inputs = users_zeros()}, {cell}, 1e-4);
  carry_out(plan, stations, run, {});
  CHECK_THAT(table_of(run), test::says("matrix 0 is flagged"));
  CHECK(calls == 0);
}

TEST_CASE_METHOD(TwoStations, "Every call solves the same systems, and a wrong one is not timed") {
  Device& device = *stations[1].device;
  std::vector<std::vector<double>> solutions;
  for (const Layout layout : layouts) {
    add_peer(std::string(to_string(layout)), layout, [&](const Operands& operands) {
      std::vector<std::byte> bytes;
      device.fetch_samples(operands[1], cell.count, bytes);
      std::memcpy(solutions.emplace_back(bytes.size() / 8).data(), bytes.data(), bytes.size());
    });
  }
  add_peer("sloppy", Layout::row, [&](const Operands& operands) {
    device.fill_bytes(operands[1].member(5).data, 0, sizeof(double));
  });
  const Run run = compare();

  // Those between transfers are among them, and start from what was uploaded.
  REQUIRE(solutions.size() > 3 * 3 * 2);
  double worst = 0;
  for (const std::vector<double>& x : solutions) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      worst = std::max(worst, std::abs(x[i] / solutions[0][i] - 1));
    }
  }
  CHECK(worst < 1e-9);
  CHECK_THAT(table_of(run), test::says("FAILED: of 6 sampled results, 1 wrong"));
  CHECK(run.find(run.measurements[0].what, gpu_name, "sloppy") == nullptr);
}

TEST_CASE_METHOD(TwoStations, "A run that is stopped keeps what it has") {
  Index reached = 0;
  std::size_t checkpointed = 0;
  const Run run = compare(
      {.should_stop = [&] { return reached == 13; },
       .progress = [&](Index done, Index /*total*/) { reached = done; },
       .checkpoint = [&](const Run& so_far) { checkpointed = so_far.measurements.size(); }});
  CHECK_FALSE(run.complete);
  CHECK(checkpointed == 10);
  REQUIRE(run.measurements.size() == 10);
  CHECK(run.measurements[2].seconds.size() == 2);
  CHECK(run.measurements[3].seconds.size() == 1);
}

}  // namespace shoal::bench
