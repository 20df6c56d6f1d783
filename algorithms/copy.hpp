#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/copy.hpp>

namespace shoal {

/// Copies between any two layouts, in memory that `exec` can reach. Any dimension of the source may
/// be broadcast, and it may be a `transpose` or an `adjoint`.
template <class Exec, class From, class To>
Kernel copy(const Exec& exec, const From& from, const To& to, const CopyOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<From, innermost<From>>, Out<To, innermost<To>>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_copy_problem(detail::input(from), detail::output(to)));
  }
}

}  // namespace shoal
