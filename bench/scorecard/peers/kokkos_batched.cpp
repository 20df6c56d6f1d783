#include <algorithm>
#include <bit>

#include <Kokkos_Core.hpp>

#include <KokkosBatched_Gemm_Decl.hpp>

#include "scorecard/kokkos.hpp"
#include "scorecard/peers/peers.hpp"

namespace shoal::scorecard {
namespace kokkos_batched {

using Plain = KokkosBatched::Trans::NoTranspose;
using Blocked = KokkosBatched::Algo::Gemm::Blocked;
using Unblocked = KokkosBatched::Algo::Gemm::Unblocked;

constexpr const char* label = "shoal::scorecard::kokkos_batched";
constexpr int warp_size = 32;
constexpr int largest_block = 256;
/// Beyond this order, a batch has too few matrices to fill a GPU with one thread each.
constexpr int largest_serial_order_on_gpu = 33;

template <class T>
using KokkosScalar = std::conditional_t<is_complex<T>, Kokkos::complex<RealOf<T>>, T>;

/// Views of A, B and C. LayoutLeft is the `batch` layout, and LayoutRight is `row`.
template <class Space, class T, class ViewLayout>
struct Product {
  using View = Kokkos::View<T***, ViewLayout, Space, Kokkos::MemoryUnmanaged>;

  explicit Product(const Operands& operands)
      : a(view_of(operands[0])), b(view_of(operands[1])), c(view_of(operands[2])) {}

  static View view_of(const Operand& operand) {
    const Index extent =
        std::is_same_v<ViewLayout, Kokkos::LayoutLeft> ? operand.row_stride : operand.count;
    return View(operand.at<T>(0), extent, operand.rows, operand.cols);
  }

  /// Calls a KokkosBatched kernel on one product, passing it the team if there is one.
  template <class Kernel, class... Team>
  KOKKOS_FORCEINLINE_FUNCTION void multiply(int i, const Team&... team) const {
    Kernel::invoke(team..., T(1), Kokkos::subview(a, i, Kokkos::ALL(), Kokkos::ALL()),
                   Kokkos::subview(b, i, Kokkos::ALL(), Kokkos::ALL()), T(0),
                   Kokkos::subview(c, i, Kokkos::ALL(), Kokkos::ALL()));
  }

  View a, b, c;
};

template <class Views, class Kernel>
struct PerThread {
  Views views;
  KOKKOS_FUNCTION void operator()(int i) const { views.template multiply<Kernel>(i); }
};

template <class Views, class Kernel>
struct PerTeam {
  Views views;
  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team) const {
    views.template multiply<Kernel>(team.league_rank(), team);
  }
};

template <class Space, class T, class Algorithm>
Variant serial_gemm(const std::string& name) {
  // A GPU's neighbouring threads must read neighbouring addresses.
  using ViewLayout = std::conditional_t<is_host<Space>, Kokkos::LayoutRight, Kokkos::LayoutLeft>;
  using Views = Product<Space, T, ViewLayout>;
  using Functor = PerThread<Views, KokkosBatched::SerialGemm<Plain, Plain, Algorithm>>;
  return {name, is_host<Space> ? Layout::row : Layout::batch,
          [](const Operands& operands) -> TimedCall {
            const Kokkos::RangePolicy<Space> policy(0, static_cast<int>(operands[0].count));
            const Functor functor{Views(operands)};
            return [=] { Kokkos::parallel_for(label, policy, functor); };
          }};
}

template <class Space, class T, class Kernel>
Variant team_gemm(const std::string& name, int threads, int lanes) {
  using Views = Product<Space, T, Kokkos::LayoutRight>;
  return {name, Layout::row, [=](const Operands& operands) -> TimedCall {
            const Kokkos::TeamPolicy<Space> policy(static_cast<int>(operands[0].count),
                                                   is_host<Space> ? 1 : threads,
                                                   is_host<Space> ? 1 : lanes);
            const PerTeam<Views, Kernel> functor{Views(operands)};
            return [=] { Kokkos::parallel_for(label, policy, functor); };
          }};
}

template <class Space, class T>
Variants gemm(int n) {
  using Team = typename Kokkos::TeamPolicy<Space>::member_type;
  using TeamBlocked = KokkosBatched::TeamGemm<Team, Plain, Plain, Blocked>;
  using TeamVector = KokkosBatched::TeamVectorGemm<Team, Plain, Plain, Unblocked>;

  Variants variants;
  if (is_host<Space> || n <= largest_serial_order_on_gpu) {
    variants.push_back(serial_gemm<Space, T, Blocked>("serial-blocked"));
    variants.push_back(serial_gemm<Space, T, Unblocked>("serial-unblocked"));
  }
  // On a GPU, the blocked kernel gives each thread 2×2 entries, and the other gives each lane one.
  const int tiles = ((n + 1) / 2) * ((n + 1) / 2);
  const int lanes = std::min(warp_size, static_cast<int>(std::bit_ceil(static_cast<unsigned>(n))));
  variants.push_back(
      team_gemm<Space, T, TeamBlocked>("team-blocked", std::min(tiles, largest_block), 1));
  variants.push_back(
      team_gemm<Space, T, TeamVector>("team-vector", std::min(n, largest_block / lanes), lanes));
  return variants;
}

template <class Space>
Variants variants(const Space& /*space*/, const Cell& cell) {
  if (cell.op != Op::gemm) return {};
  return with_scalar(cell.type,
                     [&](auto zero) { return gemm<Space, KokkosScalar<decltype(zero)>>(cell.n); });
}

}  // namespace kokkos_batched

Contender load_kokkos_batched(const Device& device) {
  return {"kokkosbatched",
          "Kokkos Kernels on Kokkos " + std::to_string(KOKKOS_VERSION / 10000) + '.' +
              std::to_string(KOKKOS_VERSION / 100 % 100),
          [backend = device.backend()](const Cell& cell) {
            return with_space(
                backend, [&](const auto& space) { return kokkos_batched::variants(space, cell); });
          }};
}

}  // namespace shoal::scorecard
