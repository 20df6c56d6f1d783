// A run of measurements as the user sees it: its options, its progress, and its end.
#pragma once

#include <vector>

#include "command/compare/commands.hpp"
#include "command/runtime.hpp"
#include "measure/task.hpp"

namespace shoal::command {

/// These throw std::invalid_argument, with what there is to choose from.
bench::Op choose_operation(const std::string& name);
bench::Type choose_type(const std::string& name);
/// For seeded inputs.
bench::Material choose_material(const SessionOptions& options);

class Session {
 public:
  /// Checks the options, starts Kokkos and loads the peers.
  explicit Session(const SessionOptions& options);

  [[nodiscard]] const std::vector<bench::Station>& stations() const { return stations_; }

  /// Throws Failure if some task would not fit in memory. Ctrl-C and its like end the run early,
  /// with what it has.
  bench::Run measure(const bench::Plan& plan) const;

  /// Writes the file that --json names, if the run has anything for it.
  void save(const bench::Run& run) const;

 private:
  void require_memory(const bench::Plan& plan) const;

  SessionOptions options_;
  Runtime runtime_;
  std::vector<bench::Station> stations_;
};

/// Tells of an interruption or a wrong result on standard error, and returns the exit status.
int conclude(const bench::Run& run);

}  // namespace shoal::command
