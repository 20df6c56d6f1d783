// What it takes to call the Fortran interface of the BLAS and LAPACK from an OpenMP loop.
#pragma once

#include <omp.h>

#include <cstddef>
#include <memory>
#include <vector>

#include "harness/cell.hpp"

namespace shoal::bench::fortran {

// Fortran takes every argument by reference, and then the length of each string by value.
using Flag = const char*;
using Int = const int&;
using Length = std::size_t;

/// An array for each thread, with room for the blocked form of any routine of order n.
template <class T>
class Workspace {
 public:
  explicit Workspace(int n)
      : length_(8 * n * n + 256 * n + 8192),
        arrays_(std::make_shared<Arrays>(omp_get_max_threads(), std::vector<T>(length_))) {}

  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] T* mine() const { return (*arrays_)[omp_get_thread_num()].data(); }

 private:
  using Arrays = std::vector<std::vector<T>>;

  int length_;
  std::shared_ptr<Arrays> arrays_;
};

}  // namespace shoal::bench::fortran
