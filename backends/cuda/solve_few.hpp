#pragma once

#include <shoal/backends/cuda/backend.hpp>

namespace shoal::detail::cuda {

/// Declines all but a few tiny systems. It gives the bits of the general kernel, sooner.
template <class T>
std::optional<Kernel> try_solve_few(const Queue& queue, const SolveProblem<T>& problem);

}  // namespace shoal::detail::cuda
