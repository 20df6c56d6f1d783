// GCC's time grows with the square of the number of Eigen's types in a file, and eigh has the most.
// So each scalar type has a source of its own.
#pragma once

#include <Eigen/Eigenvalues>

#include "peers/eigen.hpp"

namespace shoal::bench::eigen {

template <class Size>
TimedCall prepare_eigh(const Operands& operands) {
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

template <class T>
Variants eigh(int n) {
  return with_grid_order<T>(n, [](auto size) -> Variants {
    return {{"self-adjoint", Layout::col, prepare_eigh<decltype(size)>}};
  });
}

}  // namespace shoal::bench::eigen
