#pragma once

#include <filesystem>
#include <fstream>

namespace shoal::bench {

/// The time that this process's threads have waited for a core, over the time that they wanted one.
/// 0 where the system does not say.
inline double waiting_share() {
  double ran = 0;
  double waited = 0;
  std::error_code ignored;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", ignored)) {
    double its_run = 0;
    double its_wait = 0;
    std::ifstream(thread.path() / "schedstat") >> its_run >> its_wait;
    ran += its_run;
    waited += its_wait;
  }
  return waited == 0 ? 0 : waited / (ran + waited);
}

}  // namespace shoal::bench
