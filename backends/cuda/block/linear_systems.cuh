// What the solves share: matrices, and right-hand sides that pass by their factors.
#pragma once

#include <shoal/backends/cuda/block/columns.cuh>
#include <shoal/backends/cuda/block/vectors.cuh>

namespace shoal::detail::cuda {

template <class Method, class Steps>
class LinearSystems {
  using T = typename Method::Scalar;
  using Team = typename Method::Team;

 public:
  LinearSystems(const SolveOperands<T>& given, SharedMemory& memory)
      : by_vectors_(given.x.cols == 1 && (Method::is_blocked || !given.shares_matrix)),
        // Only a solve that screens also factors, for which each team needs a matrix of its own.
        matrices_(given.a, memory,
                  given.shares_matrix && !Steps::screens && !by_vectors_ ? 1 : Method::members),
        origins_(row_numbers<Method>(memory, Steps::permutes ? matrices_.members() : 0)),
        vectors_(given),
        columns_(columns_for(given, memory)) {}

  template <class Launch>
  void around_launch(const Queue& queue, const char* label, const BatchShape& batch,
                     const Launch& launch) const {
    const Grid grid = by_vectors_ ? vectors_.grid(batch) : columns_.grid(batch);
    if constexpr (Steps::screens) {
      if (grid.parts > 1) {
        clear_verdicts(queue, label, columns_.results(batch));
        launch(grid);
        return spread_verdicts(queue, label, columns_.results(batch), grid.parts);
      }
    }
    launch(grid);
  }

  SHOAL_INLINE const Matrices<Method>& matrices() const { return matrices_; }
  /// For the row of A that each row of this team's factors came from.
  SHOAL_DEVICE int* own_origins() const { return origins_.vector(Team::number()); }

  /// Starts loading the matrices, and the first right-hand sides.
  SHOAL_DEVICE void load(const BlockGroup& group, Part part) const {
    matrices_.load(group, part);
    if (by_vectors_) return vectors_.load(group);
    columns_.load(group);
  }

  /// Writes X and `info`, once each team has its factors and its verdict on them. It calls
  /// `sweeps(factors, solve)`, which calls `solve(Toward<Way>(), triangle, unit_diagonal)` for
  /// each.
  template <class Sweeps>
  SHOAL_DEVICE void solve(const BlockGroup& group, const Verdict& verdict,
                          const Sweeps& sweeps) const {
    if (by_vectors_) return vectors_.solve(group, matrices_, origins_, verdict, sweeps);
    columns_.solve(group, matrices_, origins_, verdict, sweeps);
  }

 private:
  /// Takes no memory unless it is used.
  Columns<Method, Steps> columns_for(const SolveOperands<T>& given, SharedMemory& memory) const {
    SharedMemory unused;
    return {given, matrices_.members(), by_vectors_ ? unused : memory};
  }

  bool by_vectors_;
  Matrices<Method> matrices_;
  Tile<int> origins_;
  Vectors<Method, Steps> vectors_;
  Columns<Method, Steps> columns_;
};

}  // namespace shoal::detail::cuda
