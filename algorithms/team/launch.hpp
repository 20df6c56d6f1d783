// Launches a portable kernel: a league of teams, each with a contiguous share of the work.
#pragma once

#include <bit>
#include <cstddef>
#include <limits>

#include <Kokkos_Core.hpp>

#include <shoal/core/kokkos/spaces.hpp>
#include <shoal/core/portability.hpp>

namespace shoal::detail {

/// Level-0 scratch that every execution space can give a team. Level 1 is never used: on CUDA it is
/// reallocated at launch, which a captured graph would not survive.
inline constexpr std::size_t max_scratch_bytes = 31 * std::size_t{1024};

struct TeamWork {
  Index items;
  /// The shape of the loops inside an item: threads take rows, and vector lanes take columns.
  Index rows;
  Index cols;
  Index scratch_elements;
  Index max_teams = std::numeric_limits<int>::max();
};

struct ItemRange {
  Index begin;
  Index end;
};

template <class Space>
class TeamLaunch {
 public:
  TeamLaunch(const Space& space, const TeamWork& work) : space_(space), work_(work) {
    if constexpr (!runs_on_host<Space>) {
      vector_length_ = power_of_two_for(work.cols, smaller(32, Policy::vector_length_max()));
      team_size_ = power_of_two_for(work.rows, max_device_threads / vector_length_);
    }
    // On a device, several waves of teams even out the tail.
    const Index waves = runs_on_host<Space> ? 1 : 4;
    const Index resident = larger(1, space.concurrency() / threads_per_team());
    team_count_ = smaller(smaller(work.items, work.max_teams), waves * resident);
  }

  [[nodiscard]] Index team_count() const { return team_count_; }

  /// Calls `body(team, items, scratch)` in each team, where `scratch` points to Body::Scalar.
  template <class Body>
  void run(const char* label, const Body& body) const {
    const std::size_t bytes = work_.scratch_elements * sizeof(typename Body::Scalar);
    Policy policy(space_, static_cast<int>(team_count_), team_size_, vector_length_);
    policy.set_scratch_size(0, Kokkos::PerTeam(bytes + scratch_alignment));
    // The hint passes the functor as a kernel argument, which needs no wait on the host.
    Kokkos::parallel_for(label,
                         Kokkos::Experimental::require(
                             policy, Kokkos::Experimental::WorkItemProperty::HintLightWeight),
                         Share<Body>{body, work_.items, bytes});
  }

  template <class Body>
  struct Share {
    Body body;
    Index items;
    std::size_t scratch_bytes;

    template <class Team>
    KOKKOS_FUNCTION void operator()(const Team& team) const {
      const Index rank = team.league_rank();
      const Index each = items / team.league_size();
      const Index extra = items % team.league_size();
      const Index begin = rank * each + smaller(rank, extra);
      void* scratch = team.team_scratch(0).get_shmem_aligned(scratch_bytes, scratch_alignment);
      body(team, ItemRange{begin, begin + each + (rank < extra ? 1 : 0)},
           static_cast<typename Body::Scalar*>(scratch));
    }
  };

 private:
  using Policy = Kokkos::TeamPolicy<Space>;
  static constexpr int max_device_threads = 128;
  static constexpr int scratch_alignment = 16;

  static int power_of_two_for(Index extent, int limit) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(smaller<Index>(extent, limit))));
  }

  [[nodiscard]] int threads_per_team() const { return team_size_ * vector_length_; }

  Space space_;
  TeamWork work_;
  int team_size_ = 1;
  int vector_length_ = 1;
  Index team_count_ = 0;
};

}  // namespace shoal::detail
