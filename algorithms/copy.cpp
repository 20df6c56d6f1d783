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
  static constexpr int max_threads = 384;
  /// Each thread has about this many loads in flight.
  static constexpr int steps = 64 / sizeof(T);
  static constexpr int max_steps = Sweep::max_steps(steps);

  CopyProblem<T> problem;
  Triple<int> box = choose_box(problem, max_threads, steps);
  Triple<int> scratch_strides = scratch_strides_for(problem.from, box);
  Sweep reading{problem.from, box, steps};
  Sweep writing{problem.to, box, steps};
  SweepSteps read_steps{reading, problem.from, scratch_strides};
  SweepSteps write_steps{writing, problem.to, scratch_strides};
  Index boxes_down = divide_rounding_up(problem.to.rows, box.along[1]);
  Index boxes_across = divide_rounding_up(problem.to.cols, box.along[2]);

  static const char* name(const CopyProblem<T>& /*problem*/) { return "team per box"; }

  template <class Space>
  static void run(const Space& space, const CopyProblem<T>& problem) {
    const PortableKernel kernel{problem};
    const int threads = larger(kernel.reading.slab.product(), kernel.writing.slab.product());
    const TeamWork work{.items = problem.batch.group_count(kernel.box.along[0]) *
                                 kernel.boxes_down * kernel.boxes_across,
                        .shape = {threads, 1},
                        .scratch_elements = runs_on_host<Space>
                                                ? 0
                                                : scratch_elements_for(problem.from, kernel.box),
                        .max_teams = larger(1, 4 * space.concurrency() / threads)};
    TeamLaunch<Space, max_threads>(space, work).run(problem.label, kernel);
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

  KOKKOS_FUNCTION T as_meant(T stored) const {
    return problem.from.conjugated ? conjugate(stored) : stored;
  }

  KOKKOS_FUNCTION void copy_directly(const Place& place) const {
    Triple<int> at{};
    for (at.along[0] = 0; at.along[0] < place.size.along[0]; ++at.along[0]) {
      for (at.along[1] = 0; at.along[1] < place.size.along[1]; ++at.along[1]) {
        for (at.along[2] = 0; at.along[2] < place.size.along[2]; ++at.along[2]) {
          place.to[at.dot(strides_of(problem.to))] =
              as_meant(place.from[at.dot(strides_of(problem.from))]);
        }
      }
    }
  }

  KOKKOS_FUNCTION void read_box(const Place& place, const Triple<int>& start, T* scratch) const {
    const int room = reading.room(start, place.size);
    if (room <= 0) return;
    const T* source = place.from + start.dot(strides_of(problem.from));
    T* slot = scratch + static_cast<int>(start.dot(scratch_strides));
    // Into registers first, so that all the loads are in flight together. Past the edge the last
    // entry is taken again, which costs less than a branch.
    T values[max_steps];
    SHOAL_UNROLL
    for (int k = 0; k < max_steps; ++k) {
      if (k >= steps && k >= read_steps.count) break;
      values[k] = *source;
      source += (k + 1) * read_steps.length < room ? read_steps.in_memory : 0;
    }
    SHOAL_UNROLL
    for (int k = 0; k < max_steps; ++k) {
      if (k >= steps && k >= read_steps.count) break;
      *slot = as_meant(values[k]);
      slot += (k + 1) * read_steps.length < room ? read_steps.in_scratch : 0;
    }
  }

  KOKKOS_FUNCTION void write_box(const Place& place, const Triple<int>& start,
                                 const T* scratch) const {
    const int room = writing.room(start, place.size);
    T* destination = place.to + start.dot(strides_of(problem.to));
    const T* slot = scratch + static_cast<int>(start.dot(scratch_strides));
    for (int done = 0; done < room; done += write_steps.length) {
      *destination = *slot;
      destination += write_steps.in_memory;
      slot += write_steps.in_scratch;
    }
  }

  template <class Team>
  KOKKOS_FUNCTION void copy_through_scratch(const Team& team, ItemRange items, T* scratch) const {
    const Triple<int> first_read = reading.start_of(team.team_rank());
    const Triple<int> first_written = writing.start_of(team.team_rank());
    for (Index item = items.begin; item < items.end; item += items.step) {
      const Place place = place_of(item);
      read_box(place, first_read, scratch);
      team.team_barrier();
      write_box(place, first_written, scratch);
      team.team_barrier();
    }
  }
};

SHOAL_INSTANTIATE_RUN(CopyProblem)

}  // namespace shoal::detail
