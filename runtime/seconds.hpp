#pragma once

#include <chrono>

namespace shoal {

/// Any std::chrono duration converts to it.
using Seconds = std::chrono::duration<double>;

namespace detail {

/// Since some fixed moment. Policies take it as an argument, so that tests can supply their own.
inline Seconds time_now() { return std::chrono::steady_clock::now().time_since_epoch(); }

}  // namespace detail
}  // namespace shoal
