#include "peers/kokkos_batched.hpp"

// Older releases have no SVD, or one that takes no tolerance.
#if KOKKOS_VERSION >= 40500 && SHOAL_ENABLE_F64

#include <cfloat>

#include <KokkosBatched_SVD_Decl.hpp>

namespace shoal::bench::kokkos_batched {

template <class S>
struct SerialSvd {
  explicit SerialSvd(const Operands& operands)
      : a(operands[0]), u(operands[1]), s(operands[2]), vh(operands[3]) {}

  KOKKOS_FUNCTION void operator()(int i) const {
    const auto matrix = a[i];
    PrivateVector<typename S::Space, double> work;
    // The inputs' entries are of order 1, so this only spares it iterations that gain nothing.
    constexpr double negligible = DBL_EPSILON;
    KokkosBatched::SerialSVD::invoke(KokkosBatched::SVD_USV_Tag(), matrix, u[i], s[i], vh[i],
                                     work.first(matrix.extent(0)), negligible);
  }

  typename S::Matrices a, u;
  typename S::Vectors s;
  typename S::Matrices vh;
};

namespace {

template <class Space, Layout L>
Variant serial_svd() {
  using S = Storage<Space, double, L>;
  Variant variant = per_thread<S, SerialSvd<S>>("serial");
  variant.only_random_inputs = true;  // Entries whose squares overflow keep it iterating.
  return variant;
}

template <class Space>
Variants svds(const Cell& cell) {
  Variants all{serial_svd<Space, serial_layout<Space>>()};
  if constexpr (has_every_layout<Space, double>) {
    if (cell.every_layout) {
      append(all, {serial_svd<Space, Layout::row>(), serial_svd<Space, Layout::col>()});
    }
  }
  return all;
}

}  // namespace

Variants svd(const Cell& cell) {
  // It is real, and has no bound on its iterations: in single precision it may never return.
  return cell.type == Type::f64 ? svds<KernelSpace>(cell) : Variants();
}

}  // namespace shoal::bench::kokkos_batched

#else

namespace shoal::bench::kokkos_batched {

Variants svd(const Cell& /*cell*/) { return {}; }

}  // namespace shoal::bench::kokkos_batched

#endif
