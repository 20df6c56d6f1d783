// The portable kernel of most operations: a worker takes one matrix at a time into its own memory,
// and runs an algorithm from dense/ on it.
#pragma once

#include <optional>

#include <shoal/algorithms/dense/entries.hpp>
#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/portable/launch.hpp>
#include <shoal/core/batch.hpp>
#include <shoal/core/half.hpp>
#include <shoal/core/kokkos/host_workspace.hpp>
#include <shoal/core/kokkos/workspace.hpp>

namespace shoal::detail {

/// Hands out a team's memory. Given none, it only counts what is asked for.
template <class T>
class Arena {
 public:
  KOKKOS_FUNCTION explicit Arena(T* memory) : memory_(memory) {}

  KOKKOS_FUNCTION T* take(Index elements) {
    used_ += elements;
    return memory_ == nullptr ? nullptr : memory_ + (used_ - elements);
  }

  /// Room in the type that T is worked on in. A job that takes such room takes no other.
  KOKKOS_FUNCTION Widened<T>* take_widened(Index count) {
    return reinterpret_cast<Widened<T>*>(take(count * entries_per_widened<T>));
  }

  /// By columns, an odd distance apart, so that rows too are spread over the memory banks.
  KOKKOS_FUNCTION Matrix<T> matrix(Index rows, Index cols) {
    return {take((rows | 1) * cols), rows, cols, 1, rows | 1};
  }

  template <class Other>
  KOKKOS_FUNCTION Matrix<T> matrix_like(const Matrix<Other>& other) {
    return matrix(other.rows, other.cols);
  }

  KOKKOS_FUNCTION Matrix<int> integers(Index count) {
    static_assert(sizeof(int) <= sizeof(T));
    return columns_at(reinterpret_cast<int*>(take(count)), count);
  }

  [[nodiscard]] Index used() const { return used_; }

 private:
  T* memory_;
  Index used_ = 0;
};

/// What the launch needs to know about a job.
struct Outline {
  /// The matrix that most of the loops run over.
  Index rows;
  Index cols;
  /// Items for each member of the batch.
  Index parts = 1;
  /// Whether consecutive items may reuse a factorisation.
  bool shares_work = false;
};

struct Item {
  BatchIndex index;
  Index part;

  template <class T>
  KOKKOS_FUNCTION Matrix<T> of(const MatrixBatch<T>& operand) const {
    return operand.at(index);
  }

  /// For an operand with one number for each member of the batch.
  template <class Worker, class T>
  KOKKOS_FUNCTION void store(const Worker& worker, const MatrixBatch<T>& operand, T value) const {
    worker.once([&] { *of(operand).data = value; });
  }
};

/// Lets a job keep the factors of a matrix that is broadcast.
template <class T>
class LastMatrix {
 public:
  KOKKOS_FUNCTION bool changes_to(const Matrix<const T>& a) {
    const bool changed = !any_ || a.data != data_;
    any_ = true;
    data_ = a.data;
    return changed;
  }

 private:
  bool any_ = false;
  const T* data_ = nullptr;
};

/// An operation specialises this. `Job(problem, arena)` takes the memory that it needs,
/// `outline()` describes it, and `job(worker, item)` does one item.
template <class Problem>
struct Job;

/// For small matrices on a device: a team whose every thread has a matrix of its own, since a whole
/// team would spend most of its instructions on loops of one step.
template <class Space>
std::optional<TeamShape> shape_for_small_matrices(const Outline& outline, Index bytes_each) {
  constexpr Index max_order = 64;
  constexpr Index columns_per_lane = 4;
  constexpr Index scratch_for_good_occupancy = 16 * Index{1024};
  if (!lanes_synchronise<Space> || larger(outline.rows, outline.cols) > max_order)
    return std::nullopt;
  const int width = Kokkos::TeamPolicy<Space>::vector_length_max();
  int lanes = 1;
  while (lanes < width && (columns_per_lane * lanes < outline.cols ||
                           width / lanes * bytes_each > scratch_for_good_occupancy)) {
    lanes *= 2;
  }
  return TeamShape{width / lanes, lanes};
}

template <template <class> class Problem, class T>
struct PortableKernel<Problem<T>> {
  using Scalar = T;

  Problem<T> problem;
  Index parts;
  bool matrix_per_thread;
  /// Null where the job fits in scratch memory.
  T* workspace;
  Index elements_each;

  static const char* name(const Problem<T>& /*problem*/) { return "team or thread per matrix"; }

  template <class Space>
  static void run(const Space& space, const Problem<T>& problem) {
    Arena<T> needs(nullptr);
    const Outline outline = Job<Problem<T>>(problem, needs).outline();
    const Index bytes = needs.used() * Index{sizeof(T)};
    TeamWork work{.items = problem.batch.count() * outline.parts,
                  .shape = TeamShape::for_loops(outline.cols, outline.rows),
                  .scratch_elements = needs.used()};
    if (runs_on_host<Space> && is_in_parallel_region()) {
      const std::shared_ptr<std::byte> memory = HostWorkspace::borrow(bytes);
      const PortableKernel kernel{problem, outline.parts, false, nullptr, needs.used()};
      return kernel.run_alone({0, work.items, 1}, reinterpret_cast<T*>(memory.get()));
    }
    // Enough solves to pay for a factorisation, and few enough to keep a device busy.
    if (outline.shares_work) work.run_length = smaller<Index>(problem.batch.extents[0], 16);

    const bool in_scratch = bytes <= max_scratch_bytes<Space>();
    if (!in_scratch) {
      work.scratch_elements = 0;
      work.max_teams = larger<Index>(1, Index{max_workspace_bytes} / bytes);
    } else if (const auto small = shape_for_small_matrices<Space>(outline, bytes)) {
      work.shape = *small;
      work.scratch_elements *= small->threads;
      work.share_per_thread = true;
    }

    const TeamLaunch launch(space, work);
    const Workspace<Space> workspace(space, in_scratch ? 0 : launch.team_count() * bytes,
                                     problem.label);
    launch.run(problem.label, PortableKernel{problem, outline.parts, work.share_per_thread,
                                             static_cast<T*>(workspace.data()), needs.used()});
  }

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team, ItemRange items, T* scratch) const {
    T* const memory =
        workspace != nullptr ? workspace + team.league_rank() * elements_each : scratch;
    if constexpr (runs_on_host<typename Team::execution_space>) {
      run_alone(items, memory);
    } else {
      if constexpr (lanes_synchronise<typename Team::execution_space>) {
        if (matrix_per_thread) {
          return run_items(LanesOfThread<Team>{team}, items,
                           scratch + team.team_rank() * elements_each);
        }
      }
      run_items(WholeTeam<Team>{team}, items, memory);
    }
  }

  /// One copy serves every execution space on the host.
  SHOAL_NOINLINE KOKKOS_FUNCTION void run_alone(ItemRange items, T* memory) const {
    run_items(OneThread(), items, memory);
  }

  template <class Worker>
  KOKKOS_FUNCTION void run_items(const Worker& worker, ItemRange items, T* memory) const {
    Arena<T> arena(memory);
    Job<Problem<T>> job(problem, arena);
    for (Index item = items.begin; item < items.end; item += items.step) {
      const Index member = parts == 1 ? item : item / parts;
      job(worker, Item{problem.batch.index(member), item - member * parts});
    }
  }
};

}  // namespace shoal::detail
