// Numbers and lists as text.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iomanip>
#include <sstream>
#include <string>
#include <string_view>

namespace shoal::bench {

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

template <class Range>
std::string join(const Range& items, std::string_view separator = ", ") {
  std::ostringstream text;
  std::string_view before;
  for (const auto& item : items) {
    text << before << item;
    before = separator;
  }
  return text.str();
}

inline std::string format_count(std::int64_t count, std::string_view one, std::string_view many) {
  return concat(count, " ", count == 1 ? one : many);
}

inline std::string format_bytes(double bytes) {
  if (bytes < 1024) return format_count(static_cast<std::int64_t>(bytes), "byte", "bytes");
  for (const char* unit : std::array{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}) {
    bytes /= 1024;
    if (bytes < 1024) return concat(std::fixed, std::setprecision(1), bytes, " ", unit);
  }
  return "over 1024 EiB";
}

/// At least three significant digits, without an exponent.
inline std::string figure(double value) {
  if (value == 0 || !std::isfinite(value)) return concat(value);
  const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(value))), 0, 6);
  return concat(std::fixed, std::setprecision(decimals), value);
}

/// With the SI prefix that suits it, as in "12.5 µs".
inline std::string with_prefix(double value, std::string_view unit) {
  for (const char* prefix : std::array{"", "m", "µ"}) {
    if (value >= 1 || value == 0) return concat(figure(value), " ", prefix, unit);
    value *= 1000;
  }
  return concat(figure(value), " n", unit);
}

/// False for the later bytes of a letter in UTF-8.
inline bool starts_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; }

inline std::size_t count_letters(std::string_view text) {
  return std::ranges::count_if(text, starts_letter);
}

/// As in 1,048,576.
inline std::string with_commas(std::int64_t count) {
  std::string digits = std::to_string(count);
  for (auto place = std::ssize(digits) - 3; place > 0; place -= 3)
    digits.insert(digits.begin() + place, ',');
  return digits;
}

}  // namespace shoal::bench
