// The caller's shoal_options, of whichever release, checked and in C++ terms.
#pragma once

#include <initializer_list>

#include <shoal/shoal.h>
#include <shoal/core/coefficient.hpp>
#include <shoal/core/options.hpp>

namespace shoal::detail::c {

/// Those that only some operations take.
enum class Option {
  alpha,
  beta,
  rtol,
  atol,
  op_a,
  op_b,
  triangle,
  side,
  unit_diagonal,
  hermitian,
  pivot_base,
};

struct Options {
  bool on_device;
  void* stream;
  Coefficient alpha;
  Coefficient beta;
  double rtol;
  double atol;
  Op op_a;
  Op op_b;
  Triangle triangle;
  Side side;
  bool unit_diagonal;
  bool hermitian;
  int pivot_base;
};

/// `given` may be null. An option that is set must be among those `taken`: ignoring it would hide a
/// mistake, and keep a later release from giving it a meaning.
Options read_options(const char* label, const shoal_options* given,
                     std::initializer_list<Option> taken);

}  // namespace shoal::detail::c
