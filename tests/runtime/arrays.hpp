// Small row-major arrays on the host and on the device, for the tests of the runtime.
#pragma once

#include <cstring>
#include <random>

#include <shoal/runtime.hpp>

#include "support/testing.hpp"

namespace shoal::test {

using namespace std::chrono_literals;

template <class Data>
using OnHost = Kokkos::View<Data, Kokkos::LayoutRight, Kokkos::HostSpace>;

/// Positive definite if they are square.
template <class T = double>
OnHost<T***> random_on_host(Index count, Index rows, Index cols, std::uint64_t seed = 0) {
  OnHost<T***> matrices("matrices", count, rows, cols);
  const RandomKind kind = rows == cols ? RandomKind::positive_definite : RandomKind::general;
  fill_random(Kokkos::DefaultHostExecutionSpace(), matrices, {.seed = seed, .kind = kind});
  return matrices;
}

inline OnHost<double**> random_vectors_on_host(Index count, Index n, std::uint64_t seed = 1) {
  OnHost<double**> vectors("vectors", count, n);
  fill_random_vectors(Kokkos::DefaultHostExecutionSpace(), vectors, {.seed = seed});
  return vectors;
}

/// Always a copy, even where the two spaces are one.
template <class View>
auto to_device(const View& view) {
  auto copy = Kokkos::create_mirror(typename Exec::memory_space(), view);
  Kokkos::deep_copy(copy, view);
  return copy;
}

template <class View>
auto to_host(const View& view) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
}

/// Whether `part` has the bits that `whole` has from this entry on. Both are without gaps.
template <class Part, class Whole>
bool has_bits_of(const Part& part, const Whole& whole, std::size_t first = 0) {
  return first + part.size() <= whole.size() &&
         std::memcmp(part.data(), whole.data() + first, part.size() * sizeof(*part.data())) == 0;
}

}  // namespace shoal::test
