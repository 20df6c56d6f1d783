#include "peers/eigen.hpp"

#include "peers/peers.hpp"

namespace shoal::bench {
namespace {

Variants variants(const Cell& cell) {
  switch (cell.op) {
    case Op::gemm:
      return eigen::gemm(cell);
    case Op::gemv:
      return eigen::gemv(cell);
    case Op::cholesky:
      return eigen::cholesky(cell);
    case Op::spd_solve:
      return eigen::spd_solve(cell);
    case Op::lu:
      return eigen::lu(cell);
    case Op::solve:
      return eigen::solve(cell);
    case Op::inv:
      return eigen::inv(cell);
    case Op::eigh:
      return with_scalar(cell.type, [&](auto zero) { return eigen::eigh<decltype(zero)>(cell.n); });
    default:
      return {};
  }
}

}  // namespace

Contender load_eigen(const Device& /*device*/) {
  return {"eigen",
          "Eigen " + std::to_string(EIGEN_WORLD_VERSION) + '.' +
              std::to_string(EIGEN_MAJOR_VERSION) + '.' + std::to_string(EIGEN_MINOR_VERSION) +
              ", fixed sizes up to " + std::to_string(SHOAL_EIGEN_LARGEST_ORDER) + "; " +
              Eigen::SimdInstructionSetsInUse(),
          variants};
}

}  // namespace shoal::bench
