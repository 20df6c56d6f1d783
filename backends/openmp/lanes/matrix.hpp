// The kernels in this folder work on a Matrix whose entries are lanes: `Value` holds the same entry
// of several matrices. A branch may skip work that no lane needs, but never changes a lane's bits.
// Hot functions that are not inlined take a Matrix by reference: copying one that was just built
// stalls the core until its stores are done.
#pragma once

#include <shoal/backends/openmp/constants.hpp>
#include <shoal/backends/openmp/tuning.hpp>
#include <shoal/config.hpp>
#include <shoal/core/matrix.hpp>

namespace shoal::detail::openmp {

/// Odd, so that a column's entries spread over the cache's sets.
constexpr Index pitch_for(Index cols) { return cols | 1; }

/// A square matrix of constant order. It selects the overloads that are straight-line code.
template <class Value, int N>
struct SmallMatrix : Matrix<Value> {};

/// Calls `kernel(a)`, with a SmallMatrix if A is square and of order `Largest` or less. A must be
/// stored row after row.
template <int Largest = block_order, class Value, class Kernel>
SHOAL_INLINE void with_small_order_constant(const Matrix<Value>& a, const Kernel& kernel) {
  if (a.rows != a.cols || a.rows > Largest) return kernel(a);
  with_constant<Largest>(a.rows, [&]<int N>(Constant<N>) {
    kernel(SmallMatrix<Value, N>{{a.data, N, N, pitch_for(N), 1}});
  });
}

// These keep a SmallMatrix one.

template <class AnyMatrix>
SHOAL_INLINE AnyMatrix transpose_of(AnyMatrix a) {
  return {a.transposed()};
}

template <class AnyMatrix>
SHOAL_INLINE AnyMatrix upside_down(AnyMatrix a) {
  a.data += (a.rows - 1) * a.row_stride;
  a.row_stride = -a.row_stride;
  return a;
}

template <class Entry, class Change>
SHOAL_INLINE void for_each_entry(Matrix<Entry> a, const Change& change, Part part = Part::all) {
  for (Index i = 0; i < a.rows; ++i) {
    for (Index j = 0; j < end_of_row(part, i, a.cols); ++j) change(a(i, j));
  }
}

template <class Entry>
SHOAL_INLINE void fill(const Matrix<Entry>& a, Entry value, Part part = Part::all) {
  for_each_entry(
      a, [value](Entry& entry) { entry = value; }, part);
}

template <class Value>
SHOAL_INLINE void zero_above_diagonal(const Matrix<Value>& a) {
  fill(a.transposed(), Value(0), Part::strictly_lower);
}

template <class Value>
SHOAL_INLINE void set_identity(const Matrix<Value>& a, Value diagonal = Value(1)) {
  fill(a, Value(0));
  for (Index k = 0; k < a.shorter_side(); ++k) a(k, k) = diagonal;
}

template <class Value>
SHOAL_INLINE void conjugate_in_place(const Matrix<Value>& a) {
  if constexpr (is_complex<Value>) for_each_entry(a, [](Value& z) { z = conjugate(z); });
}

/// The imaginary parts on a Hermitian matrix's diagonal count as zero, whatever they hold.
template <class Value>
SHOAL_INLINE void make_diagonal_real(const Matrix<Value>& a) {
  if constexpr (is_complex<Value>) {
    for (Index k = 0; k < a.rows; ++k) a(k, k).im = 0;
  }
}

/// Its 1-based position, or 0.
template <class Value>
SHOAL_INLINE Integers<Value> first_zero_on_diagonal(const Matrix<Value>& a) {
  Integers<Value> position = 0;
  for (Index k = a.shorter_side() - 1; k >= 0; --k) {
    position = select(is_zero(a(k, k)), Integers<Value>(k + 1), position);
  }
  return position;
}

template <class Value>
SHOAL_NOINLINE void fill_lanes(Matrix<Value> a, MaskOf<Value> lanes, Value value, Part part) {
  for_each_entry(
      a, [&](Value& entry) { entry = select(lanes, value, entry); }, part);
}

/// Lets the lanes of a factor that failed go on without dividing by zero.
template <class Value>
SHOAL_NOINLINE void replace_with_identity(Matrix<Value> a, MaskOf<Value> lanes) {
  fill_lanes(a, lanes, Value(0), Part::all);
  for (Index k = 0; k < a.rows; ++k) a(k, k) = select(lanes, Value(1), a(k, k));
}

/// Makes the lanes NaN whose `info` is not zero.
template <class Value>
SHOAL_INLINE void blank_flagged(const Matrix<Value>& a, Integers<Value> info) {
  if (any(info != 0)) fill_lanes(a, info != 0, not_a_number<Value>(), Part::all);
}

}  // namespace shoal::detail::openmp

// Compiles a function template of one parameter, `Value`, for the lanes of each enabled scalar.
#define SHOAL_INSTANTIATE_ONE_IN_LANES(T, function) SHOAL_INSTANTIATE_ONE(Lanes<T>, function)
#define SHOAL_INSTANTIATE_IN_LANES(function) \
  SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_ONE_IN_LANES, function)
