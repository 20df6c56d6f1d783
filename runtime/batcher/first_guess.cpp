#include <shoal/runtime/batcher/first_guess.hpp>

#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <system_error>

#include <shoal/runtime/batcher/profile.hpp>

namespace shoal::detail {
namespace {

constexpr std::uintmax_t max_profile_bytes = 1 << 20;

// Without a profile. A cost per byte that is too high only makes the first batches short.
constexpr Seconds launch_on_host = std::chrono::microseconds(2);
constexpr Seconds launch_on_gpu = std::chrono::microseconds(20);
constexpr Seconds cost_of_a_byte = std::chrono::nanoseconds(1);

std::string read_profile(const std::string& path) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (error) throw Error("it cannot be opened: " + error.message());
  if (!is_regular_file(status)) throw Error("it is not a regular file");
  if (std::filesystem::file_size(path, error) > max_profile_bytes) {
    throw Error("it is too large to be a profile");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("it cannot be opened: " + std::generic_category().message(errno));
  return {std::istreambuf_iterator<char>(file), {}};
}

Profile usable_profile(const BatcherOptions& options, const Device& device) {
  const char* const from_environment = std::getenv("SHOAL_PROFILE");
  const std::string path =
      options.profile.empty() && from_environment != nullptr ? from_environment : options.profile;
  if (path.empty()) return {};
  try {
    Profile profile = parse_profile(read_profile(path));
    if (profile.hardware == device.hardware()) return profile;
    throw Error("it was measured on " + profile.hardware + ", and this is " + device.hardware());
  } catch (const std::runtime_error& cause) {
    const std::string warning = std::string(batcher_label) + ": ignoring the profile " + path +
                                ", since " + cause.what() + ". 'shoal tune' writes a new one.";
    if (options.warn) {
      options.warn(warning);
    } else {
      std::cerr << warning + "\n";
    }
    return {};
  }
}

/// Scaled from the entry of that operation and type which is nearest in size.
CostModel guess(const Profile& profile, Seconds usual_launch, const Kind& kind) {
  const double bytes = std::max(kind.bytes_per_matrix(), 1.0);
  CostModel best{usual_launch, cost_of_a_byte * bytes};
  double least_distance = INFINITY;
  for (const Profile::Entry& entry : profile.entries) {
    if (entry.operation != kind.type->signature->name || entry.scalar != kind.type->scalar)
      continue;
    const double ratio = bytes / static_cast<double>(entry.bytes);
    const double distance = std::abs(std::log(ratio));
    if (distance >= least_distance) continue;
    least_distance = distance;
    best = {entry.cost.launch, entry.cost.per_matrix * ratio};
  }
  return best;
}

}  // namespace

Scheduler::FirstGuess first_guesses(const BatcherOptions& options, const Device& device) {
  return [profile = usable_profile(options, device),
          launch = device.is_host() ? launch_on_host : launch_on_gpu](const Kind& kind) {
    return guess(profile, launch, kind);
  };
}

}  // namespace shoal::detail
