#include "peers/kokkos_batched.hpp"

#include "peers/peers.hpp"

namespace shoal::bench {
namespace {

Variants variants(Backend backend, const Cell& cell) {
  if (cell.op == Op::gemm) return kokkos_batched::gemm(backend, cell);
  if (backend != kernel_backend || cell.n > kokkos_batched::longest_private_vector) return {};
  switch (cell.op) {
    case Op::gemv:
      return kokkos_batched::gemv(cell);
    case Op::lu:
      return kokkos_batched::lu(cell);
    case Op::solve:
      return kokkos_batched::solve(cell);
    case Op::qr:
      return kokkos_batched::qr(cell);
    case Op::svd:
      return kokkos_batched::svd(cell);
    default:
      return {};
  }
}

}  // namespace

Contender load_kokkos_batched(const Device& device) {
  return {kokkos_batched_name,
          "Kokkos Kernels on Kokkos " + std::to_string(KOKKOS_VERSION / 10000) + '.' +
              std::to_string(KOKKOS_VERSION / 100 % 100),
          [backend = device.backend()](const Cell& cell) { return variants(backend, cell); }};
}

}  // namespace shoal::bench
