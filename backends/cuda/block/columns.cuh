// Right-hand sides that pass through shared memory, a thread to a column.
#pragma once

#include <shoal/backends/cuda/block/split_verdict.cuh>
#include <shoal/backends/cuda/block/warps.cuh>

namespace shoal::detail::cuda {

/// A block takes its systems in rounds, each of some columns of some members. Where they share
/// their matrix, it takes more members than it holds matrices.
template <class Method, class Steps>
class Columns {
  using T = typename Method::Scalar;
  using Real = RealOf<T>;
  using Team = typename Method::Team;

 public:
  Columns(const SolveOperands<T>& given, int matrices, SharedMemory& memory)
      : shares_matrix_(given.shares_matrix),
        permutes_last_(given.permutes_last),
        matrices_(matrices),
        round_(round_for(given, memory)),
        column_bits_(bits_for(round_.cols)),
        work_(columns_tile(memory)),
        b_(given.b, Steps::permutes ? columns_tile(memory) : work_, round_, Method::threads),
        x_(given.x, permutes_last_ ? b_.tile : work_, round_, Method::threads),
        info_(given.info),
        diagonals_(memory.array<Divisor<T>>(matrices * Method::padded(round_.rows))),
        verdicts_(memory.array<Verdict>(matrices)),
        b_not_finite_(memory.array<int>(Steps::screens ? round_.members : 0)) {}

  [[nodiscard]] Grid grid(const BatchShape& batch) const {
    const Index groups = batch.group_count(round_.members);
    const Index rounds = divide_rounding_up(x_.operand.cols, round_.cols);
    const Index most_parts =
        Steps::screens ? larger<Index>(1, rounds / least_rounds_to_factor_again) : rounds;
    const Index parts = std::clamp<Index>(blocks_that_fill_a_device / groups, 1, most_parts);
    return {batch, round_.members * (shares_matrix_ ? rounds_for_shared_matrix(groups) : 1),
            static_cast<unsigned>(parts)};
  }

  /// The operands that a verdict applies to.
  [[nodiscard]] SolveOperands<T> results(const BatchShape& batch) const {
    return {.batch = batch, .a = {}, .b = {}, .x = x_.operand, .info = info_};
  }

  /// Starts loading the first round.
  SHOAL_DEVICE void load(const BlockGroup& group) const {
    load_round(group, 0, first_column(group));
  }

  /// Takes all of the block's columns through `sweeps`, and writes X and `info`. Each team
  /// gives the verdict on its own matrix.
  template <class Sweeps>
  SHOAL_DEVICE void solve(const BlockGroup& group, const Matrices<Method>& factors,
                          const Tile<int>& origins, const Verdict& verdict,
                          const Sweeps& sweeps) const {
    if (Team::number() < smaller(matrices_, group.size)) {
      if (Team::rank() == 0) verdicts_.data()[Team::number()] = verdict;
      for_own_indices<Team, Method::order>(Method::padded(order()), [&](int i) {
        diagonal_of(Team::number())[i] = Divisor<T>(i < order() ? factors.own()(i, i) : T(1));
      });
    }
    for (int first_member = 0; first_member < group.size; first_member += round_.members) {
      if constexpr (Steps::screens)
        for_own_places(round_.members, [&](int member) { b_not_finite_.data()[member] = 0; });
      bool any_flagged = false;
      Index column = first_column(group);
      do {
        if (first_member > 0 || column > first_column(group)) {
          __syncthreads();
          load_round(group, first_member, column);
        }
        finish_loads();
        const Box box = box_at(group, first_member, column);
        any_flagged |= __syncthreads_or(solve_round(box, factors, origins, sweeps)) != 0;
        x_.store_out_of_line(corner(x_.operand, group, first_member, column), box);
        column += column_step(group);
      } while (column < x_.operand.cols);

      // Afterwards, because B's last column can still flag a system.
      if (any_flagged) fill_flagged_with_nan(group, first_member);
      if constexpr (Steps::screens) {
        for_own_places(smaller(round_.members, group.size - first_member), [&](int member) {
          int* const info = group.start_of(info_, first_member + member);
          if (group.parts > 1) return merge_verdict(info, info_of(member));
          *info = info_of(member);
        });
      }
    }
  }

