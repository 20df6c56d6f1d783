#pragma once

#include <filesystem>
#include <fstream>

#include "scorecard/contest.hpp"

namespace shoal::scorecard {

/// Rows gather in PATH.partial, which replaces PATH only when the run has succeeded. So a run that
/// fails or is interrupted leaves an old file alone, and still keeps what it measured.
class CsvFile {
 public:
  /// Throws if the file cannot be written.
  explicit CsvFile(const std::filesystem::path& path);

  void append(const CellResult& result);
  void commit();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::filesystem::path& partial_path() const { return partial_path_; }

 private:
  void flush();

  std::filesystem::path path_;
  std::filesystem::path partial_path_;
  std::ofstream file_;
};

}  // namespace shoal::scorecard
