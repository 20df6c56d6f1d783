#pragma once

#include <cstdint>
#include <string>

#include "harness/cell.hpp"

namespace shoal::bench {

/// A library loaded at run time. It stays loaded, since it may own threads and exit handlers.
class SharedLibrary {
 public:
  enum class Binding : std::uint8_t {
    usual,
    /// Its calls to names that it defines stay inside it. OpenBLAS and MKL define the same names.
    own_names_first,
  };

  /// Tries the path, then lets the system look for `file_name`. Throws if neither loads.
  SharedLibrary(const std::string& path, const std::string& file_name, Binding binding);

  /// Throws unless the function exists, and it is this very library that answers to the name.
  template <class Signature>
  [[nodiscard]] Signature* function(const std::string& name) const {
    return reinterpret_cast<Signature*>(address(name));
  }

 private:
  [[nodiscard]] void* address(const std::string& name) const;

  void* handle_;
};

/// Replaces the '?' in a routine's name with the BLAS's letter for T, and '#' with its capital.
template <class T>
std::string blas_name(std::string pattern) {
  const int index = (is_complex<T> ? 2 : 0) + (sizeof(RealOf<T>) == sizeof(double) ? 1 : 0);
  for (char& letter : pattern) {
    if (letter == '?') letter = "sdcz"[index];
    if (letter == '#') letter = "SDCZ"[index];
  }
  return pattern;
}

}  // namespace shoal::bench
