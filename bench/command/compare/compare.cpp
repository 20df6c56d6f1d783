#include <filesystem>
#include <memory>

#include "command/compare/cells.hpp"
#include "command/compare/saved_run.hpp"
#include "command/compare/session.hpp"
#include "command/compare/user_files.hpp"
#include "command/failure.hpp"
#include "command/text.hpp"
#include "measure/plans.hpp"
#include "results/table.hpp"

namespace shoal::command {

int run_compare(const CompareOptions& options) {
  constexpr double longest_seconds = 3600;
  if (!(options.seconds > 0 && options.seconds <= longest_seconds)) {
    throw Failure(concat("--seconds takes a number above 0 and up to ", longest_seconds));
  }
  const bench::Op op = choose_operation(options.operation);
  bench::Material material = choose_material(options.session);
  const std::optional<std::string>& json_path = options.session.json_path;

  std::vector<bench::Cell> cells;
  if (options.inputs.empty()) {
    cells = parse_cells(op, material.type, options.sizes, options.batches);
  } else {
    std::vector<std::string> names;  // Without their folders, so that runs match from anywhere.
    for (const std::string& input : options.inputs) {
      if (json_path) require_distinct(*json_path, input);
      names.push_back(std::filesystem::path(input).filename().string());
    }
    const auto files = std::make_shared<const UserFiles>(op, options.inputs);
    cells = {files->cell()};
    material.type = files->cell().type;
    material.inputs.source = std::bind_front(&UserFiles::write, files);
    material.input_name = join(names);
  }

  const Session session(options.session);
  const bench::Run run =
      session.measure(plan_comparison(session.stations(), material, cells, options.seconds));
  print_comparison(std::cout, run);
  session.save(run);
  if (json_path && !run.measurements.empty()) std::cout << "\nWrote " << *json_path << '\n';
  return conclude(run);
}

}  // namespace shoal::command
