// Exceptions, turned into the C interface's codes and messages.
#pragma once

#include <shoal/shoal.h>
#include <shoal/core/error.hpp>

namespace shoal::detail::c {

/// A request that another build or release of Shoal might serve.
class Unsupported : public Error {
 public:
  using Error::Error;
};

/// Keeps the message of the exception that is being handled, and returns its code.
int report_current_exception() noexcept;

template <class Action>
int status_of(const Action& action) noexcept {
  try {
    action();
    return SHOAL_SUCCESS;
  } catch (...) {
    return report_current_exception();
  }
}

}  // namespace shoal::detail::c
