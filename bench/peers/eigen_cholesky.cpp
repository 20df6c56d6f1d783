#include <utility>

#include <Eigen/Cholesky>

#include "peers/eigen.hpp"

namespace shoal::bench::eigen {
namespace {

/// The kernel of Eigen::LLT, without the copy and the norm that the class adds. Returns `info`.
template <class Size, int UpLo>
int factor(Eigen::Map<typename Size::Matrix> a) {
  using Llt = Eigen::internal::llt_inplace<typename Size::Scalar, UpLo>;
  // Below order 32 `blocked` only calls `unblocked`, and takes far longer to compile.
  if constexpr (Size::n < 32) {
    return static_cast<int>(Llt::unblocked(a)) + 1;
  } else {
    return static_cast<int>(Llt::blocked(a)) + 1;
  }
}

template <class Size, int UpLo>
TimedCall prepare_cholesky(const Operands& operands) {
  const Operand a = operands[0], info = operands[1];
  return host_loop(a.count,
                   [=](Index i) { *info.at<int>(i) = factor<Size, UpLo>(Size::matrix(a, i)); });
}

template <class Size, int UpLo>
TimedCall prepare_spd_solve(const Operands& operands) {
  const Operand a = operands[0], b = operands[1], info = operands[2];
  return host_loop(a.count, [=](Index i) {
    typename Size::Matrix copy = Size::matrix(a, i);  // Spares memory the writing of the factor.
    *info.at<int>(i) = factor<Size, UpLo>(Eigen::Map<typename Size::Matrix>(copy.data()));
    const auto triangle = std::as_const(copy).template triangularView<UpLo>();
    auto x = Size::vector(b, i);
    if constexpr (UpLo == Eigen::Lower) triangle.solveInPlace(x);
    triangle.adjoint().solveInPlace(x);
    if constexpr (UpLo == Eigen::Upper) triangle.solveInPlace(x);
  });
}

}  // namespace

Variants cholesky(const Cell& cell) {
  return with_fixed_size(cell, [](auto size) -> Variants {
    using Size = decltype(size);
    return {{"llt-lower", Layout::col, prepare_cholesky<Size, Eigen::Lower>, {Triangle::lower}},
            {"llt-upper", Layout::col, prepare_cholesky<Size, Eigen::Upper>, {Triangle::upper}}};
  });
}

Variants spd_solve(const Cell& cell) {
  return with_fixed_size(cell, [](auto size) -> Variants {
    using Size = decltype(size);
    return {{"llt-lower", Layout::col, prepare_spd_solve<Size, Eigen::Lower>},
            {"llt-upper", Layout::col, prepare_spd_solve<Size, Eigen::Upper>}};
  });
}

}  // namespace shoal::bench::eigen
