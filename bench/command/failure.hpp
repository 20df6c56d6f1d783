// How the command ends.
#pragma once

#include <cerrno>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace shoal::command {

inline constexpr int exit_success = 0;
inline constexpr int exit_flagged = 1;
inline constexpr int exit_failure = 2;

/// Something that the user can put right. The message is printed as it is.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The library's messages come with a prefix and a full stop of their own.
inline void print_failure(std::string_view message) {
  std::cerr << (message.starts_with("shoal:") ? "" : "shoal: ") + std::string(message) +
                   (message.ends_with('.') ? "\n" : ".\n");
}

/// The reason why the latest system call failed.
inline std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace shoal::command
