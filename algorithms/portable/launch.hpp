// Launches a portable kernel: a league of teams, each with a share of the items.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <limits>

#include <Kokkos_Core.hpp>

#include <shoal/core/kokkos/first_launch.hpp>
#include <shoal/core/kokkos/runtime.hpp>
#include <shoal/core/kokkos/spaces.hpp>
#include <shoal/core/portability.hpp>

namespace shoal::detail {

/// Passes the functor as a kernel argument, which needs no wait on the host.
template <class Policy>
auto light_weight(const Policy& policy) {
  return Kokkos::Experimental::require(policy,
                                       Kokkos::Experimental::WorkItemProperty::HintLightWeight);
}

/// The level-0 scratch memory that a team can have, less a margin for alignment. Level 1 is never
/// used: on CUDA it is reallocated at launch, which a captured graph would not survive.
template <class Space>
Index max_scratch_bytes() {
  return Kokkos::TeamPolicy<Space>::scratch_size_max(0) - 256;
}

inline constexpr int max_team_size = 256;

/// The size of a team on a device. On the host a team is one thread.
struct TeamShape {
  int threads;
  int lanes;

  /// For loops in which threads share one extent, and their lanes another. It depends on nothing
  /// else, so neither does the order of a reduction.
  static TeamShape for_loops(Index thread_extent, Index lane_extent) {
    // A small team spends less of its time waiting at barriers and repeating scalar work.
    constexpr int entries_per_lane = 16;
    const auto power_of_two = [](Index wanted, Index least, Index most) {
      return static_cast<int>(
          std::bit_ceil(static_cast<unsigned>(std::clamp(wanted, least, most))));
    };
    const int size =
        power_of_two(thread_extent * lane_extent / entries_per_lane, 32, max_team_size);
    const int threads = power_of_two(thread_extent, 1, size / power_of_two(lane_extent / 4, 1, 32));
    const int lanes = smaller(size / threads, 32);
    return {size / lanes, lanes};
  }
};

struct TeamWork {
  Index items;
  TeamShape shape;
  Index scratch_elements;
  /// Consecutive items that can share work, and so should go to the same worker.
  Index run_length = 1;
  /// Gives items to each thread, not to each team.
  bool share_per_thread = false;
  Index max_teams = std::numeric_limits<int>::max();
};

struct ItemRange {
  Index begin;
  Index end;
  Index step;
};

template <class Space, int MaxTeamSize = max_team_size>
class TeamLaunch {
 public:
  TeamLaunch(const Space& space, const TeamWork& work) : space_(space), work_(work) {
    if constexpr (runs_on_host<Space>) {
      work_.shape = {1, 1};
    }
    work_.shape.lanes = smaller(work_.shape.lanes, Policy::vector_length_max());
    // On a device, several waves of teams even out the tail.
    const Index waves = runs_on_host<Space> ? 1 : (long_runs() ? 4 : 16);
    const Index resident =
        larger(1, space.concurrency() / (work_.shape.threads * work_.shape.lanes));
    const Index workers = work.share_per_thread ? work_.shape.threads : 1;
    const Index wanted = divide_rounding_up(work.items, workers * work.run_length);
    team_count_ = smaller(smaller(wanted, work.max_teams), waves * resident);
  }

  [[nodiscard]] Index team_count() const { return team_count_; }

  /// Calls `body(team, items, scratch)` in each team, where `scratch` points to Body::Scalar.
  template <class Body>
  void run(const char* label, const Body& body) const {
    const std::size_t bytes = work_.scratch_elements * sizeof(typename Body::Scalar);
    Policy policy(space_, static_cast<int>(team_count_), work_.shape.threads, work_.shape.lanes);
    policy.set_scratch_size(0, Kokkos::PerTeam(bytes + scratch_alignment));
    Kokkos::parallel_for(
        label, light_weight(policy),
        Share<Body>{body, work_.items, long_runs(), work_.share_per_thread, bytes});
  }

  template <class Body>
  struct Share {
    Body body;
    Index items;
    bool long_runs;
    bool per_thread;
    std::size_t scratch_bytes;

    template <class Team>
    KOKKOS_FUNCTION void operator()(const Team& team) const {
      void* scratch = team.team_scratch(0).get_shmem_aligned(scratch_bytes, scratch_alignment);
      const Index sharers = per_thread ? team.team_size() : 1;
      const Index rank = team.league_rank() * sharers + (per_thread ? team.team_rank() : 0);
      body(team, items_of(rank, team.league_size() * sharers),
           static_cast<typename Body::Scalar*>(scratch));
    }

    KOKKOS_FUNCTION ItemRange items_of(Index rank, Index shares) const {
      // Teams that run together then take neighbours, which share cache lines in the batch layout.
      if (!long_runs) return {rank, items, shares};
      const Index each = divide_rounding_up(items, shares);
      return {rank * each, smaller(items, (rank + 1) * each), 1};
    }
  };

 private:
  // Left to itself, the compiler takes so many registers that few teams can run at once.
  using Policy = Kokkos::TeamPolicy<Space, Kokkos::LaunchBounds<MaxTeamSize, 3>>;
  static constexpr int scratch_alignment = 16;

  [[nodiscard]] bool long_runs() const { return runs_on_host<Space> || work_.run_length > 1; }

  Space space_;
  TeamWork work_;
  Index team_count_ = 0;
};

}  // namespace shoal::detail
