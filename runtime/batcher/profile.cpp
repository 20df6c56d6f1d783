#include <shoal/runtime/batcher/profile.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>

#include <shoal/core/error.hpp>

namespace shoal::detail {
namespace {

constexpr std::string_view first_words = "shoal profile ";
constexpr Index format_version = 1;
constexpr double picosecond = 1e-12;
/// Far beyond any cost or size, and low enough to survive conversion to seconds and back.
constexpr Index max_number = 1'000'000'000'000'000;

/// FNV-1a, with 32 bits.
std::uint32_t checksum_of(std::string_view text) {
  std::uint32_t sum = 2166136261U;
  for (const char byte : text) sum = (sum ^ static_cast<unsigned char>(byte)) * 16777619U;
  return sum;
}

std::string last_line_for(std::span<const std::string_view> lines) {
  std::string text;
  for (const std::string_view line : lines) text.append(line).append("\n");
  return "checksum " + std::to_string(checksum_of(text));
}

std::string in_picoseconds(Seconds time) {
  const double count = std::clamp<double>(time.count() / picosecond, 1, max_number);
  return std::to_string(std::llround(count));
}

/// Removes everything up to the next separator, or the end, and returns it.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

/// Without what an editor may add: a byte order mark, empty lines, and spaces or returns at the
/// end.
std::vector<std::string_view> lines_of(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    const std::size_t last = line.find_last_not_of(" \t\r");
    if (last != std::string_view::npos) lines.push_back(line.substr(0, last + 1));
  }
  return lines;
}

[[noreturn]] void fail_on_damage(const char* sign) {
  throw Error(std::string("it is damaged (") + sign + ")");
}

Index take_positive_number(std::string_view& line) {
  const std::string_view word = take_until(line, ' ');
  Index number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size() || number <= 0) {
    fail_on_damage("a positive whole number is missing");
  }
  if (number > max_number) fail_on_damage("a number is too large");
  return number;
}

Profile::Entry parse_entry(std::string_view line) {
  if (take_until(line, ' ') != "cost") fail_on_damage("a line does not begin with 'cost'");
  Profile::Entry entry;
  entry.operation = take_until(line, ' ');
  entry.scalar = take_until(line, ' ');
  entry.bytes = take_positive_number(line);
  entry.cost.launch = Seconds(picosecond * static_cast<double>(take_positive_number(line)));
  entry.cost.per_matrix = Seconds(picosecond * static_cast<double>(take_positive_number(line)));
  if (!line.empty()) fail_on_damage("a line is too long");
  return entry;
}

}  // namespace

std::string format_profile(const Profile& profile) {
  std::string text = std::string(first_words) + std::to_string(format_version) + "\n";
  text += "hardware " + profile.hardware + "\n";
  for (const Profile::Entry& entry : profile.entries) {
    text += "cost " + entry.operation + " " + entry.scalar + " " + std::to_string(entry.bytes) +
            " " + in_picoseconds(entry.cost.launch) + " " + in_picoseconds(entry.cost.per_matrix) +
            "\n";
  }
  return text + last_line_for(lines_of(text)) + "\n";
}

Profile parse_profile(std::string_view text) {
  std::vector<std::string_view> lines = lines_of(text);
  if (lines.empty()) throw Error("it is empty");
  if (!lines[0].starts_with(first_words)) throw Error("it is not a profile from 'shoal tune'");
  std::string_view rest = lines[0].substr(first_words.size());
  if (const Index version = take_positive_number(rest); version != format_version) {
    throw Error("it has format version " + std::to_string(version) + ", from a later Shoal");
  }

  if (lines.size() < 3 || !lines.back().starts_with("checksum")) fail_on_damage("it is cut off");
  const auto checked = std::span(lines).first(lines.size() - 1);
  if (lines.back() != last_line_for(checked)) fail_on_damage("its checksum is wrong");

  if (take_until(lines[1], ' ') != "hardware") fail_on_damage("it names no hardware");
  Profile profile{std::string(lines[1]), {}};
  for (std::size_t i = 2; i + 1 < lines.size(); ++i) {
    profile.entries.push_back(parse_entry(lines[i]));
  }
  return profile;
}

}  // namespace shoal::detail
