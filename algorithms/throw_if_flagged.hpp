#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/error.hpp>

namespace shoal {
namespace detail {

template <class Space>
void throw_for_first_flag(const Space& space, const Array<const int>& info_array);

}  // namespace detail

/// Throws FlaggedMatrix if any entry of `info` is not zero. Unlike the operations, it waits for
/// the work queued on `exec`.
template <class Exec, class Info>
void throw_if_flagged(const Exec& exec, const Info& info) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, IntIn<Info>>();
  if constexpr (misuse != Misuse::none) {
    reject<misuse>();
  } else {
    detail::throw_for_first_flag(detail::as_launch(exec).space, detail::input(info));
  }
}

}  // namespace shoal
