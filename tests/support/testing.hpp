// What every test includes: the library, the reference, and the types, paths and sizes to cover.
#pragma once

#include <tuple>

#include "support/catch.hpp"
#include "support/device_batch.hpp"
#include "support/every_operation.hpp"
#include "support/gallery.hpp"
#include "support/lapack.hpp"

namespace shoal::test {

template <class T, int Enabled>
using IfEnabled = std::conditional_t<Enabled == 1, std::tuple<T>, std::tuple<>>;

using Scalars = decltype(std::tuple_cat(IfEnabled<float, SHOAL_ENABLE_F32>(),
                                        IfEnabled<double, SHOAL_ENABLE_F64>(),
                                        IfEnabled<std::complex<float>, SHOAL_ENABLE_C64>(),
                                        IfEnabled<std::complex<double>, SHOAL_ENABLE_C128>()));

enum class Path { fast, portable };

inline Launch<Exec> on(Path path, const Exec& exec = Exec()) {
  return {exec, path == Path::portable};
}

/// Both sides of each size class, each tile, and the limit of scratch memory.
inline const std::vector<int> orders{0, 1, 2, 3, 4, 5, 8, 9, 13, 16, 17, 31, 32, 33, 45, 65, 90};

/// One order for each kernel, to embed a small case in.
inline const std::vector<int> kernel_orders{3, 4, 8, 16, 32, 40, 90};

/// Enough small matrices to fill some groups and leave one partly empty, but few large ones.
inline int count_for(int n) {
  if (n <= 8) return 37;
  return n <= 32 ? 19 : 3;
}

inline int size_of(const Matrices& batch) { return static_cast<int>(batch.size()); }

inline Dense with_op(Op op, const Dense& a) {
  if (op == Op::plain) return a;
  return op == Op::transpose ? a.transposed() : a.adjoint();
}

/// To rounding: without vectors a job needs less memory, so another kind of worker may run it.
inline void require_same_values(const Matrices& actual, const Matrices& expected,
                                Precision precision) {
  for (int i = 0; i < size_of(expected); ++i) {
    REQUIRE((actual[i] == expected[i] ||
             precision.difference_ratio(actual[i], expected[i]) < ratio_limit));
  }
}

/// Steps through the layouts, so that a loop over sizes tries many combinations of them.
inline Layout layout_number(int number) { return all_layouts[number % all_layouts.size()]; }

template <class T>
Operands<T> random_operands(int count, int n) {
  Generator generate(precision_of<T>);
  const Matrices a = batch_of(count, [&](int) { return generate.positive_definite(n); });
  return {a, generate.general(count, n, n)};
}

}  // namespace shoal::test

// Runs the enclosing test once with each path.
#define SHOAL_EACH_PATH(exec)                                    \
  const Path exec##_path = GENERATE(Path::fast, Path::portable); \
  CAPTURE(exec##_path);                                          \
  const auto exec = on(exec##_path)
