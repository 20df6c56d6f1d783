#include "harness/shoal_calls.hpp"

#include <shoal/shoal.hpp>

#include "harness/kokkos.hpp"

namespace shoal::bench {
namespace {

template <class T, class Space>
Kernel call_lstsq(const Launch<Space>& exec, const Operands& operands) {
  const auto a = as_matrices<Space, T>(operands[0]);
  const Operand& b = operands[1];
  Operand x = b;
  x.rows = operands[0].cols;
  const auto rank = as_info<Space>(operands[2]);
  const auto info = as_info<Space>(operands[3]);
  if (b.cols > 1) {
    return shoal::lstsq(exec, a, as_matrices<Space, T>(b), as_matrices<Space, T>(x), rank, info);
  }
  return shoal::lstsq(exec, a, as_vectors<Space, T>(b), as_vectors<Space, T>(x), rank, info);
}

/// Factorisations and solves work in place where the peers' do. A shared matrix has a batch extent
/// of one, which is what shoal::broadcast gives it.
template <class T, class Space>
Kernel call_shoal(const Launch<Space>& exec, Op op, const Operands& operands) {
  const auto matrices = [&](int p) { return as_matrices<Space, T>(operands[p]); };
  const auto vectors = [&](int p) { return as_vectors<Space, T>(operands[p]); };
  const auto reals = [&](int p) { return as_vectors<Space, RealOf<T>>(operands[p]); };
  const auto pivots = [&](int p) { return as_vectors<Space, int>(operands[p]); };
  const auto info = [&] { return as_info<Space>(operands.back()); };
  switch (op) {
    case Op::gemm:
      return shoal::gemm(exec, matrices(0), matrices(1), matrices(2));
    case Op::gemv:
      return shoal::gemv(exec, matrices(0), vectors(1), vectors(2));
    case Op::cholesky:
      return shoal::cholesky(exec, matrices(0), matrices(0), info());
    case Op::spd_solve:
      if (operands[1].cols > 1)
        return shoal::spd_solve(exec, matrices(0), matrices(1), matrices(1), info());
      return shoal::spd_solve(exec, matrices(0), vectors(1), vectors(1), info());
    case Op::lu:
      return shoal::lu(exec, matrices(0), matrices(0), pivots(1), info());
    case Op::solve:
      if (operands[1].cols > 1)
        return shoal::solve(exec, matrices(0), matrices(1), matrices(1), info());
      return shoal::solve(exec, matrices(0), vectors(1), vectors(1), info());
    case Op::lu_solve:
      return shoal::lu_solve(exec, matrices(0), pivots(1), vectors(2), vectors(3));
    case Op::inv:
      return shoal::inv(exec, matrices(0), matrices(0), info());
    case Op::qr:
      return shoal::qr_compact(exec, matrices(0), matrices(0), vectors(1), info());
    case Op::qr_compact:
      return shoal::qr_compact(exec, matrices(0), matrices(1), vectors(2), info());
    case Op::qr_thin:
      return shoal::qr(exec, matrices(0), matrices(1), matrices(2), info());
    case Op::lstsq:
      return call_lstsq<T>(exec, operands);
    case Op::eigvalsh:
      return shoal::eigvalsh(exec, matrices(0), reals(1), info());
    case Op::eigh:
      return shoal::eigh(exec, matrices(0), reals(1), matrices(0), info());
    case Op::svdvals:
      return shoal::svdvals(exec, matrices(0), reals(1), info());
    case Op::svd:
      return shoal::svd(exec, matrices(0), matrices(1), reals(2), matrices(3), info());
    case Op::copy:
      break;
  }
  return shoal::copy(exec, matrices(0), matrices(1));
}

enum class Mode : std::uint8_t { usual, portable, dry_run };

template <class Space>
std::function<Kernel()> bind_call(const Space& space, Mode mode, const Cell& cell,
                                  const Operands& operands) {
  Launch<Space> exec{space};
  if (mode == Mode::portable) exec = force_portable(space);
  if (mode == Mode::dry_run) exec = dry_run(space);
  return with_scalar(cell.type, [&](auto zero) -> std::function<Kernel()> {
    using T = decltype(zero);
    return [exec, op = cell.op, operands] { return call_shoal<T>(exec, op, operands); };
  });
}

/// Makes calls from operands.
auto binder(Backend backend, Mode mode, const Cell& cell) {
  return [=](const Operands& operands) {
    return with_space(backend,
                      [&](const auto& space) { return bind_call(space, mode, cell, operands); });
  };
}

Variants in_each_layout(Backend backend, Mode mode, const Cell& cell) {
  Variants variants;
  for (const Layout layout : layouts) {
    if (layout == Layout::row || cell.every_layout) {
      variants.push_back({"", layout, binder(backend, mode, cell)});
      variants.back().usual_kernel = [bind = binder(backend, Mode::dry_run, cell)](
                                         const Operands& operands) { return bind(operands)(); };
    }
  }
  return variants;
}

Variants shoal_variants(Backend backend, const Cell& cell) {
  if (cell.op != Op::copy) return in_each_layout(backend, Mode::usual, cell);
  Variants variants;
  for (const Layout from : layouts) {
    for (const Layout to : layouts) {
      variants.push_back({"", from, binder(backend, Mode::usual, cell)});
      variants.back().output_layout = to;
    }
  }
  return variants;
}

Variants portable_variants(Backend backend, const Cell& cell) {
  return cell.op == Op::copy ? Variants() : in_each_layout(backend, Mode::portable, cell);
}

}  // namespace

Contender shoal_contender(Backend backend) {
  return {"shoal", "", [=](const Cell& cell) { return shoal_variants(backend, cell); }};
}

Contender portable_contender(Backend backend) {
  return {"portable", "", [=](const Cell& cell) { return portable_variants(backend, cell); }};
}

}  // namespace shoal::bench
