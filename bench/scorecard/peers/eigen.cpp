#include "scorecard/peers/eigen.hpp"

#include "scorecard/peers/peers.hpp"

namespace shoal::scorecard {
namespace {

Variants variants(const Cell& cell) {
  switch (cell.op) {
    case Op::gemm:
      return eigen::gemm(cell);
    case Op::cholesky:
      return eigen::cholesky(cell);
    case Op::spd_solve:
      return eigen::spd_solve(cell);
    default:
      return {};
  }
}

}  // namespace

Contender load_eigen(const Device& /*device*/) {
  return {"eigen",
          "Eigen " + std::to_string(EIGEN_WORLD_VERSION) + '.' +
              std::to_string(EIGEN_MAJOR_VERSION) + '.' + std::to_string(EIGEN_MINOR_VERSION) +
              ", fixed sizes; " + Eigen::SimdInstructionSetsInUse(),
          variants};
}

}  // namespace shoal::scorecard
