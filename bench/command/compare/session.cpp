#include "command/compare/session.hpp"

#include <chrono>
#include <csignal>
#include <ctime>

#include "build_facts.hpp"
#include "command/failure.hpp"
#include "command/host_memory.hpp"
#include "command/output.hpp"
#include "command/progress_bar.hpp"
#include "command/text.hpp"
#include "harness/select.hpp"
#include "measure/campaign.hpp"
#include "measure/plans.hpp"
#include "peers/peers.hpp"
#include "results/json.hpp"

namespace shoal::command {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

/// A second Ctrl-C ends the program at once.
void catch_interruptions() {
  // Ctrl-C also ends the reader of a pipe, and printing to it must not lose the run.
  std::signal(SIGPIPE, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action.sa_handler = [](int caught) { caught_signal = caught; };
    action.sa_flags = SA_RESTART | (signal == SIGINT ? SA_RESETHAND : 0);
    sigaction(signal, &action, nullptr);
  }
}

std::string now_in_utc() {
  const std::time_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  return concat(std::put_time(std::gmtime(&now), "%FT%TZ"));
}

std::map<std::string, std::string> describe_build(const Platform& platform) {
  std::map<std::string, std::string> build{{"Shoal", SHOAL_VERSION},
                                           {"Kokkos", platform.kokkos_version},
                                           {"Compiler", SHOAL_COMPILER},
                                           {"Build type", SHOAL_BUILD_TYPE}};
  if (!platform.cuda_version.empty()) build["CUDA"] = platform.cuda_version;
  for (const char* setting : {"OMP_PROC_BIND", "OMP_PLACES", "OMP_WAIT_POLICY"}) {
    if (const char* const value = std::getenv(setting)) build[setting] = value;
  }
  return build;
}

std::vector<Backend> built_processors() {
  if (SHOAL_ENABLE_CUDA == 1) return {Backend::openmp, Backend::cuda};
  return {Backend::openmp};
}

const SessionOptions& checked(const SessionOptions& options) {
  if (options.json_path) check_destination(*options.json_path, "--json");
  std::vector<std::string> names{std::string(bench::shoal_name), std::string(bench::portable_name)};
  for (const Backend backend : built_processors()) {
    for (const std::string& peer : bench::peer_names(backend)) {
      if (std::ranges::count(names, peer) == 0) names.push_back(peer);
    }
  }
  bench::require_known(options.only, names);
  return options;
}

}  // namespace

bench::Op choose_operation(const std::string& name) {
  const auto name_of = [](const bench::Operation& known) { return known.name; };
  return bench::select(bench::compared_operations(), name_of, {name}, "cannot time the operation")
      .front()
      .op;
}

bench::Type choose_type(const std::string& name) {
  const auto name_of = [](bench::Type type) { return to_string(type); };
  return bench::select(bench::built_types(), name_of, {name}, "there is no type").front();
}

bench::Material choose_material(const SessionOptions& options) {
  const auto name_of = [](bench::Layout layout) { return to_string(layout); };
  const std::vector layouts(bench::layouts.begin(), bench::layouts.end());
  const bench::Type usual = SHOAL_ENABLE_F64 == 1 ? bench::Type::f64 : bench::built_types().front();
  const std::uint64_t seed = options.seed.value_or(0);
  return {options.type ? choose_type(*options.type) : usual,
          bench::select(layouts, name_of, {options.layout}, "there is no layout").front(),
          {seed},
          concat("seed ", seed)};
}

Session::Session(const SessionOptions& options) : options_(checked(options)) {
  for (const Backend backend : built_processors()) {
    stations_.push_back(bench::open_station(backend, options.only));
  }
}

void Session::require_memory(const bench::Plan& plan) const {
  const double on_host = available_host_memory();
  const double on_device = runtime_.free_device_memory().value_or(INFINITY);
  for (const bench::Task& task : plan.tasks) {
    const double needed = bench::Workload(*task.station->device, task.cell).footprint();
    // A GPU's operands have copies on the host, for the transfers.
    const double available =
        task.station->needs_transfers() ? std::min(on_device, on_host / 2) : on_host;
    if (needed <= available) continue;
    throw Failure(concat("a batch of ", bench::with_commas(task.cell.count), " of ", task.cell.rows,
                         "×", task.cell.n, " is too large for the ", task.station->name,
                         ": with a copy in each layout it needs ", format_bytes(needed), ", and ",
                         format_bytes(available), " is free"));
  }
}

bench::Run Session::measure(const bench::Plan& plan) const {
  require_memory(plan);
  catch_interruptions();
  bench::Run run{.command = "shoal " + options_.command_line,
                 .date = now_in_utc(),
                 .build = describe_build(runtime_.platform())};
  try {
    ProgressBar bar("Measuring");
    carry_out(plan, stations_, run,
              {.should_stop = [] { return caught_signal != 0; },
               .progress = [&](Index done, Index total) { bar.show(done, total); },
               .checkpoint = [this](const bench::Run& so_far) { save(so_far); }});
  } catch (const std::exception& error) {
    if (run.measurements.empty()) throw;
    print_failure(error.what());
  }
  return run;
}

void Session::save(const bench::Run& run) const {
  if (options_.json_path && !run.measurements.empty()) {
    write_file(*options_.json_path, format_run(run));
  }
}

int conclude(const bench::Run& run) {
  for (const std::string& caveat : run.caveats()) print_failure("warning: the run " + caveat);
  int status = exit_success;
  for (const bench::Measurement& measured : run.measurements) {
    if (measured.failure.empty() || !measured.is_ours()) continue;
    print_failure(concat(measured.impl, " on the ", measured.device, " failed at ",
                         describe(measured.what), ": ", measured.failure));
    status = exit_flagged;
  }
  if (run.complete) return status;
  return caught_signal == 0 ? exit_failure : 128 + caught_signal;
}

}  // namespace shoal::command
