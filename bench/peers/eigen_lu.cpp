// lu, solve and inv share a source because they share the factorisation, which is most of the
// compiler's work.
#include <array>
#include <utility>

#include <Eigen/LU>

#include "peers/eigen.hpp"

namespace shoal::bench::eigen {
namespace {

/// The kernel of Eigen::PartialPivLU, without the copy, the norm and the permutation that the class
/// adds. Returns `info`.
template <class Size>
int factor(typename Size::Scalar* a, int* pivots) {
  constexpr int n = Size::n;
  using Lu = Eigen::internal::partial_lu_impl<typename Size::Scalar, Eigen::ColMajor, int, n>;
  int exchanges = 0;
  // Up to this order `blocked_lu` only calls `unblocked_lu`, and takes far longer to compile.
  if constexpr (n <= Lu::UnBlockedBound) {
    Eigen::Map<typename Size::Matrix> map(a);
    typename Lu::MatrixTypeRef matrix(map);
    return static_cast<int>(Lu::unblocked_lu(matrix, pivots, exchanges)) + 1;
  } else {
    return static_cast<int>(Lu::blocked_lu(n, n, a, n, pivots, exchanges)) + 1;
  }
}

/// Overwrites B with A⁻¹·B. A is a copy, which spares memory the writing of the factors.
template <class Size, class Columns>
int solve_in_place(typename Size::Matrix a, Columns b) {
  std::array<int, Size::n> pivots;
  const int info = factor<Size>(a.data(), pivots.data());
  for (int k = 0; k < Size::n; ++k) b.row(k).swap(b.row(pivots[k]));
  std::as_const(a).template triangularView<Eigen::UnitLower>().solveInPlace(b);
  std::as_const(a).template triangularView<Eigen::Upper>().solveInPlace(b);
  return info;
}

template <class Size>
TimedCall prepare_lu(const Operands& operands) {
  const Operand a = operands[0], pivots = operands[1], info = operands[2];
  return host_loop(a.count, [=](Index i) {
    *info.at<int>(i) = factor<Size>(a.at<typename Size::Scalar>(i), pivots.at<int>(i));
  });
}

template <class Size>
TimedCall prepare_solve(const Operands& operands) {
  const Operand a = operands[0], b = operands[1], info = operands[2];
  return host_loop(a.count, [=](Index i) {
    *info.at<int>(i) = solve_in_place<Size>(Size::matrix(a, i), Size::vector(b, i));
  });
}

template <class Size>
TimedCall prepare_inv_by_lu(const Operands& operands) {
  const Operand a = operands[0], info = operands[2];
  return host_loop(a.count, [=](Index i) {
    const typename Size::Matrix copy = Size::matrix(a, i);
    *info.at<int>(i) = solve_in_place<Size>(copy, Size::matrix(a, i).setIdentity());
  });
}

template <class Size>
TimedCall prepare_inv_by_cofactors(const Operands& operands) {
  const Operand a = operands[0];
  return host_loop(a.count, [=](Index i) {
    const typename Size::Matrix copy = Size::matrix(a, i);
    Size::matrix(a, i) = copy.inverse();
  });
}

}  // namespace

Variants lu(const Cell& cell) {
  return with_fixed_size(cell, [](auto size) -> Variants {
    return {{"lu", Layout::col, prepare_lu<decltype(size)>}};
  });
}

Variants solve(const Cell& cell) {
  return with_fixed_size(cell, [](auto size) -> Variants {
    return {{"lu", Layout::col, prepare_solve<decltype(size)>}};
  });
}

Variants inv(const Cell& cell) {
  return with_fixed_size(cell, [](auto size) {
    using Size = decltype(size);
    Variants variants;
    if constexpr (Size::n <= 4)
      variants.push_back({"cofactors", Layout::col, prepare_inv_by_cofactors<Size>});
    variants.push_back({"lu", Layout::col, prepare_inv_by_lu<Size>});
    return variants;
  });
}

}  // namespace shoal::bench::eigen
