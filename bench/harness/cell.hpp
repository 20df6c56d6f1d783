// The coordinates of a measurement.
#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <shoal/config.hpp>
#include <shoal/core/portability.hpp>

namespace shoal::bench {

enum class Op : std::uint8_t {
  gemm,
  gemv,
  cholesky,
  spd_solve,
  lu,
  solve,
  inv,
  qr,
  eigh,
  svd,
  copy,
  lu_solve,
  qr_compact,  ///< `qr`, but out of place.
  qr_thin,     ///< Forms Q and R.
  lstsq,
  eigvalsh,
  svdvals
};

/// The rest are timed only by `shoal workloads`.
constexpr bool is_in_scorecard(Op op) { return op <= Op::copy; }

enum class Type : std::uint8_t { f32, f64, c64, c128 };

enum class Layout : std::uint8_t {
  row,    ///< Row-major matrices, one after another.
  col,    ///< Column-major matrices, one after another.
  batch,  ///< The batch index runs fastest, then the row.
};

inline constexpr std::array layouts{Layout::row, Layout::col, Layout::batch};

/// One operation on `count` matrices of order n.
struct Cell {
  Op op;
  Type type;
  int n;
  Index count;
  /// Whether Shoal and its portable path are timed in `col` and `batch` as well as `row`.
  bool every_layout = false;

  // Most peers assume the defaults of the rest.

  /// Of the first operand, which has n columns. Only a product's may be wide.
  int rows = n;
  /// Of a product's second factor, or of a right-hand side.
  int columns = op == Op::gemm ? n : 1;
  /// Whether one matrix, with its pivots, serves the whole batch.
  bool shared_matrix = false;

  bool operator==(const Cell&) const = default;

  /// Whether `rows` and `columns` have their defaults.
  [[nodiscard]] bool is_square() const { return rows == n && columns == (op == Op::gemm ? n : 1); }
};

constexpr std::string_view to_string(Type type) {
  return std::array{"f32", "f64", "c64", "c128"}[static_cast<std::size_t>(type)];
}

constexpr std::string_view to_string(Layout layout) {
  return std::array{"row", "col", "batch"}[static_cast<std::size_t>(layout)];
}

inline std::string to_string(Layout from, Layout to) {
  return std::string(to_string(from)).append("-to-").append(to_string(to));
}

constexpr bool is_enabled(Type type) {
  constexpr std::array enabled{SHOAL_ENABLE_F32, SHOAL_ENABLE_F64, SHOAL_ENABLE_C64,
                               SHOAL_ENABLE_C128};
  return enabled[static_cast<std::size_t>(type)] == 1;
}

inline std::vector<Type> built_types() {
  std::vector<Type> types{Type::f32, Type::f64, Type::c64, Type::c128};
  std::erase_if(types, [](Type type) { return !is_enabled(type); });
  return types;
}

template <class T>
using RealOf = decltype(std::abs(T{}));

template <class T>
inline constexpr bool is_complex = sizeof(T) != sizeof(RealOf<T>);

/// Calls `visitor` with a zero of the C++ type, compiling it only for the build's scalars.
template <class Visitor>
auto with_scalar(Type type, const Visitor& visitor) {
#if SHOAL_ENABLE_F32
  if (type == Type::f32) return visitor(float{});
#endif
#if SHOAL_ENABLE_F64
  if (type == Type::f64) return visitor(double{});
#endif
#if SHOAL_ENABLE_C64
  if (type == Type::c64) return visitor(std::complex<float>{});
#endif
#if SHOAL_ENABLE_C128
  if (type == Type::c128) return visitor(std::complex<double>{});
#endif
  throw std::logic_error("this build lacks the scalar type to be timed");
}

}  // namespace shoal::bench
