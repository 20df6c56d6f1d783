#pragma once

#include <shoal/backends/cuda/backend.hpp>

namespace shoal::detail::cuda {

/// For a product whose B and C have one column. Declines rows too long for shared memory.
template <class T>
std::optional<Kernel> try_gemv(const Queue& queue, const GemmProblem<T>& problem);

}  // namespace shoal::detail::cuda
