#include "peers/kokkos_batched.hpp"

// Kokkos Kernels' headers need Kokkos's first.
#include <KokkosBatched_QR_Decl.hpp>
#include <KokkosBatched_QR_Serial_Impl.hpp>
#include <KokkosBatched_QR_TeamVector_Impl.hpp>

namespace shoal::bench::kokkos_batched {

using Unblocked = KokkosBatched::Algo::QR::Unblocked;

template <class S>
struct SerialQr {
  explicit SerialQr(const Operands& operands) : a(operands[0]), tau(operands[1]) {}

  KOKKOS_FUNCTION void operator()(int i) const {
    const auto matrix = a[i];
    PrivateVector<typename S::Space, typename S::Scalar> work;
    KokkosBatched::SerialQR<Unblocked>::invoke(matrix, tau[i], work.first(matrix.extent(0)));
  }

  typename S::Matrices a;
  typename S::Vectors tau;
};

template <class S>
struct TeamQr {
  using Team = typename S::Team;
  using Work = Kokkos::View<typename S::Scalar*, typename S::Space::scratch_memory_space,
                            Kokkos::MemoryUnmanaged>;

  explicit TeamQr(const Operands& operands) : a(operands[0]), tau(operands[1]) {}

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const int i = team.league_rank();
    const auto matrix = a[i];
    const Work work(team.team_scratch(0), matrix.extent(0));
    KokkosBatched::TeamVectorQR<Team, Unblocked>::invoke(team, matrix, tau[i], work);
  }

  typename S::Matrices a;
  typename S::Vectors tau;
};

namespace {

template <class T>
Variants qrs(int n) {
  constexpr Conventions conventions{.reciprocal_tau = true};
  using Serial = SerialStorage<KernelSpace, T>;
  using Cols = Storage<KernelSpace, T, Layout::col>;  // Its lanes go down the columns.

  Variants all;
  if (suits_one_thread<KernelSpace>(n)) {
    all.push_back(per_thread<Serial, SerialQr<Serial>>("serial", conventions));
  }
  // Its reductions span the team, so the team is a whole number of warps or a power of two.
  TeamShape shape = team_of_vectors(static_cast<int>(std::bit_ceil(static_cast<unsigned>(n))));
  shape.scratch_bytes = static_cast<int>(TeamQr<Cols>::Work::shmem_size(n));
  all.push_back(per_team<Cols, TeamQr<Cols>>("team-vector", shape, conventions));
  return all;
}

}  // namespace

Variants qr(const Cell& cell) {
  return with_scalar(cell.type, [&](auto zero) {
    Variants all;  // Its reflectors are real.
    if constexpr (!is_complex<decltype(zero)>) all = qrs<decltype(zero)>(cell.n);
    return all;
  });
}

}  // namespace shoal::bench::kokkos_batched
