#pragma once

#include "harness/contender.hpp"

namespace shoal::bench {

/// The one OpenMP loop that a CPU peer runs under: calls `body(i)` for each i below `count`.
template <class Body>
TimedCall host_loop(Index count, const Body& body) {
  return [=] {
#pragma omp parallel for schedule(static)
    for (Index i = 0; i < count; ++i) body(i);
  };
}

}  // namespace shoal::bench
