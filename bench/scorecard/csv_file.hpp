#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "scorecard/contest.hpp"

namespace shoal::bench::scorecard {

/// Rows gather in PATH.partial, which replaces PATH only when the run has succeeded. So a run that
/// fails or is interrupted leaves an old file alone, and still keeps what it measured.
class CsvFile {
 public:
  /// Throws if the file cannot be written.
  explicit CsvFile(const std::filesystem::path& path,
                   const char* header = "op,type,n,layout,impl,ns_per_matrix");

  void append(const CellResult& result);
  void append_row(const std::string& row);

  /// Replaces PATH if all of Shoal's results passed their checks, and says where the rows are.
  void finish(bool passed, std::ostream& out);

 private:
  std::filesystem::path path_;
  std::filesystem::path partial_path_;
  std::ofstream file_;
};

}  // namespace shoal::bench::scorecard
