// Compiled without the kernels' flags, so that it runs on any CPU.

#include <string>

#include <shoal/backends/openmp/backend.hpp>
#include <shoal/backends/openmp/instruction_set.hpp>
#include <shoal/config.hpp>
#include <shoal/core/error.hpp>

namespace shoal::detail::openmp {
namespace {

std::string missing_extensions() {
  std::string missing;
#if defined(__x86_64__)
  __builtin_cpu_init();
  const bool* in_use = extensions_in_use;
  const auto check = [&](bool supported, const char* name) {
    if (*in_use++ && !supported) missing.append(missing.empty() ? "" : ", ").append(name);
  };
#define SHOAL_CHECK_EXTENSION(macro, name) check(__builtin_cpu_supports(name), name);
  SHOAL_FOR_EACH_EXTENSION(SHOAL_CHECK_EXTENSION)
#endif
  return missing;
}

}  // namespace

void require_instruction_set() {
  static const std::string missing = missing_extensions();
  if (missing.empty()) return;
  throw Error("shoal: this CPU lacks " + missing +
              ", which the SIMD kernels were built with (SHOAL_HOST_ISA=" SHOAL_HOST_ISA
              "). Build on this CPU, or with a lower SHOAL_HOST_ISA.");
}

}  // namespace shoal::detail::openmp