 private:
  static Box round_for(const SolveOperands<T>& given, const SharedMemory& memory) {
    const auto covering = [](Index count, int limit) {
      return 1 << bits_for(smaller<Index>(count, limit));
    };
    const int columns = covering(given.x.cols, memory.is_scarce() ? 2 : Method::threads);
    const int most_members = given.shares_matrix && !memory.is_scarce()
                                 ? larger(Method::members, Method::threads / columns)
                                 : Method::members;
    // A small batch is spread over more blocks, until each thread has only one column.
    const Index spread =
        larger<Index>(Method::threads / columns, given.batch.count() / blocks_at_once);
    const int members = Method::is_blocked
                            ? Method::members
                            : covering(smaller(given.batch.extents[0], spread), most_members);
    return {members, static_cast<int>(given.x.rows), Method::columns_at_once(columns, members)};
  }

  Tile<T> columns_tile(SharedMemory& memory) const {
    // Neighbouring threads take neighbouring members then, which an odd pitch keeps in different
    // banks.
    if (round_.cols == 1) return memory.tile_with_pitches<T>(round_.members, Method::order + 1, 1);
    return memory.tile<T>(round_.members, Method::padded(round_.rows),
                          Method::pitch_of_columns(round_.cols));
  }

  SHOAL_DEVICE int order() const { return round_.rows; }
  SHOAL_DEVICE int matrix_of(int member) const { return shares_matrix_ ? 0 : member; }
  SHOAL_DEVICE Index first_column(const BlockGroup& group) const {
    return Index{group.part} * round_.cols;
  }
  SHOAL_DEVICE Index column_step(const BlockGroup& group) const {
    return Index{group.parts} * round_.cols;
  }
  SHOAL_DEVICE Diagonal<T> diagonal_of(int matrix) const {
    return {diagonals_.data() + matrix, matrices_};
  }

  template <class Visit>
  static SHOAL_DEVICE void for_own_places(int count, const Visit& visit) {
#pragma unroll 1
    for (int place = static_cast<int>(threadIdx.x); place < count; place += Method::threads)
      visit(place);
  }

  SHOAL_DEVICE int info_of(int member) const {
    if (Steps::screens && b_not_finite_.data()[member] != 0) return info_not_finite;
    return verdicts_.data()[matrix_of(member)].info;
  }

  template <class Element>
  static SHOAL_DEVICE Element* corner(const MatrixBatch<Element>& operand, const BlockGroup& group,
                                      int member, Index column) {
    return group.start_of(operand, member) + column * operand.col_stride;
  }

  SHOAL_DEVICE Box box_at(const BlockGroup& group, int first_member, Index column) const {
    return {smaller(round_.members, group.size - first_member), order(),
            static_cast<int>(smaller<Index>(round_.cols, x_.operand.cols - column))};
  }

  SHOAL_DEVICE void load_round(const BlockGroup& group, int first_member, Index column) const {
    b_.load_out_of_line(corner(b_.operand, group, first_member, column),
                        box_at(group, first_member, column));
  }

