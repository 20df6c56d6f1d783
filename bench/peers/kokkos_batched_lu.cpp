#include "peers/kokkos_batched.hpp"

// Older releases have only an LU without pivoting, which is no peer.
#if __has_include(<KokkosBatched_Getrs.hpp>)

#include <KokkosBatched_Getrf.hpp>
#include <KokkosBatched_Getrs.hpp>

namespace shoal::bench::kokkos_batched {

using KokkosBatched::Algo;
using Getrf = KokkosBatched::SerialGetrf<Algo::Getrf::Unblocked>;
using Getrs = KokkosBatched::SerialGetrs<KokkosBatched::Trans::NoTranspose, Algo::Getrs::Unblocked>;

template <class S>
struct SerialLu {
  explicit SerialLu(const Operands& operands)
      : a(operands[0]), pivots(operands[1]), info(operands[2].at<int>(0)) {}

  KOKKOS_FUNCTION void operator()(int i) const { info[i] = Getrf::invoke(a[i], pivots[i]); }

  typename S::Matrices a;
  typename S::Pivots pivots;
  int* info;
};

template <class S>
struct SerialSolve {
  explicit SerialSolve(const Operands& operands)
      : a(operands[0]), b(operands[1]), info(operands[2].at<int>(0)) {}

  KOKKOS_FUNCTION void operator()(int i) const {
    const auto matrix = a[i];
    PrivateVector<typename S::Space, int> room;
    const auto pivots = room.first(matrix.extent(0));
    info[i] = Getrf::invoke(matrix, pivots);
    Getrs::invoke(matrix, pivots, b[i]);
  }

  typename S::Matrices a;
  typename S::Vectors b;
  int* info;
};

namespace {

template <class T, Layout L>
Variant serial_lu() {
  using S = Storage<KernelSpace, T, L>;
  return per_thread<S, SerialLu<S>>("getrf");
}

template <class T>
Variants lus(const Cell& cell) {
  if constexpr (has_every_layout<KernelSpace, T>) {
    if (cell.every_layout) {
      return {serial_lu<T, Layout::batch>(), serial_lu<T, Layout::row>(),
              serial_lu<T, Layout::col>()};
    }
  }
  if (!suits_one_thread<KernelSpace>(cell.n)) return {};
  return {serial_lu<T, serial_layout<KernelSpace>>()};
}

}  // namespace

Variants lu(const Cell& cell) {
  return with_scalar(cell.type, [&](auto zero) { return lus<KokkosScalar<decltype(zero)>>(cell); });
}

Variants solve(const Cell& cell) {
  if (!suits_one_thread<KernelSpace>(cell.n)) return {};
  return {with_scalar(cell.type, [](auto zero) {
    using S = SerialStorage<KernelSpace, KokkosScalar<decltype(zero)>>;
    return per_thread<S, SerialSolve<S>>("getrf-getrs");
  })};
}

}  // namespace shoal::bench::kokkos_batched

#else

namespace shoal::bench::kokkos_batched {

Variants lu(const Cell& /*cell*/) { return {}; }
Variants solve(const Cell& /*cell*/) { return {}; }

}  // namespace shoal::bench::kokkos_batched

#endif
