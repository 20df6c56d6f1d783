#include "peers/kokkos_batched.hpp"

// Kokkos Kernels' headers need Kokkos's first.
#include <KokkosBatched_Gemm_Decl.hpp>

#if __has_include(<KokkosBlas2_serial_gemv.hpp>)
#include <KokkosBlas2_serial_gemv.hpp>
#include <KokkosBlas2_team_gemv.hpp>
namespace gemv_home = KokkosBlas;
#else
#include <KokkosBatched_Gemv_Decl.hpp>
#include <KokkosBatched_Gemv_Serial_Impl.hpp>
#include <KokkosBatched_Gemv_TeamVector_Impl.hpp>
#include <KokkosBatched_Gemv_Team_Impl.hpp>
namespace gemv_home = KokkosBatched;
#endif

namespace shoal::bench::kokkos_batched {

using KokkosBatched::Algo;
using Plain = KokkosBatched::Trans::NoTranspose;

/// C = A·B, where `Columns` says whether B and C are matrices or vectors.
template <class S, class Columns, class Routine>
struct SerialProduct {
  explicit SerialProduct(const Operands& operands)
      : a(operands[0]), b(operands[1]), c(operands[2]) {}

  KOKKOS_FUNCTION void operator()(int i) const {
    using T = typename S::Scalar;
    Routine::invoke(T(1), a[i], b[i], T(0), c[i]);
  }

  typename S::Matrices a;
  Columns b, c;
};

template <class S, class Columns, class Routine>
struct TeamProduct {
  explicit TeamProduct(const Operands& operands) : a(operands[0]), b(operands[1]), c(operands[2]) {}

  KOKKOS_FUNCTION void operator()(const typename S::Team& team) const {
    using T = typename S::Scalar;
    const int i = team.league_rank();
    Routine::invoke(team, T(1), a[i], b[i], T(0), c[i]);
  }

  typename S::Matrices a;
  Columns b, c;
};

namespace {

template <class S>
Variants serial_gemms() {
  using Matrices = typename S::Matrices;
  using Blocked = KokkosBatched::SerialGemm<Plain, Plain, Algo::Gemm::Blocked>;
  using Unblocked = KokkosBatched::SerialGemm<Plain, Plain, Algo::Gemm::Unblocked>;
  return {per_thread<S, SerialProduct<S, Matrices, Blocked>>("serial-blocked"),
          per_thread<S, SerialProduct<S, Matrices, Unblocked>>("serial-unblocked")};
}

template <class S>
Variants team_gemms(int n) {
  using Matrices = typename S::Matrices;
  using Team = typename S::Team;
  using Blocked = KokkosBatched::TeamGemm<Team, Plain, Plain, Algo::Gemm::Blocked>;
  using Vector = KokkosBatched::TeamVectorGemm<Team, Plain, Plain, Algo::Gemm::Unblocked>;
  // On a GPU, the blocked kernel gives each thread 2×2 entries, and the other gives each lane one.
  const int tiles = ((n + 1) / 2) * ((n + 1) / 2);
  return {per_team<S, TeamProduct<S, Matrices, Blocked>>("team-blocked",
                                                         {std::min(tiles, largest_block)}),
          per_team<S, TeamProduct<S, Matrices, Vector>>("team-vector", team_of_vectors(n))};
}

/// A kernel for `row` serves `col` just as well, as Cᵀ = Bᵀ·Aᵀ.
[[maybe_unused]] Variant transposed(const Variant& by_rows) {
  return {by_rows.name, Layout::col, [prepare = by_rows.prepare](const Operands& operands) {
            return prepare({operands[1], operands[0], operands[2]});
          }};
}

template <class Space, class T>
Variants gemms(const Space& /*space*/, const Cell& cell) {
  using Rows = Storage<Space, T, Layout::row>;
  Variants all;
  if (suits_one_thread<Space>(cell.n) || cell.every_layout) {
    all = serial_gemms<SerialStorage<Space, T>>();
  }
  append(all, team_gemms<Rows>(cell.n));
  if constexpr (has_every_layout<Space, T>) {
    if (!cell.every_layout) return all;
    if (suits_one_thread<Space>(cell.n)) append(all, serial_gemms<Rows>());
    for (const Variant& variant : Variants(all)) {
      if (variant.layout == Layout::row) all.push_back(transposed(variant));
    }
    append(all, team_gemms<Storage<Space, T, Layout::batch>>(cell.n));
  }
  return all;
}

template <class S>
Variants serial_gemvs() {
  using Vectors = typename S::Vectors;
  using Blocked = gemv_home::SerialGemv<Plain, Algo::Gemv::Blocked>;
  using Unblocked = gemv_home::SerialGemv<Plain, Algo::Gemv::Unblocked>;
  return {per_thread<S, SerialProduct<S, Vectors, Blocked>>("serial-blocked"),
          per_thread<S, SerialProduct<S, Vectors, Unblocked>>("serial-unblocked")};
}

/// Neighbours read neighbouring addresses: threads go down a column, and lanes along a row.
template <class T>
Variants team_gemvs(int n) {
  using Cols = Storage<KernelSpace, T, Layout::col>;
  using Rows = Storage<KernelSpace, T, Layout::row>;
  using Threads = gemv_home::TeamGemv<typename Cols::Team, Plain, Algo::Gemv::Unblocked>;
  using Lanes = gemv_home::TeamVectorGemv<typename Rows::Team, Plain, Algo::Gemv::Unblocked>;
  return {per_team<Cols, TeamProduct<Cols, typename Cols::Vectors, Threads>>("team", {n}),
          per_team<Rows, TeamProduct<Rows, typename Rows::Vectors, Lanes>>("team-vector",
                                                                           team_of_vectors(n))};
}

}  // namespace

Variants gemm(Backend backend, const Cell& cell) {
  return with_space(backend, [&](const auto& space) {
    using Space = std::decay_t<decltype(space)>;
    return with_scalar(cell.type, [&](auto zero) {
      return gemms<Space, KokkosScalar<decltype(zero)>>(space, cell);
    });
  });
}

Variants gemv(const Cell& cell) {
  return with_scalar(cell.type, [&](auto zero) {
    using T = KokkosScalar<decltype(zero)>;
    Variants all = serial_gemvs<SerialStorage<KernelSpace, T>>();
    append(all, team_gemvs<T>(cell.n));
    return all;
  });
}

}  // namespace shoal::bench::kokkos_batched
