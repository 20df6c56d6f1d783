// What the solves share: right-hand sides that pass by factored matrices, a thread to a column.
#pragma once

#include <shoal/backends/cuda/block/matrices.cuh>

namespace shoal::detail::cuda {

/// What a solve does to a column besides substituting. An operation overrides those that it needs.
struct SolveSteps {
  /// Looks for non-finite entries, and writes `info`.
  static constexpr bool screens = false;
  /// Follows the scaling of the matrix.
  static constexpr bool scales = false;
  /// Follows the exchanges of its rows.
  static constexpr bool permutes = false;
};

/// The operands of a solve. `info` is null unless it screens.
template <class T>
struct SolveOperands {
  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<const T> b;
  MatrixBatch<T> x;
  MatrixBatch<int> info{};
  /// Whether the block factors A, so that each team needs a matrix of its own.
  bool factors = false;
  /// Whether neighbouring systems have the same factors.
  bool shares_matrix = a.member_stride() == 0;
  /// For a transposed solve, where the exchanges apply to X, and in reverse.
  bool permutes_last = false;
};

/// A block takes its systems in rounds, each of some columns of some members. Where they share
/// their matrix, it takes more members than it holds matrices.
template <class Method, class Steps>
class LinearSystems {
 public:
  using T = typename Method::Scalar;
  using Real = RealOf<T>;
  using Team = typename Method::Team;

  Matrices<Method> matrices;

  LinearSystems(const SolveOperands<T>& given, SharedMemory& memory)
      : matrices(given.a, memory, given.shares_matrix && !given.factors ? 1 : Method::members),
        shares_matrix_(given.shares_matrix),
        permutes_last_(given.permutes_last),
        round_(round_for(given)),
        column_bits_(bits_for(round_.cols)),
        work_(columns_tile(memory)),
        b_(given.b, Steps::permutes ? columns_tile(memory) : work_, round_, Method::threads),
        x_(given.x, permutes_last_ ? b_.tile : work_, round_, Method::threads),
        info_(given.info),
        diagonals_(memory.array<Divisor<T>>(matrices.members() * Method::padded(round_.rows))),
        origins_(memory.tile_with_pitches<int>(Steps::permutes ? matrices.members() : 0,
                                               Method::order + 1, 1)),
        verdicts_(memory.array<Verdict>(matrices.members())),
        b_not_finite_(memory.array<int>(Steps::screens ? round_.members : 0)) {}

  [[nodiscard]] Grid grid(const BatchShape& batch) const {
    const Index groups = batch.group_count(round_.members);
    const Index rounds = shares_matrix_ ? std::clamp<Index>(groups / blocks_that_fill_a_device, 1,
                                                            max_rounds_per_block)
                                        : 1;
    // A verdict on B needs all of its columns in one block.
    const Index most_parts = Steps::screens ? 1 : divide_rounding_up(x_.operand.cols, round_.cols);
    const Index parts = std::clamp<Index>(blocks_that_fill_a_device / groups, 1, most_parts);
    return {batch, round_.members * static_cast<int>(rounds), static_cast<unsigned>(parts)};
  }

  /// Starts loading the matrices, and the first right-hand sides.
  SHOAL_DEVICE void load(const Grid& grid, const Group& group, Part part) const {
    matrices.load(group, part);
    load_round(group, 0, first_column(grid));
  }

  SHOAL_DEVICE bool has_own_matrix() const { return Team::number() < matrices.members(); }
  /// For the row of A that each row of this team's factors came from.
  SHOAL_DEVICE int* own_origins() const { return origins_.vector(Team::number()); }

  /// Each team calls this once its factors are final.
  SHOAL_DEVICE void accept_factors(const Verdict& verdict = {}, bool unit_diagonal = false) const {
    if (!has_own_matrix()) return;
    if (Team::rank() == 0) verdicts_.data()[Team::number()] = verdict;
    if (unit_diagonal) return;
    for (int i = Team::rank(); i < Method::padded(order()); i += Team::size) {
      diagonal_of(Team::number())[i] = Divisor<T>(i < order() ? matrices.own()(i, i) : T(1));
    }
  }

  /// One thread's column, or none. Every thread of the block must make the same sweeps.
  class Column {
   public:
    SHOAL_DEVICE Column(const LinearSystems& systems, int member, int column, bool exists)
        : systems_(systems), member_(member), column_(column), exists_(exists) {}

    /// Solves with the lower triangle.
    SHOAL_DEVICE void forward(bool unit_diagonal) const {
      sweep<Direction::forward>(matrix(), unit_diagonal);
    }
    /// Solves with the upper triangle.
    SHOAL_DEVICE void backward(bool unit_diagonal) const {
      sweep<Direction::backward>(matrix(), unit_diagonal);
    }
    /// Solves with the adjoint of the lower triangle.
    SHOAL_DEVICE void backward_adjoint(bool unit_diagonal) const {
      sweep<Direction::backward>(matrix().adjoint(), unit_diagonal);
    }

