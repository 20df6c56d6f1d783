// What every test includes: the library, the reference, and the types, paths and sizes to cover.
#pragma once

#include <tuple>

#include "support/catch.hpp"
#include "support/device_batch.hpp"
#include "support/every_operation.hpp"
#include "support/gallery.hpp"
#include "support/lapack.hpp"
#include "support/orders.hpp"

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

/// Both paths, or one if they come to the same.
inline std::vector<Path> paths_of(const std::string& name) {
  for (const Operation<double>& operation : every_operation<double>()) {
    if (operation.name == name && !operation.has_fast_path()) return {Path::fast};
  }
  return {Path::fast, Path::portable};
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
#define SHOAL_EACH_PATH(exec) SHOAL_ON_PATHS(exec, Path::fast, Path::portable)

// The same, for a test of one operation that only some backends have a fast path for.
#define SHOAL_EACH_PATH_OF(operation, exec) SHOAL_ON_PATHS(exec, from_range(paths_of(#operation)))

#define SHOAL_ON_PATHS(exec, ...)                 \
  const Path exec##_path = GENERATE(__VA_ARGS__); \
  CAPTURE(exec##_path);                           \
  const auto exec = on(exec##_path)
