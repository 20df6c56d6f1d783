#pragma once

#include <string>

#include <shoal/core/portability.hpp>

namespace shoal::command {

/// One line on standard error, if that is a terminal. It is wiped at the end.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(Index done, Index total);

 private:
  std::string label_;
  bool on_terminal_;
  int percent_shown_ = -1;
};

}  // namespace shoal::command
