// Reads the input as a batcher's profile.
#include <shoal/core/error.hpp>
#include <shoal/runtime/batcher/profile.hpp>

#include "fuzzer.hpp"

namespace shoal::test {
namespace {

/// No search would find the sum by itself.
std::string with_checksum(std::string_view text) {
  std::uint32_t sum = 2166136261U;
  for (const unsigned char byte : text) sum = (sum ^ byte) * 16777619U;
  return std::string(text) + "checksum " + std::to_string(sum) + "\n";
}

void parse_and_write_back(std::string_view text) {
  detail::Profile profile;
  try {
    profile = detail::parse_profile(text);
  } catch (const Error&) {
    return;
  }
  const detail::Profile again = detail::parse_profile(format_profile(profile));
  require(again.hardware == profile.hardware && again.entries.size() == profile.entries.size(),
          "a profile that is written is read back");
  for (std::size_t k = 0; k < profile.entries.size(); ++k) {
    const detail::CostModel& before = profile.entries[k].cost;
    const detail::CostModel& after = again.entries[k].cost;
    require(before.launch == after.launch && before.per_matrix == after.per_matrix,
            "its costs are the same");
  }
}

}  // namespace

void fuzz(std::string_view input) {
  parse_and_write_back(input);
  parse_and_write_back(with_checksum(input));
}

}  // namespace shoal::test
