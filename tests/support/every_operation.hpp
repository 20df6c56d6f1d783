// Each operation behind one signature, for the promises that all of them make.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "support/fast_paths.hpp"

namespace shoal::test {

/// Everything written for one matrix. Outcomes are equal if their bits are, NaNs aside.
struct Outcome : Matrices {
  friend bool operator==(const Outcome& a, const Outcome& b) {
    return std::ranges::equal(a, b, &Dense::has_bits_of);
  }
};

/// Operands that suit any operation. Each writes the results that it has, and leaves the others.
template <class T>
struct Operands {
  /// `a_values` are positive definite, and `b_values` are of the same order.
  Operands(const Matrices& a_values, const Matrices& b_values, Layout layout = Layout::row)
      : count(static_cast<int>(b_values.size())),
        n(a_values[0].rows()),
        a(a_values, layout),
        b(b_values, layout),
        zero_pivots(Matrices(count, Dense(n, 1)), layout),
        result(count, n, n, layout),
        second(count, n, n, layout),
        reals(count, n, 1, layout),
        integers(count, n, 1, layout),
        info(count, layout) {}

  /// A batch of none.
  explicit Operands(int order)
      : count(0),
        n(order),
        a(0, n, n),
        b(0, n, n),
        zero_pivots(0, n, 1),
        result(0, n, n),
        second(0, n, n),
        reals(0, n, 1),
        integers(0, n, 1),
        info(0) {}

  [[nodiscard]] std::vector<Outcome> outcomes() const {
    const std::vector<Matrices> by_operand{result.read(), second.read(), reals.read(),
                                           integers.read(), info.read()};
    std::vector<Outcome> by_matrix(count);
    for (const Matrices& operand : by_operand) {
      for (int i = 0; i < count; ++i) by_matrix[i].push_back(operand[i]);
    }
    return by_matrix;
  }

  int count;
  int n;
  DeviceBatch<T> a;
  DeviceBatch<T> b;
  DeviceBatch<int> zero_pivots;
  DeviceBatch<T> result;
  DeviceBatch<T> second;
  RealBatch<T> reals;
  DeviceBatch<int> integers;
  InfoBatch info;
};

template <class T>
struct Operation {
  std::string name;
  int largest_fast_order;
  int matrices_on_chip;
  std::function<Kernel(const Launch<Exec>&, const Operands<T>&)> call;

  [[nodiscard]] bool has_fast_path() const { return largest_fast_order > 0; }

  /// A solver may decline a matrix that leaves it little room on chip.
  [[nodiscard]] bool promises_fast_path(int n) const {
    return n <= largest_fast_order &&
           (largest_fast_order == any_order || fits_on_chip(sizeof(T) * matrices_on_chip * n * n));
  }
};

template <class T>
std::vector<Operation<T>> every_operation();

}  // namespace shoal::test
