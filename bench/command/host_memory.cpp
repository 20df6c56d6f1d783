#include "command/host_memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

namespace shoal::command {
namespace {

namespace fs = std::filesystem;

constexpr double unlimited = std::numeric_limits<double>::infinity();
constexpr double kibibyte = 1024;

/// The number after `key` in one of Linux's text files, or with no key the file's first word.
std::optional<double> read_number(const fs::path& path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(key)) continue;
    double number = 0;
    if (std::istringstream(line.substr(key.size())) >> number) return number;
  }
  return std::nullopt;
}

double left_on_machine() {
  if (const auto left = read_number("/proc/meminfo", "MemAvailable:")) return *left * kibibyte;
  const auto pages = static_cast<double>(sysconf(_SC_PHYS_PAGES));
  return pages > 0 ? pages * static_cast<double>(sysconf(_SC_PAGESIZE)) : unlimited;
}

double left_under_limit(int resource, std::string_view usage_key) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  const double used = read_number("/proc/self/status", usage_key).value_or(0) * kibibyte;
  return static_cast<double>(limit.rlim_cur) - used;
}

/// The names that differ between the two versions of control groups.
struct CgroupVersion {
  std::string_view marker;  ///< Precedes the group's path in /proc/self/cgroup.
  const char* root;
  const char* limit;
  const char* usage;
  const char* active_cache;
  const char* inactive_cache;
};

constexpr CgroupVersion cgroup_v1{
    ":memory:/",          "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
    "total_active_file ", "total_inactive_file "};
constexpr CgroupVersion cgroup_v2{"::/",          "/sys/fs/cgroup", "memory.max", "memory.current",
                                  "active_file ", "inactive_file "};

double left_in_group(const fs::path& group, const CgroupVersion& version) {
  const std::optional<double> limit = read_number(group / version.limit);
  if (!limit) return unlimited;
  // Cached files count as usage, but give way on demand.
  const double cache = read_number(group / "memory.stat", version.active_cache).value_or(0) +
                       read_number(group / "memory.stat", version.inactive_cache).value_or(0);
  return *limit - read_number(group / version.usage).value_or(0) + cache;
}

/// The limit of every enclosing group applies. In a container, the root is the container's own.
double left_in_cgroups(const CgroupVersion& version) {
  fs::path group = version.root;
  double left = left_in_group(group, version);
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const std::size_t marker = line.find(version.marker);
    if (marker == std::string::npos) continue;
    for (const fs::path& name : fs::path(line.substr(marker + version.marker.size()))) {
      group /= name;
      left = std::min(left, left_in_group(group, version));
    }
  }
  return left;
}

}  // namespace

double available_host_memory() {
  const double least =
      std::min({left_on_machine(), left_in_cgroups(cgroup_v1), left_in_cgroups(cgroup_v2),
                left_under_limit(RLIMIT_AS, "VmSize:"), left_under_limit(RLIMIT_DATA, "VmData:")});
  return std::max(least, 0.0);
}

}  // namespace shoal::command
