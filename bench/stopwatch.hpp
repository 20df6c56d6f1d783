#pragma once

#include <chrono>

namespace shoal::bench {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// At least once.
template <class Action>
void repeat_for(double seconds, const Action& action) {
  const Stopwatch clock;
  do {
    action();
  } while (clock.seconds() < seconds);
}

}  // namespace shoal::bench
