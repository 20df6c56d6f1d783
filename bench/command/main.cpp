// The shoal command: its arguments, and its exit status.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <CLI/CLI.hpp>

#include <shoal/config.hpp>

#include "command/backend_choice.hpp"
#include "command/compare/commands.hpp"
#include "command/failure.hpp"
#include "command/info.hpp"
#include "command/operation.hpp"
#include "command/run.hpp"
#include "command/runtime.hpp"
#include "command/text.hpp"
#include "command/traffic/traffic.hpp"
#include "command/traffic/tune.hpp"

#if SHOAL_ENABLE_BENCHMARKS
#include "scorecard/scorecard.hpp"
#include "scorecard/workloads/workloads.hpp"
#endif

namespace shoal::command {
namespace {

void add_info(CLI::App& app) {
  app.add_subcommand("info", "Show versions, backends and devices")->callback(print_info);
}

std::vector<std::string> backend_names() {
  std::vector<std::string> names{std::string(automatic_backend.name)};
  for (const BackendChoice& backend : named_backends) names.emplace_back(backend.name);
  return names;
}

double parse_tolerance(std::string_view flag, const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(value) || value < 0) {
    throw Failure(concat(flag, " takes a finite number that is not negative, not '", text, "'"));
  }
  return value;
}

std::size_t parse_bytes(std::string_view flag, const std::string& text) {
  constexpr std::array<std::string_view, 5> units{"", "K", "M", "G", "T"};
  std::size_t count = 0;
  const char* const end = std::from_chars(text.data(), text.data() + text.size(), count).ptr;
  const auto unit = std::ranges::find(units, std::string_view(end));
  const auto shift = 10 * (unit - units.begin());
  if (unit == units.end() || count == 0 || count > std::size_t{1} << (60 - shift)) {
    throw Failure(concat(
        flag, " takes a positive whole number of bytes, as in 4096, 512M or 2G, not '", text, "'"));
  }
  return count << shift;
}

/// CLI11 would read 010 as octal, and a list would take 1,024 for 1 and 24.
CLI::Validator without_leading_zero() {
  const auto complaint = [](const std::string& text) -> std::string {
    if (text.size() < 2 || text.front() != '0') return "";
    return concat("'", text, "' starts with a zero. Write plain digits, as in 1024");
  };
  return {complaint, ""};
}

void add_flag(CLI::App& command, const FlagSpelling& flag, Flags& flags) {
  if (flag.value == nullptr) {
    command.add_flag(flag.name, flags.*flag.field, flag.help);
    return;
  }
  const auto store = [flag, &flags](const std::string& text) {
    flags.*flag.field = true;
    flags.tolerances.*flag.value = parse_tolerance(flag.name, text);
  };
  command.add_option_function<std::string>(flag.name, store, flag.help)->type_name("TOL");
}

void add_run(CLI::App& app, int& status, const std::string& command_line) {
  const auto options = std::make_shared<RunOptions>();
  options->command_line = command_line;
  CLI::App* command = app.add_subcommand("run", "Apply an operation to NumPy .npy files");
  command->add_option("OP", options->operation, "One of the operations below")
      ->type_name("")
      ->required();
  command->add_option("INPUT", options->inputs, "Its inputs, as .npy files")
      ->type_name("")
      ->required();
  command->add_option("--out", options->directory, "Where the results go; created if missing")
      ->type_name("DIR")
      ->required();
  command->add_option("--backend", options->backend, "Where to run (default: auto)")
      ->type_name("NAME")
      ->check(CLI::IsMember(backend_names()));
  const auto store_subscripts = [options](const std::string& text) { options->subscripts = text; };
  command
      ->add_option_function<std::string>("--spec", store_subscripts,
                                         "einsum's subscripts, as in 'bij,bjk->bik'")
      ->type_name("S");
  for (const FlagSpelling& flag : flag_spellings) add_flag(*command, flag, options->flags);
  const auto store_bytes = [options](const std::string& text) {
    options->device_bytes = parse_bytes("--device-memory", text);
  };
  command
      ->add_option_function<std::string>("--device-memory", store_bytes,
                                         "Stream in chunks to stay within this, as in 512M or 2G")
      ->type_name("SIZE");
  command->add_flag("--no-mpi", options->without_mpi, "Work alone, even under mpirun");
  command->footer(
      "Operations:\n" + describe_operations() +
      "\nUp to four leading dimensions are the batch, and broadcast as in NumPy.\n"
      "In a solve, B holds vectors if it has exactly one dimension fewer than the matrix.\n"
      "\nExit status: 0; 1 if a matrix was flagged (the results are still written);\n"
      "2 for bad input or any other failure (nothing is written).\n"
      "\nExample: shoal run spd_solve A.npy b.npy --out results");
  command->callback([options, &status] { status = run(*options); });
}

void add_tuned_backends(CLI::App& command, std::string& backend) {
  command.add_option("--backend", backend, "Where to run (default: auto)")
      ->check(CLI::IsMember({"auto", "openmp", "cuda"}));
}

void add_traffic(CLI::App& app, int& status) {
  const auto options = std::make_shared<TrafficOptions>();
  CLI::App* command = app.add_subcommand("traffic", "Replay loads of single requests on a batcher");
  command->option_defaults()->always_capture_default();
  command->add_option("--op", options->operation, "The operation: " + join(request_operations))
      ->type_name("OP");
  command->add_option("--type", options->scalar, "The scalar type")->type_name("T");
  command->add_option("--size", options->order, "The order of the matrices")
      ->type_name("N")
      ->check(without_leading_zero());
  command->add_option("--target-us", options->target_us, "The latency target, in microseconds")
      ->type_name("US");
  command->add_option("--seconds", options->seconds, "The length of each load")->type_name("S");
  command->option_defaults()->always_capture_default(false);
  add_tuned_backends(*command, options->backend);
  command->add_option("--profile", options->profile, "A file from shoal tune")->type_name("FILE");
  command->add_flag("--json", options->json, "Print one JSON object");
  command->callback([options, &status] { status = run_traffic(*options); });
}

void add_tune(CLI::App& app) {
  const auto options = std::make_shared<TuneOptions>();
  CLI::App* command = app.add_subcommand("tune", "Measure the batcher's costs, and save a profile");
  add_tuned_backends(*command, options->backend);
  command->add_option("--op", options->operations, "Operations to time (default: all)")
      ->type_name("OP")
      ->delimiter(',');
  command->add_option("--out", options->path, "The file to write (default: shoal.profile)")
      ->type_name("FILE");
  command->callback([options] { run_tune(*options); });
}

/// Returns the options that only seeded inputs have.
std::array<CLI::Option*, 2> add_session(CLI::App& command, SessionOptions& options) {
  CLI::Option* const type =
      command.add_option("--type", options.type, "f32, f64, c64 or c128 (default: f64)");
  command.add_option("--layout", options.layout, "Shoal's: row, col or batch (default: row)")
      ->type_name("L");
  CLI::Option* const seed = command.add_option("--seed", options.seed, "Of the random inputs");
  seed->check(without_leading_zero());
  command.add_option("--only", options.only, "Besides Shoal, time only names that start so")
      ->type_name("NAME")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--json", options.json_path, "Save the run")->type_name("FILE");
  return {type->type_name("T"), seed->type_name("S")->check(CLI::Range(0.0, 1e15).description(""))};
}

void add_compare(CLI::App& app, int& status, const std::string& command_line) {
  const auto options = std::make_shared<CompareOptions>();
  options->session.command_line = command_line;
  CLI::App* command = app.add_subcommand("compare", "Time one operation on the CPU, GPU and peers");
  command
      ->add_option("OP", options->operation,
                   "gemm, gemv, cholesky, spd_solve, lu, solve, inv, qr, eigh or svd")
      ->type_name("")
      ->required();
  CLI::Option* const inputs =
      command->add_option("INPUT", options->inputs, "Your own .npy files, as for shoal run");
  inputs->type_name("");
  command->add_option("--size", options->sizes, "N, MxN or MxNxK (default: 4 16 64)")
      ->type_name("N")
      ->check(without_leading_zero())
      ->delimiter(',')
      ->excludes(inputs);
  // Commas make no list here, or 1,500 would quietly be two counts.
  command->add_option("--batch", options->batches, "Batch counts (default: a large one)")
      ->type_name("B")
      ->check(without_leading_zero())
      ->excludes(inputs);
  for (CLI::Option* const seeded : add_session(*command, options->session))
    seeded->excludes(inputs);
  command->add_option("--seconds", options->seconds, "How long to time each (default: 0.5)")
      ->type_name("S");
  command->footer("Example: shoal compare solve --size 8 32 --batch 1000 --json run.json");
  command->callback([options, &status] { status = run_compare(*options); });
}

void add_report(CLI::App& app, int& status, const std::string& command_line) {
  const auto options = std::make_shared<ReportOptions>();
  options->session.command_line = command_line;
  CLI::App* command = app.add_subcommand("report", "Measure this machine, and draw a web page");
  command->add_flag("--quick", options->quick, "Take well under a minute, on smaller batches");
  command->add_option("--op", options->operation, "The one to study closely (default: solve)")
      ->type_name("OP");
  add_session(*command, options->session);
  const std::vector<CLI::Option*> for_measuring = command->get_options();
  command->add_option("--out", options->path, "The page")->type_name("FILE.html")->required();
  CLI::Option* const from =
      command->add_option("--from", options->saved_runs, "Draw saved runs, and measure nothing");
  from->type_name("RUN.json");
  for (CLI::Option* const other : for_measuring) {
    if (other != command->get_help_ptr()) from->excludes(other);
  }
  command->callback([options, &status] { status = run_report(*options); });
}

void add_diff(CLI::App& app, int& status) {
  const auto options = std::make_shared<DiffOptions>();
  CLI::App* command = app.add_subcommand("diff", "List what changed between two saved runs");
  command->add_option("OLD", options->old_path, "A file from --json")->type_name("")->required();
  command->add_option("NEW", options->new_path, "A later one")->type_name("")->required();
  command
      ->add_option("--threshold", options->threshold_percent,
                   "The least change that counts (default: 15)")
      ->type_name("PERCENT");
  command->footer("Exit status: 0; 1 for a regression; 2 for bad input, or a run too short.");
  command->callback([options, &status] { status = run_diff(*options); });
}

constexpr const char* scorecard_summary = "Time Shoal against its peers";
constexpr const char* workloads_summary = "Time calls that the scorecard leaves out";

#if SHOAL_ENABLE_BENCHMARKS

void add_scorecard(CLI::App& app, int& status) {
  const auto options = std::make_shared<bench::scorecard::Options>();
  CLI::App* command = app.add_subcommand("scorecard", scorecard_summary);
  add_tuned_backends(*command, options->backend);
  command->add_option("--op", options->ops, "Operations to time (default: all)")
      ->type_name("OP")
      ->delimiter(',');
  command->add_option("--type", options->types, "Scalar types (default: all)")
      ->type_name("T")
      ->delimiter(',');
  command->add_option("--size", options->sizes, "Matrix orders (default: all)")
      ->check(without_leading_zero())
      ->type_name("N")
      ->delimiter(',');
  command->add_option("--only", options->only, "Time only implementations whose names start so")
      ->type_name("NAME")
      ->delimiter(',');
  command->add_option("--csv", options->csv_path, "The file to write")
      ->type_name("FILE")
      ->required();
  command->callback([options, &status] {
    const Runtime runtime;
    status = bench::scorecard::run(*options);
  });
}

void add_workloads(CLI::App& app, int& status) {
  const auto backend = std::make_shared<std::string>("auto");
  const auto sections = std::make_shared<std::vector<std::string>>();
  const auto csv_path = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("workloads", workloads_summary);
  add_tuned_backends(*command, *backend);
  command->add_option("--section", *sections, "Sections to time (default: all)")->type_name("NAME");
  command->add_option("--csv", *csv_path, "A file for every figure")->type_name("FILE");
  command->callback([backend, sections, csv_path, &status] {
    const Runtime runtime;
    status = bench::scorecard::run_workloads(*backend, *sections, *csv_path);
  });
}

#else

void add_missing(CLI::App& app, const char* name, const char* summary, const char* remedy) {
  CLI::App* command = app.add_subcommand(name, concat(summary, " (not in this build)"));
  command->allow_extras()->set_help_flag();
  command->callback([=] { throw Failure(concat("this build has no ", name, ". ", remedy)); });
}

void add_scorecard(CLI::App& app, int& /*status*/) {
  add_missing(app, "scorecard", scorecard_summary,
              "Run ./quickstart.sh bench, and then build/bench/bin/shoal scorecard, or configure "
              "with -DSHOAL_ENABLE_BENCHMARKS=ON");
}

void add_workloads(CLI::App& app, int& /*status*/) {
  add_missing(app, "workloads", workloads_summary, "Configure with -DSHOAL_ENABLE_BENCHMARKS=ON");
}

#endif

int parse_and_run(int argc, char** argv) {
  CLI::App app("Shoal: one dense operation on many small matrices at once.", "shoal");
  app.set_version_flag("--version", "shoal " SHOAL_VERSION, "Print the version and exit");
  app.require_subcommand(0, 1);

  int status = exit_success;
  add_info(app);
  const std::string command_line = join(std::span(argv, argc).subspan(1), " ");
  add_run(app, status, command_line);
  add_compare(app, status, command_line);
  add_report(app, status, command_line);
  add_diff(app, status);
  add_traffic(app, status);
  add_tune(app);
  add_scorecard(app, status);
  add_workloads(app, status);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw Failure(std::string(error.what()) + ". Try --help");
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return exit_failure;
  }
  return status;
}

}  // namespace
}  // namespace shoal::command

int main(int argc, char** argv) {
  try {
    return shoal::command::parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    shoal::command::print_failure(error.what());
    return shoal::command::exit_failure;
  }
}