  /// Returns whether this thread met a flagged system.
  template <class Sweeps>
  SHOAL_DEVICE bool solve_round(const Box& box, const Matrices<Method>& factors,
                                const Tile<int>& origins, const Sweeps& sweeps) const {
    bool flagged = false;
#pragma unroll 1
    for (int first = 0; first < box.members << column_bits_; first += Method::threads) {
      const int item = first + rotated_rank<Method::threads>();
      const int member = Method::is_blocked ? Team::number() : item >> column_bits_;
      const int column = Method::is_blocked ? Team::rank() : item - (member << column_bits_);
      const bool exists = member < box.members && column < box.cols;
      const int matrix = matrix_of(member);
      int exponent = 0;
      if (exists) flagged |= !prepare_column(member, column, origins.vector(matrix), exponent);
      sweeps(factors.of(matrix), [&]<Direction Way, bool Adjoint>(
                                     Toward<Way>, const SharedMatrix<T, Adjoint>& triangle,
                                     bool unit_diagonal) {
        const TriangularFactor<T, Way, Adjoint> factor{triangle, diagonal_of(matrix),
                                                       unit_diagonal};
        Method::solve_columns(factor, order(), work_.matrix(member), column, exists, round_.cols);
      });
      if (exists) finish_column(member, column, origins.vector(matrix), exponent);
    }
    return flagged;
  }

  /// Takes a column of B to where it is solved. Returns whether its system is sound so far, and
  /// sets the power of two that its solution will lack.
  SHOAL_DEVICE bool prepare_column(int member, int column, const int* origins,
                                   int& exponent) const {
    const SharedMatrix<T> given = b_.tile.matrix(member).from(0, column);
    const SharedMatrix<T> work = work_.matrix(member).from(0, column);
    SizeKey<Real> largest{0};
    // All of a run's loads come before its stores, which would hold them back.
    constexpr int run = smaller(Method::order, substitution_step<T>);
    const int first_run = Steps::screens || Steps::permutes ? 0 : order() / run * run;
#pragma unroll 1
    for (int first = first_run; first < Method::padded(order()); first += run) {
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

    if (Steps::screens && !largest.is_finite()) {
      atomicOr(b_not_finite_.data() + member, 1);
      return false;
    }
    const Verdict verdict = verdicts_.data()[matrix_of(member)];
    if constexpr (Steps::screens) {
      const int removed = exponent_for_column(largest, verdict);
      scale_column(work, -removed);
      exponent = removed - verdict.exponent;
    }
    return verdict.info == 0;
  }

  SHOAL_DEVICE void finish_column(int member, int column, const int* origins, int exponent) const {
    const SharedMatrix<T> work = work_.matrix(member).from(0, column);
    if constexpr (Steps::screens) scale_column(work, exponent);
    if (Steps::permutes && permutes_last_) {
      for (int i = 0; i < order(); ++i) x_.tile.matrix(member).set(origins[i], column, work(i, 0));
    }
  }

  SHOAL_DEVICE void scale_column(const SharedMatrix<T>& column, int exponent) const {
    if (exponent == 0) return;
#pragma unroll 1
    for (int i = 0; i < order(); ++i) column.set(i, 0, column(i, 0) * power_of_two<Real>(exponent));
  }

  SHOAL_DEVICE void fill_flagged_with_nan(const BlockGroup& group, int first_member) const {
    __syncthreads();
#pragma unroll 1
    for (int member = 0; member < smaller(round_.members, group.size - first_member); ++member) {
      if (info_of(member) == 0) continue;
      for (Index first = first_column(group); first < x_.operand.cols;
           first += column_step(group)) {
        T* const x = corner(x_.operand, group, first_member + member, first);
        for_own_places(order() << column_bits_, [&](int place) {
          const int i = place >> column_bits_;
          const int j = place - (i << column_bits_);
          if (first + j < x_.operand.cols)
            x[i * x_.operand.row_stride + j * x_.operand.col_stride] = not_a_number<T>();
        });
      }
    }
    __syncthreads();
  }

  bool shares_matrix_;
  bool permutes_last_;
  int matrices_;
  Box round_;
  int column_bits_;
  Tile<T> work_;
  Transfer<const T> b_;
  Transfer<T> x_;
  MatrixBatch<int> info_;
  Tile<Divisor<T>> diagonals_;
  Tile<Verdict> verdicts_;
  Tile<int> b_not_finite_;
};

}  // namespace shoal::detail::cuda
