// The portable kernel of most operations: each team takes one matrix at a time into its own memory,
// and runs an algorithm from dense/ on it.
#pragma once

#include <shoal/algorithms/dense/entries.hpp>
#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/portable/launch.hpp>
#include <shoal/core/batch.hpp>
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

template <template <class> class Problem, class T>
struct PortableKernel<Problem<T>> {
  using Scalar = T;

  Problem<T> problem;
  Index parts;
  /// Null where the job fits in scratch memory.
  T* workspace;
  Index elements_per_team;

  static const char* name(const Problem<T>& /*problem*/) { return "team per matrix"; }

  template <class Space>
  static void run(const Space& space, const Problem<T>& problem) {
    Arena<T> needs(nullptr);
    const Outline outline = Job<Problem<T>>(problem, needs).outline();
    const Index bytes = needs.used() * Index{sizeof(T)};
    const bool in_scratch = bytes <= max_scratch_bytes<Space>();

    TeamWork work{.items = problem.batch.count() * outline.parts,
                  .shape = TeamShape::for_loops(outline.cols, outline.rows),
                  .scratch_elements = in_scratch ? needs.used() : 0,
                  .long_runs = outline.shares_work};
    if (!in_scratch) work.max_teams = larger<Index>(1, Index{max_workspace_bytes} / bytes);
    const TeamLaunch launch(space, work);
    const Workspace<Space> workspace(space, in_scratch ? 0 : launch.team_count() * bytes,
                                     problem.label);
    launch.run(problem.label, PortableKernel{problem, outline.parts,
                                             static_cast<T*>(workspace.data()), needs.used()});
  }

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team, ItemRange items, T* scratch) const {
    T* const memory =
        workspace != nullptr ? workspace + team.league_rank() * elements_per_team : scratch;
    if constexpr (runs_on_host<typename Team::execution_space>) {
      run_items(OneThread(), items, memory);
    } else {
      run_items(WholeTeam<Team>{team}, items, memory);
    }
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
