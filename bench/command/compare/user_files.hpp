#pragma once

#include <string>
#include <vector>

#include "command/job.hpp"
#include "harness/workload.hpp"

namespace shoal::command {

/// The inputs of a comparison, from .npy files that `shoal run` would take.
class UserFiles {
 public:
  /// Throws Failure, naming the files, if they cannot be timed.
  UserFiles(bench::Op op, const std::vector<std::string>& paths);

  [[nodiscard]] const bench::Cell& cell() const { return cell_; }

  /// As a bench::InputSource. A broadcast input is written out, unless it is the one shared matrix.
  void write(std::size_t parameter, const bench::Operand& to) const;

 private:
  Job job_;
  bench::Cell cell_;
};

}  // namespace shoal::command
