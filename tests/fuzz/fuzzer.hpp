// What the fuzzers share. Each is one source file, which defines `fuzz`.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace shoal::test {

/// Catches only the exception that its parser promises, so any other one is a finding.
void fuzz(std::string_view input);

inline void require(bool condition, const char* claim) {
  if (condition) return;
  std::fprintf(stderr, "failed: %s\n", claim);
  std::abort();
}

/// The path of a regular file in memory, which holds these bytes until the next call.
inline std::string as_file(std::string_view bytes) {
  static const int file = memfd_create("input", 0);
  require(ftruncate(file, 0) == 0 &&
              pwrite(file, bytes.data(), bytes.size(), 0) == static_cast<ssize_t>(bytes.size()),
          "the input is written to a file");
  return "/proc/self/fd/" + std::to_string(file);
}

}  // namespace shoal::test

// NOLINTNEXTLINE(misc-definitions-in-headers): a program includes this once.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  shoal::test::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
