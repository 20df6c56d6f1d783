#include <shoal/algorithms/copy.hpp>

#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/portable/box.hpp>
#include <shoal/algorithms/portable/launch.hpp>

namespace shoal::detail {

/// An item is one box. On a device it passes through scratch memory, so that it can be read in the
/// source's order and written in the destination's. On the host the cache does that job.
template <class T>
struct PortableKernel<CopyProblem<T>> {
  using Scalar = T;
  static constexpr int threads = 256;
  static constexpr int per_thread = sizeof(T) > 8 ? 4 : 8;
  static constexpr int max_entries = threads * per_thread;

  CopyProblem<T> problem;
  Triple<int> box = choose_box(problem, max_entries);
  Triple<int> source_numbering = numbering_for(problem.from, box);
  Triple<int> destination_numbering = numbering_for(problem.to, box);
  Index boxes_down = divide_rounding_up(problem.to.rows, box.along[1]);
  Index boxes_across = divide_rounding_up(problem.to.cols, box.along[2]);

  static const char* name(const CopyProblem<T>& /*problem*/) { return "team per box"; }

  template <class Space>
  static void run(const Space& space, const CopyProblem<T>& problem) {
    const PortableKernel kernel{problem};
    const TeamWork work{.items = problem.batch.group_count(kernel.box.along[0]) *
                                 kernel.boxes_down * kernel.boxes_across,
                        .shape = {threads, 1},
                        .scratch_elements = runs_on_host<Space> ? 0 : padded(max_entries),
                        .max_teams = larger(1, 2 * space.concurrency() / threads)};
    TeamLaunch(space, work).run(problem.label, kernel);
  }

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team, ItemRange items, T* scratch) const {
    if constexpr (runs_on_host<typename Team::execution_space>) {
      for (Index item = items.begin; item < items.end; ++item) copy_directly(place_of(item));
    } else {
      copy_through_scratch(team, items, scratch);
    }
  }

 private:
  struct Place {
    const T* from;
    T* to;
    /// Less than the box at the edges.
    Triple<int> size;
  };

  KOKKOS_FUNCTION Place place_of(Index item) const {
    const Index per_group = boxes_down * boxes_across;
    const Index number = per_group == 1 ? item : item / per_group;
    const Index within = item - number * per_group;
    const Index down = within < boxes_across ? 0 : within / boxes_across;
    const Index row = down * box.along[1];
    const Index col = (within - down * boxes_across) * box.along[2];
    const Group group = problem.batch.group(number, box.along[0]);
    const Matrix<T> to = problem.to.at(group.first).block(row, col, box.along[1], box.along[2]);
    return {&problem.from.at(group.first)(row, col),
            to.data,
            {{group.size, static_cast<int>(to.rows), static_cast<int>(to.cols)}}};
  }

  KOKKOS_FUNCTION T read(const Place& place, const Triple<int>& at) const {
    const T stored = place.from[at.dot(strides_of(problem.from))];
    return problem.from.conjugated ? conjugate(stored) : stored;
  }

  KOKKOS_FUNCTION void copy_directly(const Place& place) const {
    Triple<int> at{};
    for (at.along[0] = 0; at.along[0] < place.size.along[0]; ++at.along[0]) {
      for (at.along[1] = 0; at.along[1] < place.size.along[1]; ++at.along[1]) {
        for (at.along[2] = 0; at.along[2] < place.size.along[2]; ++at.along[2]) {
          place.to[at.dot(strides_of(problem.to))] = read(place, at);
        }
      }
    }
  }

  /// Skips a slot now and then, so that no order of access keeps to one memory bank.
  static KOKKOS_FUNCTION constexpr int padded(int number) { return number + number / 32; }

  /// A thread's entries are the same in every box, so their coordinates are worked out only once,
  /// and packed to save registers.
  class Coordinates {
   public:
    Coordinates() = default;
    KOKKOS_FUNCTION Coordinates(int number, const Triple<int>& numbering, const Triple<int>& box) {
      SHOAL_UNROLL
      for (int axis = 0; axis < 3; ++axis) {
        const int beyond = number < box.product() ? 0 : max_entries;
        along_[axis] =
            static_cast<short>(number / numbering.along[axis] % box.along[axis] + beyond);
      }
    }
    KOKKOS_FUNCTION Triple<int> get() const { return {{along_[0], along_[1], along_[2]}}; }

   private:
    short along_[3];
  };

  template <class Team>
  KOKKOS_FUNCTION void copy_through_scratch(const Team& team, ItemRange items, T* scratch) const {
    Coordinates reads[per_thread];
    Coordinates writes[per_thread];
    SHOAL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      reads[k] = {team.team_rank() + k * threads, source_numbering, box};
      writes[k] = {team.team_rank() + k * threads, destination_numbering, box};
    }

    T values[per_thread] = {};
    const auto start_reading = [&](const Place& place) {
      SHOAL_UNROLL
      for (int k = 0; k < per_thread; ++k) {
        if (reads[k].get().is_inside(place.size)) values[k] = read(place, reads[k].get());
      }
      return place;
    };

    Place next = start_reading(place_of(items.begin));
    for (Index item = items.begin; item < items.end; item += items.step) {
      const Place place = next;
      SHOAL_UNROLL
      for (int k = 0; k < per_thread; ++k) {
        scratch[padded(team.team_rank() + k * threads)] = values[k];
      }
      team.team_barrier();
      // The next box is on its way while this one is written.
      if (item + items.step < items.end) next = start_reading(place_of(item + items.step));
      SHOAL_UNROLL
      for (int k = 0; k < per_thread; ++k) {
        const Triple<int> at = writes[k].get();
        if (!at.is_inside(place.size)) continue;
        place.to[at.dot(strides_of(problem.to))] =
            scratch[padded(static_cast<int>(at.dot(source_numbering)))];
      }
      team.team_barrier();
    }
  }
};

SHOAL_INSTANTIATE_RUN(CopyProblem)

}  // namespace shoal::detail
