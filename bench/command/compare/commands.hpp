// The three commands that measure, draw and hold up runs. Each returns its exit status.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace shoal::command {

/// What `compare` and `report` share.
struct SessionOptions {
  std::string command_line;
  std::optional<std::string> type;
  std::string layout = "row";
  std::optional<std::uint64_t> seed;
  std::vector<std::string> only;
  std::optional<std::string> json_path;
};

struct CompareOptions {
  SessionOptions session;
  std::string operation;
  std::vector<std::string> inputs;
  std::vector<std::string> sizes;
  std::vector<std::string> batches;
  double seconds = 0.5;
};

struct ReportOptions {
  SessionOptions session;
  std::string path;
  std::string operation = "solve";
  bool quick = false;
  std::vector<std::string> saved_runs;
};

struct DiffOptions {
  std::string old_path;
  std::string new_path;
  double threshold_percent = 15;
};

int run_compare(const CompareOptions& options);
int run_report(const ReportOptions& options);
int run_diff(const DiffOptions& options);

}  // namespace shoal::command
