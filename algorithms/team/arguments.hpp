// Checks the arguments of a call inside a kernel, and reduces its Views to matrices.
#pragma once

#include <cstddef>
#include <type_traits>

#include <shoal/core/kokkos/scalars.hpp>
#include <shoal/core/kokkos/workers.hpp>
#include <shoal/core/matrix.hpp>

namespace shoal::detail {

/// What team::transpose and team::adjoint return.
template <class View, bool Conjugated>
struct TransposedView {
  static_assert(static_cast<int>(View::rank) == 2,
                "shoal: inside a kernel, transpose and adjoint take a View of rank 2");

  using value_type =
      std::conditional_t<Conjugated, const typename View::value_type, typename View::value_type>;
  static constexpr int rank = 2;

  View view;
};

template <class T, class View>
SHOAL_INLINE Matrix<T> matrix_of(const View& view) {
  // This lets a GPU move both parts of a Kokkos::complex<float> at once. Scratch memory may be no
  // more than 8-aligned, whatever its type claims.
  constexpr auto alignment = smaller<std::size_t>(alignof(typename View::value_type), 8);
  auto* const data = static_cast<T*>(__builtin_assume_aligned(view.data(), alignment));
  const auto rows = static_cast<Index>(view.extent(0));
  const auto row_stride = static_cast<Index>(view.stride(0));
  if constexpr (static_cast<int>(View::rank) == 1) {
    return {data, rows, 1, row_stride, 0};
  } else {
    return {data, rows, static_cast<Index>(view.extent(1)), row_stride,
            static_cast<Index>(view.stride(1))};
  }
}

template <class T, class View, bool Conjugated>
SHOAL_INLINE Matrix<T> matrix_of(const TransposedView<View, Conjugated>& adaptor) {
  return with_op(Conjugated ? Op::adjoint : Op::transpose, matrix_of<T>(adaptor.view));
}

enum class Ranks { vector = 1, matrix = 2, either };

/// A call on a team, or on OneThread. Its scalar type is that of `Lead`, the first operand.
template <class Team, class Lead>
class InKernel {
 public:
  using Worker = std::conditional_t<std::is_same_v<Team, OneThread>, OneThread, WholeTeam<Team>>;
  using T = KernelScalar<typename Lead::value_type>;
  using Value = std::remove_const_t<typename Lead::value_type>;
  static_assert(is_known_scalar<T>,
                "shoal: the scalar type must be float, double, or a complex of either");

  /// Waits for the team, which may still be writing the operands.
  SHOAL_INLINE InKernel(const Team& team, const Lead& /*lead*/) : worker{team} { worker.sync(); }

  template <Ranks Allowed = Ranks::matrix, class Element = T, class View>
  SHOAL_INLINE Matrix<const Element> in(const View& view) const {
    check<Allowed, Element, View>();
    return matrix_of<const Element>(view);
  }

  template <Ranks Allowed = Ranks::matrix, class Element = T, class View>
  SHOAL_INLINE Matrix<Element> out(const View& view) const {
    check<Allowed, Element, View>();
    static_assert(!std::is_const_v<typename View::value_type>,
                  "shoal: this call overwrites an operand that is const");
    return matrix_of<Element>(view);
  }

  template <class View>
  SHOAL_INLINE T* workspace(const View& view, Index size, const char* complaint) const {
    const Matrix<T> work = out<Ranks::vector>(view);
    require(work.rows >= size, complaint);
    require(work.row_stride == 1 || size <= 1, "shoal: the workspace must be contiguous");
    return work.data;
  }

  static SHOAL_INLINE void require(bool condition, const char* complaint) {
    if (!condition) Kokkos::abort(complaint);
  }

  /// In the caller's own complex type.
  static SHOAL_INLINE Value result(T value) {
    if constexpr (is_complex<T>) {
      return Value(value.re, value.im);
    } else {
      return value;
    }
  }

  Worker worker;

 private:
  template <Ranks Allowed, class Element, class View>
  static SHOAL_INLINE void check() {
    constexpr int rank = static_cast<int>(View::rank);
    static_assert(rank == 1 || rank == 2,
                  "shoal: inside a kernel, operands are Views of rank 1 or 2: take a subview");
    static_assert(Allowed == Ranks::either || rank == static_cast<int>(Allowed) || rank > 2,
                  "shoal: a matrix was given for a vector, or a vector for a matrix");
    static_assert(std::is_same_v<KernelScalar<typename View::value_type>, Element>,
                  "shoal: operands must share one scalar type, with its real type for eigenvalues "
                  "and singular values, and int for pivots");
  }
};

template <class View>
using RealOfView = RealOf<KernelScalar<typename View::value_type>>;

/// B, or its transpose for a matrix on the right side. A vector serves as a row or a column alike.
template <class Call, class View>
SHOAL_INLINE auto solved_along_columns(const Call& call, const View& b, Side side) {
  const auto given = call.template out<Ranks::either>(b);
  return side == Side::right && static_cast<int>(View::rank) == 2 ? given.transposed() : given;
}

template <class T>
SHOAL_INLINE bool has_shape(const Matrix<T>& a, Index rows, Index cols = 1) {
  return a.rows == rows && a.cols == cols;
}

template <class T>
SHOAL_INLINE bool is_square(const Matrix<T>& a) {
  return a.rows == a.cols;
}

}  // namespace shoal::detail

namespace shoal::team {

template <class View>
KOKKOS_INLINE_FUNCTION detail::TransposedView<View, false> transpose(const View& view) {
  return {view};
}

/// For operands that are only read.
template <class View>
KOKKOS_INLINE_FUNCTION detail::TransposedView<View, true> adjoint(const View& view) {
  return {view};
}

}  // namespace shoal::team
