#include "scorecard/shoal_calls.hpp"

#include <shoal/shoal.hpp>

#include "scorecard/kokkos.hpp"

namespace shoal::scorecard {
namespace {

/// Factorisations and solves work in place, as the peers' do.
template <class T, class Space>
void call_shoal(const Launch<Space>& exec, Op op, const Operands& operands) {
  const auto matrices = [&](int p) { return as_matrices<Space, T>(operands[p]); };
  const auto vectors = [&](int p) { return as_vectors<Space, T>(operands[p]); };
  const auto info = [&] { return as_info<Space>(operands.back()); };
  switch (op) {
    case Op::gemm:
      shoal::gemm(exec, matrices(0), matrices(1), matrices(2));
      break;
    case Op::cholesky:
      shoal::cholesky(exec, matrices(0), matrices(0), info());
      break;
    case Op::spd_solve:
      shoal::spd_solve(exec, matrices(0), vectors(1), vectors(1), info());
      break;
  }
}

template <class Space>
TimedCall bind_call(const Space& space, bool portable, const Cell& cell, const Operands& operands) {
  const Launch<Space> exec = portable ? force_portable(space) : Launch<Space>{space};
  return with_scalar(cell.type, [&](auto zero) -> TimedCall {
    using T = decltype(zero);
    return [exec, op = cell.op, operands] { call_shoal<T>(exec, op, operands); };
  });
}

Variants variants(Backend backend, bool portable, const Cell& cell) {
  const auto prepare = [=](const Operands& operands) {
    return with_space(
        backend, [&](const auto& space) { return bind_call(space, portable, cell, operands); });
  };
  if (portable || !cell.every_layout) return {{"", Layout::row, prepare}};
  return {{"", Layout::row, prepare}, {"", Layout::col, prepare}, {"", Layout::batch, prepare}};
}

}  // namespace

Contender shoal_contender(Backend backend) {
  return {"shoal", "", [=](const Cell& cell) { return variants(backend, false, cell); }};
}

Contender portable_contender(Backend backend) {
  return {"portable", "", [=](const Cell& cell) { return variants(backend, true, cell); }};
}

}  // namespace shoal::scorecard
