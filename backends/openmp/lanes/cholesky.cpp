#include <shoal/backends/openmp/lanes/cholesky.hpp>

namespace shoal::detail::openmp {
namespace {

/// The time that a row of a panel takes, counted in the terms to its left. One on the diagonal
/// waits for a square root and a division.
constexpr Index time_of_row(Index terms) { return terms + 4; }
constexpr Index time_on_diagonal = 24;

Index time_of_order(Index n) {
  Index time = n * time_on_diagonal;
  in_pieces<block_order>(n, [&](Index first, int) { time += (n - first) * time_of_row(first); });
  return time;
}

/// A few neighbouring columns, factored after all those to their left. Each entry is read and
/// written once, and stays in a register between.
template <class Value, int Cols>
class Panel {
 public:
  /// Its block on the diagonal starts at (first, first).
  SHOAL_INLINE Panel(const Matrix<Value>& a, Index first, PacedLookahead& lookahead)
      : a_(a), first_(first), lookahead_(lookahead) {}

  SHOAL_INLINE void factor() {
    constexpr int rows_at_once = tile_rows<Value> * tile_cols<Value> / block_order;
    factor_diagonal_block();
    in_pieces<rows_at_once>(
        a_.rows, [this](Index top, auto rows) { this->template factor_rows<rows>(top); },
        first_ + Cols);
  }

 private:
  SHOAL_INLINE void factor_diagonal_block() {
    Value block[Cols][Cols];
    read_and_update<Part::lower>(first_, block);
    SHOAL_UNROLL
    for (int j = 0; j < Cols; ++j) {
      lookahead_.advance(time_on_diagonal);
      const lane::CholeskyPivot pivot(real_part(block[j][j]));
      inverse_roots_[j] = pivot.inverse_root;
      a_(first_ + j, first_ + j) = Value(pivot.root);
      SHOAL_UNROLL
      for (int i = j + 1; i < Cols; ++i) {
        a_(first_ + i, first_ + j) = block[i][j] = block[i][j] * pivot.inverse_root;
        SHOAL_UNROLL
        for (int k = j + 1; k <= i; ++k) {
          subtract_product(block[i][k], block[i][j], conjugate(block[k][j]));
        }
      }
    }
  }

  /// For rows below that block.
  template <int Rows>
  SHOAL_INLINE void factor_rows(Index top) const {
    Value tile[Rows][Cols];
    read_and_update<Part::all>(top, tile);
    SHOAL_UNROLL
    for (int j = 0; j < Cols; ++j) {
      SHOAL_UNROLL
      for (int i = 0; i < Rows; ++i) {
        SHOAL_UNROLL
        for (int p = 0; p < j; ++p) {
          subtract_product(tile[i][j], tile[i][p], conjugate(a_(first_ + j, first_ + p)));
        }
        a_(top + i, first_ + j) = tile[i][j] = tile[i][j] * inverse_roots_[j];
      }
    }
  }

  /// Fills `tile` with the panel's rows from `top` on, less the terms of the columns to its left.
  template <Part Wanted, int Rows>
  SHOAL_INLINE void read_and_update(Index top, Value (&tile)[Rows][Cols]) const {
    lookahead_.advance(Rows * time_of_row(first_));
    SHOAL_UNROLL
    for (int j = 0; j < Cols; ++j) {
      SHOAL_UNROLL
      for (int i = start_of_column(Wanted, j); i < Rows; ++i) tile[i][j] = a_(top + i, first_ + j);
    }
    for (Index p = 0; p < first_; ++p) {
      Value own[Rows];
      SHOAL_UNROLL
      for (int i = 0; i < Rows; ++i) own[i] = loaded_once(a_(top + i, p));
      SHOAL_UNROLL
      for (int j = 0; j < Cols; ++j) {
        const Value across = Wanted == Part::lower ? own[j] : loaded_once(a_(first_ + j, p));
        SHOAL_UNROLL
        for (int i = start_of_column(Wanted, j); i < Rows; ++i) {
          subtract_product(tile[i][j], own[i], conjugate(across));
        }
      }
    }
  }

  Matrix<Value> a_;
  Index first_;
  PacedLookahead& lookahead_;
  RealOf<Value> inverse_roots_[Cols];
};

}  // namespace

template <class Value>
SHOAL_FLATTEN void cholesky_in_panels(const Matrix<Value>& a, const PacedLookahead& lookahead) {
  const Matrix<Value> by_rows{a.data, a.rows, a.cols, a.row_stride, 1};
  PacedLookahead paced = lookahead.spread_over(time_of_order(a.rows));
  in_pieces<block_order>(by_rows.cols, [&]<int Cols>(Index first, Constant<Cols>) {
    Panel<Value, Cols>(by_rows, first, paced).factor();
  });
}

SHOAL_INSTANTIATE_IN_LANES(cholesky_in_panels)

}  // namespace shoal::detail::openmp
