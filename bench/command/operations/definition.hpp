// What the definition of an operation needs. A definition is a struct with these static members:
//
//   name, summary  for the command line and its help
//   parameters     the inputs, then the results
//   accepted       the flags that apply
//   real_only      present if complex input is refused
//   call           the library call, given one operand per parameter
//   check          the identities that one matrix's results must satisfy
//
// `call` names the library's function unqualified, to be found through its arguments. So no
// definition includes Kokkos, and only calls.cpp compiles that member.
#pragma once

#include <array>
#include <string_view>

#include <shoal/core/kernel.hpp>

#include "command/flags.hpp"
#include "command/matrix.hpp"
#include "command/parameter.hpp"
#include "command/residual.hpp"
