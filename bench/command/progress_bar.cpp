#include "command/progress_bar.hpp"

#include <unistd.h>

#include <iostream>
#include <utility>

#include "command/text.hpp"

namespace shoal::command {

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), on_terminal_(isatty(STDERR_FILENO) == 1) {}

ProgressBar::~ProgressBar() {
  if (percent_shown_ >= 0) std::cerr << "\r\033[K" << std::flush;
}

void ProgressBar::show(Index done, Index total) {
  constexpr int width = 40;
  if (total == 0) return;
  const int percent =
      static_cast<int>(100 * static_cast<double>(done) / static_cast<double>(total));
  if (!on_terminal_ || percent == percent_shown_) return;
  percent_shown_ = percent;
  const int filled = percent * width / 100;
  std::cerr << concat("\r", label_, " [", std::string(filled, '#'),
                      std::string(width - filled, '.'), "] ", percent, "%")
            << std::flush;
}

}  // namespace shoal::command
