// The scorecard's rows, checks and errors. Nothing here depends on how long anything takes.
#include "scorecard/scorecard.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <regex>
#include <set>
#include <sstream>

#include "backend.hpp"
#include "harness/only.hpp"
#include "harness/operation.hpp"
#include "harness/shoal_calls.hpp"
#include "peers/peers.hpp"
#include "peers/shared_library.hpp"
#include "scorecard/card.hpp"
#include "scorecard/floor.hpp"
#include "scorecard/grid.hpp"
#include "scorecard/shoal_in_kernel.hpp"
#include "scorecard/timing.hpp"
#include "support/catch.hpp"

namespace shoal::bench::scorecard {
namespace {

namespace fs = std::filesystem;
using test::says;

constexpr Index tiny_batch = 301;  // More than is sampled, and not a whole number of SIMD vectors.

std::vector<Cell> tiny_cells(const std::vector<int>& sizes,
                             const std::vector<std::string>& ops = {}) {
  std::vector<Cell> cells = select_cells(tested_backend, {"auto", ops, {}, sizes, ""});
  for (Cell& cell : cells) cell.count = tiny_batch;
  return cells;
}

std::vector<std::string> lines_of(const fs::path& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

std::string row_prefix(const Cell& cell, std::string_view layout, const std::string& impl) {
  std::ostringstream text;
  text << operation(cell.op).name << ',' << to_string(cell.type) << ',' << cell.n << ',' << layout
       << ',' << impl;
  return text.str();
}

/// A card whose CSV file already exists, in a folder of its own.
struct Card {
  Card() {
    fs::create_directory(folder);
    std::ofstream(path) << "old\n";
  }
  ~Card() { fs::remove_all(folder); }

  bool run_cells(const std::vector<Cell>& cells) {
    CsvFile csv(path);
    return run_card(*device, field, cells, csv, report);
  }

  [[nodiscard]] bool kept_old_file() const {
    return lines_of(path) == std::vector<std::string>{"old"};
  }

  /// How many of the CSV file's rows are for this cell and layout, with an `impl` that begins so.
  [[nodiscard]] auto rows(const Cell& cell, std::string_view layout,
                          const std::string& impl) const {
    const std::string prefix = row_prefix(cell, layout, impl);
    return std::ranges::count_if(lines_of(path),
                                 [&](const auto& line) { return line.starts_with(prefix); });
  }

  /// Shoal, with its call changed by `spoil(call, result)`.
  template <class Spoil>
  Contender spoiled(const std::string& name, const Spoil& spoil) {
    return {name, "", [=](const Cell& cell) {
              const std::vector<Parameter>& parameters = operation(cell.op).parameters;
              const auto result = std::ranges::find_if(parameters, is_result, &Parameter::role);
              const auto position = result - parameters.begin();
              const Variant honest = shoal_contender(tested_backend).variants(cell).front();
              return Variants{{"", honest.layout, [=](const Operands& operands) -> TimedCall {
                                 return std::bind_front(spoil, honest.prepare(operands),
                                                        operands[position]);
                               }}};
            }};
  }

  Contender idle(const std::string& name) {
    return spoiled(name, [](const TimedCall& /*call*/, const Operand& /*result*/) {});
  }

  Contender wrong_in_last_entry(const std::string& name) {
    return spoiled(name, [this](const TimedCall& call, const Operand& result) {
      call();
      const std::size_t offset = result.span_bytes() - result.entry_bytes;
      device->fill_bytes(result.at<char>(0) + offset, 0, result.entry_bytes);
    });
  }

  fs::path folder =
      fs::temp_directory_path() / ("shoal-scorecard-" + std::to_string(std::random_device()()));
  fs::path path = folder / "card.csv";
  std::unique_ptr<Device> device = make_device(tested_backend);
  Field field{shoal_contender(tested_backend), portable_and_in_kernel(tested_backend), {}};
  std::ostringstream report;
};

TEST_CASE_METHOD(Card, "Every variant of every contender passes its check and gets a row") {
  field.peers = load_peers(*device);
  const std::vector<Cell> cells = tiny_cells({3, 4, 8, 32});
  const bool passed = run_cells(cells);
  INFO(report.str());
  REQUIRE(passed);
  CHECK_FALSE(fs::exists(path.string() + ".partial"));

  REQUIRE(lines_of(path).at(0) == "op,type,n,layout,impl,ns_per_matrix");
  for (const Cell& cell : cells) {
    INFO(row_prefix(cell, "", ""));
    CHECK((cell.every_layout || cell.type != Type::f64 || cell.n == 3));
    for (const char* ours : {"shoal,", "portable,"}) {
      CHECK(rows(cell, "row", ours) == 1);
      CHECK(rows(cell, "col", ours) == (cell.every_layout ? 1 : 0));
      CHECK(rows(cell, "batch", ours) == (cell.every_layout ? 1 : 0));
    }
    CHECK(rows(cell, "in-kernel", "portable,") == (cell.op == Op::solve && cell.n <= 8 ? 1 : 0));
    for (const Contender& peer : field.peers.loaded) {
      // Its own errors pass the limit on a few such matrices.
      if (peer.name == "cusolver" && cell.op == Op::svd && cell.n == 3) continue;
      for (const Variant& variant : peer.variants(cell)) {
        CHECK(rows(cell, layout_name(variant), peer.name + '-' + variant.name + ',') == 1);
      }
    }
  }
}

TEST_CASE_METHOD(Card, "A peer with wrong results is reported and gets no row") {
  // The idle one follows one that is right, whose results it must not inherit.
  field.peers.loaded = {portable_contender(tested_backend), idle("idle"),
                        wrong_in_last_entry("sloppy")};
  const std::vector<Cell> cells = tiny_cells({4}, {"gemm", "cholesky", "spd_solve"});
  REQUIRE(run_cells(cells));
  // A slow variant is tried on part of the batch, so the number of samples depends on the timing.
  const auto reports = [&](const char* pattern) {
    const std::string text = report.str();
    return std::regex_search(text, std::regex(pattern));
  };
  CHECK(reports(R"(FAILED idle \(row\): of (\d+) sampled results, \1 wrong)"));
  CHECK(reports(R"(FAILED sloppy \(row\): of \d+ sampled results, 1 wrong)"));
  for (const std::string& line : lines_of(path)) CHECK_THAT(line, !says("idle") && !says("sloppy"));
}

TEST_CASE_METHOD(Card, "Every result of every operation is checked") {
  for (const Operation& checked : operations()) {
    const Cell cell{checked.op, tiny_cells({4}).front().type, 4, tiny_batch};
    for (std::size_t p = 0; p < checked.parameters.size(); ++p) {
      if (!is_result(checked.parameters[p].role)) continue;
      const Variant honest = field.shoal.variants(cell).front();
      const auto prepare = [&](const Operands& operands) -> TimedCall {
        return [this, call = honest.prepare(operands), result = operands[p]] {
          call();
          device->fill_bytes(result.data, 0x41, result.entry_bytes);  // Finite, and far off.
        };
      };
      field.peers.loaded = {{"sloppy", "", [&](const Cell& /*cell*/) {
                               return Variants{{"", honest.layout, prepare}};
                             }}};
      INFO(checked.name << ", parameter " << p);
      const CellResult result = run_contest(*device, field, cell);
      CHECK(result.ours_passed);
      CHECK(result.peers.empty());
    }
  }
}

TEST_CASE_METHOD(Card, "A kernel that is both Shoal's and the portable one is timed once") {
  const bool same_kernel = GENERATE(true, false);
  const Cell cell = tiny_cells({4}).front();
  Variant portable = field.portable.variants(cell).front();
  bool was_timed = false;
  portable.prepare = [&, prepare = portable.prepare](const Operands& operands) {
    was_timed = true;
    return prepare(operands);
  };
  portable.usual_kernel = [=](const Operands& /*operands*/) {
    return Kernel{same_kernel ? Backend::portable : tested_backend};
  };
  field.portable.variants = [&](const Cell& /*cell*/) { return Variants{portable}; };
  REQUIRE(run_cells({cell}));
  CHECK(was_timed != same_kernel);
  CHECK(rows(cell, "row", "portable,") == 1);
}

TEST_CASE_METHOD(Card, "On a CPU, Shoal and the best peer end with five runs in turn") {
  if (tested_backend != Backend::openmp) return;
  std::string order;
  bool breaks = false;
  const auto logged = [&](const std::string& name) {
    return spoiled(name, [&, name](const TimedCall& call, const Operand& /*result*/) {
      if (breaks && order.ends_with("sp")) throw std::runtime_error("worn out");
      order += name[0];
      call();
    });
  };
  field.peers.loaded = {logged("peer")};
  field.shoal = logged("shoal");
  Cell cell = tiny_cells({4}).front();
  cell.count = 200;  // Too few for a trial on a part of them, which a slow start could lose.
  CHECK(run_cells({cell}));
  CHECK(order.ends_with("spspspspsps"));

  order.clear();
  breaks = true;
  CHECK_FALSE(run_cells({cell}));
  CHECK_THAT(report.str(), says("FAILED the final: worn out"));
}

TEST_CASE_METHOD(Card, "A copy is timed between every ordered pair of layouts") {
  const std::vector<Cell> cells = tiny_cells({3, 33}, {"copy"});
  const bool passed = run_cells(cells);
  INFO(report.str());
  REQUIRE(passed);
  CHECK_THAT(report.str(), says("percentage") && says("row-to-batch"));
  for (const Cell& cell : cells) {
    for (const Layout from : layouts) {
      for (const Layout to : layouts) CHECK(rows(cell, to_string(from, to), "shoal,") == 1);
    }
  }
}

TEST_CASE_METHOD(Card, "A wrong result of Shoal's fails the run and leaves the old file") {
  Contender& victim = GENERATE(true, false) ? field.shoal : field.portable;
  victim = wrong_in_last_entry(victim.name);
  CHECK_FALSE(run_cells({tiny_cells({4}).front()}));
  CHECK_THAT(report.str(), says("FAILED " + victim.name));
  CHECK(kept_old_file());
}

TEST_CASE_METHOD(Card, "A run can be narrowed to some implementations") {
  const Cell cell = tiny_cells({4}).front();
  const auto two_variants = [](const Cell& given) {
    Variants variants(2, shoal_contender(tested_backend).variants(given).front());
    variants[0].name = "wanted";
    variants[1].name = "other";
    return variants;
  };
  field.peers.loaded = {{"peer", "", two_variants}};
  field = narrowed(field, {"sho", "peer-want"});
  REQUIRE(run_cells({cell}));
  CHECK(rows(cell, "row", "shoal,") == 1);
  CHECK(rows(cell, "row", "peer-wanted,") == 1);
  CHECK(rows(cell, "row", "") == 2);
  CHECK_THAT(report.str(), says("share") && says("%") && says("counts only bytes"));

  const Peers unwanted = load_peers(*device, {"shoal"});
  CHECK((unwanted.loaded.empty() && unwanted.missing.empty()));
}

TEST_CASE("The floor is set by the bytes or the arithmetic, whichever takes longer") {
  const CellResult result{{Op::gemm, Type::f64, 8, 1}, 2048, {}, {}, {}};
  const auto seconds = [&](const Rates& rates) { return floor_of(result, rates) / 1e9; };
  CHECK(seconds({1024}) == 2);
  CHECK(seconds({1024, {{Type::f64, 512}}}) == 2);
  CHECK(seconds({1024, {{Type::f64, 256}}}) == 4);
}

TEST_CASE_METHOD(Card, "Missing peers are named") {
  field.peers.missing = {"absent: not in this build"};
  REQUIRE(run_cells({}));
  CHECK_THAT(report.str(), says("absent: not in this build"));
}

TEST_CASE_METHOD(Card, "Bad options are refused, and leave the old file") {
  CHECK_THROWS_WITH(run({"abacus", {}, {}, {}, path}), says("not \"abacus\""));
  CHECK_THROWS_WITH(run({"auto", {"gemmm"}, {}, {}, path}), says("no operation \"gemmm\""));
  CHECK_THROWS_WITH(run({"auto", {}, {"f8"}, {}, path}), says("no type \"f8\""));
  CHECK_THROWS_WITH(run({"auto", {}, {}, {0}, path}), says("not 0"));
  CHECK_THROWS_WITH(run({"auto", {}, {}, {}, path, {"shaol"}}),
                    says("no implementation \"shaol\""));
  CHECK_THROWS_WITH(run({"auto", {}, {}, {}, folder}), says("not a regular file"));
  CHECK_THROWS_WITH(run({"auto", {}, {}, {}, folder / "no" / "card.csv"}), says("cannot write"));
  CHECK(kept_old_file());
}

TEST_CASE("The grid has the main sizes, and awkward ones in f64") {
  const auto sizes = [](Backend on, Type type) {
    std::vector<int> found;
    for (const Cell& cell : select_cells(on, {"auto", {"gemm"}, {}, {}, ""})) {
      if (cell.type == type) found.push_back(cell.n);
    }
    return found;
  };
  const auto expected = [](Type type, const std::vector<int>& orders) {
    return is_enabled(type) ? orders : std::vector<int>();
  };
  CHECK(sizes(Backend::cuda, Type::c64) == expected(Type::c64, {4, 8, 16, 32, 64, 128}));
  CHECK(sizes(Backend::cuda, Type::c128) == expected(Type::c128, {4, 8, 16, 32, 64}));
  CHECK(sizes(Backend::openmp, Type::f64) ==
        expected(Type::f64, {3, 4, 6, 8, 12, 16, 24, 32, 33, 48, 64}));
}

TEST_CASE("The card has ten operations, svd brings eigh along, and copy must be asked for") {
  const auto timed = [](const std::vector<std::string>& names) {
    std::set<Op> ops;
    for (const Cell& cell : select_cells(tested_backend, {"auto", names, {}, {}, ""}))
      ops.insert(cell.op);
    return ops;
  };
  CHECK(timed({}).size() == 10);
  CHECK_FALSE(timed({}).contains(Op::copy));
  CHECK(timed({"svd"}) == std::set{Op::eigh, Op::svd});
}

TEST_CASE("The slowest operations have a smaller batch") {
  const auto entries = [](Backend on, const std::string& op) {
    return select_cells(on, {"auto", {op}, {}, {8}, ""}).back().count * 8 * 8;
  };
  CHECK(entries(Backend::cuda, "lu") == 1 << 26);
  CHECK(entries(Backend::openmp, "lu") == 1 << 24);
  for (const char* op : {"qr", "eigh", "svd"}) {
    CHECK(entries(Backend::cuda, op) == 1 << 23);
    CHECK(entries(Backend::openmp, op) == 1 << 20);
  }
}

TEST_CASE("A figure is the median of five runs after a warm-up") {
  const std::vector<double> script{9, 5, 1, 4, 2, 3};
  std::size_t runs = 0;
  const auto scripted_run = [&] { return script.at(runs++); };

  SECTION("even if the warm-up is slow") {
    CHECK(median_seconds("scripted", scripted_run, {.two_runs = 6}) == 3);
    CHECK(runs == 6);
  }
  SECTION("unless the first run is slow too") {
    CHECK(median_seconds("scripted", scripted_run, {.two_runs = 4}) == 5);
    CHECK(runs == 2);
  }
  SECTION("or the warm-up is very slow") {
    CHECK(median_seconds("scripted", scripted_run, {.one_run = 8}) == 9);
    CHECK(runs == 1);
  }
}

TEST_CASE("Finalists take turns, so a slow spell costs them alike") {
  int runs = 0;
  const auto slow_at_first = [&](double seconds) -> TimedRun {
    return [&runs, seconds] { return runs++ < 4 ? 10 * seconds : seconds; };
  };
  CHECK(median_seconds_in_turn({slow_at_first(1), slow_at_first(2)}) == std::vector<double>{1, 2});
  CHECK(runs == 10);
}

TEST_CASE("A peer's library must load, and must itself define what is asked of it") {
  constexpr auto usual = SharedLibrary::Binding::usual;
  CHECK_THROWS_WITH(SharedLibrary("/no/libabsent.so", "libabsent.so", usual),
                    says("/no/libabsent.so"));

  const SharedLibrary library("/no/libm.so.6", "libm.so.6", usual);
  CHECK(library.function<double(double)>("cos")(0) == 1);
  CHECK_THROWS_WITH(library.function<void()>("dpotrf_"), says("has no dpotrf_"));
  CHECK_THROWS_WITH(library.function<void()>("getpid"), says("is answered by"));
}

}  // namespace
}  // namespace shoal::bench::scorecard
