#include "command/compare/commands.hpp"
#include "command/compare/saved_run.hpp"
#include "command/failure.hpp"
#include "command/text.hpp"
#include "results/changes.hpp"

namespace shoal::command {

int run_diff(const DiffOptions& options) {
  if (!std::isfinite(options.threshold_percent) || options.threshold_percent < 0) {
    throw Failure("--threshold takes a percentage that is not negative");
  }
  const bench::Run before = load_run(options.old_path);
  const bench::Run after = load_run(options.new_path);
  const bench::Changes found = find_changes(before, after, options.threshold_percent / 100);
  if (found.common == 0) {
    throw Failure(concat(options.old_path, " and ", options.new_path,
                         " have no measurement in common. They come from '", before.command,
                         "' and '", after.command, "'"));
  }
  for (const std::string& warning : found.warnings) print_failure("warning: " + warning);

  std::int64_t regressions = 0;
  for (const bench::Change& change : found.changes) {
    regressions += change.is_regression ? 1 : 0;
    std::cout << (change.is_regression ? "REGRESSION  " : "change      ") << change.subject << ": "
              << change.verdict << '\n';
  }
  std::cout << "Among " << format_count(found.common, "measurement", "measurements") << ": "
            << format_count(regressions, "regression", "regressions") << ", and "
            << format_count(std::ssize(found.changes) - regressions, "other change",
                            "other changes")
            << " beyond the noise.\n";
  if (regressions > 0) return exit_flagged;
  if (found.undecided == 0) return exit_success;
  throw Failure(concat("too few rounds to tell whether ",
                       format_count(found.undecided, "measurement", "measurements"),
                       " got slower"));
}

}  // namespace shoal::command
