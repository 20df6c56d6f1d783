#include <Eigen/Eigenvalues>

#include "peers/eigen.hpp"

namespace shoal::bench::eigen {
namespace {

template <class Size>
TimedCall prepare(const Operands& operands) {
  using Solver = Eigen::SelfAdjointEigenSolver<typename Size::Matrix>;
  using Values = Eigen::Map<typename Solver::RealVectorType>;
  const Operand a = operands[0], w = operands[1], info = operands[2];
  return host_loop(a.count, [=](Index i) {
    const Solver solver(Size::matrix(a, i));
    Size::matrix(a, i) = solver.eigenvectors();
    Values(w.at<typename Solver::RealScalar>(i)) = solver.eigenvalues();
    *info.at<int>(i) = solver.info();
  });
}

}  // namespace

Variants eigh(const Cell& cell) {
  return with_fixed_size(cell, [](auto size) -> Variants {
    return {{"self-adjoint", Layout::col, prepare<decltype(size)>}};
  });
}

}  // namespace shoal::bench::eigen