   private:
    SHOAL_DEVICE SharedMatrix<T> matrix() const {
      return systems_.matrices.of(systems_.matrix_of(member_));
    }

    template <Direction Way, bool Adjoint>
    SHOAL_DEVICE void sweep(const SharedMatrix<T, Adjoint>& triangle, bool unit_diagonal) const {
      const TriangularFactor<T, Way, Adjoint> factor{
          triangle, systems_.diagonal_of(systems_.matrix_of(member_)), unit_diagonal};
      Method::solve(factor, systems_.order(), systems_.work_.matrix(member_), column_, exists_,
                    systems_.round_.cols);
    }

    const LinearSystems& systems_;
    int member_;
    int column_;
    bool exists_;
  };

  /// Takes all of the block's columns through `sweeps(Column)`, and writes X and `info`.
  template <class Sweeps>
  SHOAL_DEVICE void solve(const Grid& grid, const Group& group, const Sweeps& sweeps) const {
    const Index columns = x_.operand.cols;
    const Index column_step = Index{round_.cols} * grid.parts;
    for (int first_member = 0; first_member < group.size; first_member += round_.members) {
      for (int member = rank(); Steps::screens && member < round_.members;
           member += Method::threads) {
        b_not_finite_.data()[member] = 0;
      }
      bool any_flagged = false;
      Index column = first_column(grid);
      do {
        if (first_member > 0 || column > first_column(grid)) {
          __syncthreads();
          load_round(group, first_member, column);
        }
        finish_loads();
        const Box box = box_at(group, first_member, column);
        any_flagged |= __syncthreads_or(solve_round(box, sweeps)) != 0;
        x_.store(corner(x_.operand, group, first_member, column), box);
        column += column_step;
      } while (column < columns);

      // Afterwards, because B's last column can still flag a system.
      if (any_flagged) fill_flagged_with_nan(grid, group, first_member);
      if constexpr (Steps::screens) report(group, first_member);
    }
  }

 private:
  static Box round_for(const SolveOperands<T>& given) {
    const auto covering = [](Index count, int limit) {
      return 1 << bits_for(smaller<Index>(count, limit));
    };
    const int columns = covering(given.x.cols, Method::threads);
    const bool takes_more = given.shares_matrix && Method::members > 1;
    const int members =
        covering(given.batch.extents[0],
                 larger(Method::members, takes_more ? Method::threads / columns : 1));
    return {members, static_cast<int>(given.x.rows), Method::columns_at_once(columns, members)};
  }

  Tile<T> columns_tile(SharedMemory& memory) const {
    return memory.tile<T>(round_.members, Method::padded(round_.rows),
                          Method::pitch_of_columns(round_.cols));
  }

  static SHOAL_DEVICE int rank() { return static_cast<int>(threadIdx.x); }
  SHOAL_DEVICE int order() const { return round_.rows; }
  SHOAL_DEVICE int matrix_of(int member) const {
    return shares_matrix_ || Method::members == 1 ? 0 : member;
  }
  SHOAL_DEVICE Index first_column(const Grid& grid) const {
    return Index{grid.part()} * round_.cols;
  }

  SHOAL_DEVICE Diagonal<T> diagonal_of(int matrix) const {
    return {diagonals_.data() + matrix, Method::members == 1 ? 1 : matrices.members()};
  }

  SHOAL_DEVICE int info_of(int member) const {
    if (Steps::screens && b_not_finite_.data()[member] != 0) return info_not_finite;
    return verdicts_.data()[matrix_of(member)].info;
  }

  template <class Element>
  static SHOAL_DEVICE Element* corner(const MatrixBatch<Element>& operand, const Group& group,
                                      int member, Index column) {
    return operand.at(group.first).data + member * operand.member_stride() +
           column * operand.col_stride;
  }

  SHOAL_DEVICE Box box_at(const Group& group, int first_member, Index column) const {
    return {smaller(round_.members, group.size - first_member), order(),
            static_cast<int>(smaller<Index>(round_.cols, x_.operand.cols - column))};
  }

  SHOAL_DEVICE void load_round(const Group& group, int first_member, Index column) const {
    b_.load(corner(b_.operand, group, first_member, column), box_at(group, first_member, column));
  }

