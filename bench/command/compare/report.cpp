#include "command/compare/saved_run.hpp"
#include "command/compare/session.hpp"
#include "command/failure.hpp"
#include "command/output.hpp"
#include "command/text.hpp"
#include "measure/plans.hpp"
#include "report/page.hpp"

namespace shoal::command {
namespace {

void write_page(const std::string& path, std::span<const bench::Run> runs) {
  write_file(path, format_page(runs));
  print_row("Wrote", path);
}

}  // namespace

int run_report(const ReportOptions& options) {
  check_destination(options.path, "--out");
  if (!options.saved_runs.empty()) {
    std::vector<bench::Run> runs;
    for (const std::string& path : options.saved_runs) {
      runs.push_back(load_run(path));
      require_distinct(options.path, path);
    }
    write_page(options.path, runs);
    return exit_success;
  }

  const std::optional<std::string>& json_path = options.session.json_path;
  if (json_path) require_distinct(options.path, *json_path);
  const bench::Op studied = choose_operation(options.operation);
  const bench::Material material = choose_material(options.session);
  const Session session(options.session);
  const bench::Run run =
      session.measure(plan_report(session.stations(), material, studied, options.quick));
  if (!run.measurements.empty()) {
    write_page(options.path, {&run, 1});
    session.save(run);
    if (json_path) print_row("Wrote", *json_path);
  }
  return conclude(run);
}

}  // namespace shoal::command