  /// Returns whether this thread met a flagged system.
  template <class Sweeps>
  SHOAL_DEVICE bool solve_round(const Box& box, const Sweeps& sweeps) const {
    bool flagged = false;
    for (int first = 0; first < box.members << column_bits_; first += Method::threads) {
      const int item = first + rotated_rank<Method::threads>();
      const int member = Method::members == 1 ? 0 : item >> column_bits_;
      const int column = item - (member << column_bits_);
      const bool exists = member < box.members && column < box.cols;
      int exponent = 0;
      if (exists) flagged |= !prepare_column(member, column, exponent);
      sweeps(Column(*this, member, column, exists));
      if (exists) finish_column(member, column, exponent);
    }
    return flagged;
  }

  /// Takes a column of B to where it is solved. Returns whether its system is sound so far, and
  /// sets the power of two that its solution will lack.
  SHOAL_DEVICE bool prepare_column(int member, int column, int& exponent) const {
    const SharedMatrix<T> given = b_.tile.matrix(member).from(0, column);
    const SharedMatrix<T> work = work_.matrix(member).from(0, column);
    const int* const origins = origins_.vector(matrix_of(member));
    SizeKey<Real> largest{0};
    if (Steps::screens || Steps::permutes) {
      // All of a run's loads come before its stores, which would hold them back.
      constexpr int run = smaller(Method::order, substitution_step<T>);
#pragma unroll 1
      for (int first = 0; first < Method::padded(order()); first += run) {
        T entries[run];
        SHOAL_UNROLL
        for (int k = 0; k < run; ++k) {
          const int i = first + k;
          entries[k] =
              i < order() ? given(Steps::permutes && !permutes_last_ ? origins[i] : i, 0) : T(0);
          largest.key = larger(largest.key, size_key(entries[k]));
        }
        SHOAL_UNROLL
        for (int k = 0; k < run; ++k) {
          if (Steps::permutes || first + k >= order()) work.set(first + k, 0, entries[k]);
        }
      }
    } else {
      for (int i = order(); i < Method::padded(order()); ++i) work.set(i, 0, T(0));
    }

    const Verdict verdict = verdicts_.data()[matrix_of(member)];
    if (Steps::screens && !largest.is_finite()) {
      atomicOr(b_not_finite_.data() + member, 1);
      return false;
    }
    if constexpr (Steps::scales) {
      // If A was scaled down, B follows it, or the scaled solution would be the larger.
      const int removed = verdict.exponent > 0 ? verdict.exponent : largest.excess_exponent();
      scale_column(work, -removed);
      exponent = removed - verdict.exponent;
    }
    return verdict.info == 0;
  }

  SHOAL_DEVICE void finish_column(int member, int column, int exponent) const {
    const SharedMatrix<T> work = work_.matrix(member).from(0, column);
    if constexpr (Steps::scales) scale_column(work, exponent);
    if (Steps::permutes && !Steps::scales && permutes_last_) {
      const int* const origins = origins_.vector(matrix_of(member));
      for (int i = 0; i < order(); ++i) x_.tile.matrix(member).set(origins[i], column, work(i, 0));
    }
  }

  SHOAL_DEVICE void scale_column(const SharedMatrix<T>& column, int exponent) const {
    if (exponent == 0) return;
    const Real factor = times_power_of_two(Real(1), exponent);
#pragma unroll 1
    for (int i = 0; i < order(); ++i) column.set(i, 0, column(i, 0) * factor);
  }

  SHOAL_DEVICE void fill_flagged_with_nan(const Grid& grid, const Group& group,
                                          int first_member) const {
    __syncthreads();
    for (Index column = first_column(grid); column < x_.operand.cols;
         column += Index{round_.cols} * grid.parts) {
      const Box box = box_at(group, first_member, column);
#pragma unroll 1
      for (int entry = rank(); entry < box.members * box.rows * box.cols;
           entry += Method::threads) {
        const int member = entry / (box.rows * box.cols);
        if (info_of(member) == 0) continue;
        T* const x = corner(x_.operand, group, first_member + member, column + entry % box.cols);
        x[entry / box.cols % box.rows * x_.operand.row_stride] = not_a_number<T>();
      }
    }
    __syncthreads();
  }

  SHOAL_DEVICE void report(const Group& group, int first_member) const {
    for (int member = rank(); member < smaller(round_.members, group.size - first_member);
         member += Method::threads) {
      *corner(info_, group, first_member + member, 0) = info_of(member);
    }
  }

  bool shares_matrix_;
  bool permutes_last_;
  Box round_;
  int column_bits_;
  Tile<T> work_;
  Transfer<const T> b_;
  Transfer<T> x_;
  MatrixBatch<int> info_;
  Tile<Divisor<T>> diagonals_;
  Tile<int> origins_;
  Tile<Verdict> verdicts_;
  Tile<int> b_not_finite_;
};

}  // namespace shoal::detail::cuda
