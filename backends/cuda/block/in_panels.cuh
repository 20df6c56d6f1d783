// Factorisations and solves for a matrix that takes a whole block, and stays in shared memory.
#pragma once

#include <shoal/backends/cuda/block/tile.cuh>
#include <shoal/backends/cuda/block/update.cuh>
#include <shoal/backends/cuda/block/whole_block.cuh>
#include <shoal/backends/cuda/thread/substitution.cuh>
#include <shoal/backends/cuda/warp/cholesky.cuh>
#include <shoal/backends/cuda/warp/elimination.cuh>

namespace shoal::detail::cuda {

/// Has the functions of InRegisters. One warp factors each panel of columns in its registers, and
/// then all of them update the rest.
template <class T, int SizeClass>
struct InPanels {
  static constexpr SolverTuning tuning = solver_tuning(SizeClass, sizeof(T));
  static constexpr const char* name = "panels in shared memory";
  static constexpr int order = tuning.order;
  static constexpr int threads = tuning.threads;
  static constexpr int resident_blocks = tuning.resident_blocks;
  static constexpr int members = 1;
  /// What keeps the operands of a product in different banks.
  static constexpr int row_padding =
      sizeof(T) == 8 && !is_complex<T> ? 4 : larger(2, packet_size<T>);
  static constexpr int pitch = order + row_padding;

  using Scalar = T;
  using Team = WholeBlock<threads>;

  static SHOAL_INLINE constexpr int padded(int extent) { return round_up(extent, width); }

  static int columns_at_once(int wanted, int /*systems*/) {
    if (wanted <= few_columns) return wanted;
    return wanted <= width || sizeof(T) == 16 ? width : 2 * width;
  }
  static int pitch_of_columns(int columns) {
    return columns <= few_columns ? columns : columns + row_padding;
  }

  /// Above the diagonal, it leaves zeros in each panel's top and touches nothing else.
  static SHOAL_DEVICE int cholesky(const SharedMatrix<T>& a, int n) {
    int failure = 0;
    for (int first = 0; first < n; first += width) {
      const int next = first + width;
      if (holds_panel()) {
        const SharedMatrix<T> columns = a.from(first, first);
        Rows panel(columns, n - first);
        note_first(failure, first, factor_cholesky(panel, n - first, columns));
        panel.store(columns);
      }
      if (next >= n) break;
      Team::sync();
      const SharedMatrix<T> below = a.from(next, first);
      const int rest = padded(n) - next;
      update<threads, Update::subtract_from_lower>(a.from(next, next), rest, rest, below,
                                                   below.adjoint());
      Team::sync();
    }
    return Team::largest(failure);
  }

  template <class Origins>
  static SHOAL_DEVICE int lu(const SharedMatrix<T>& a, int m, int n, NotWanted, Origins origins) {
    __shared__ int pivots[order];
    return lu(a, m, n, pivots, origins);
  }

  template <class Origins>
  static SHOAL_DEVICE int lu(const SharedMatrix<T>& a, int m, int n, int* pivots, Origins origins) {
    const int steps = smaller(m, n);
    int first_zero = 0;
    for (int first = 0; first < steps; first += width) {
      const int next = first + width;
      if (holds_panel()) {
        const SharedMatrix<T> columns = a.from(first, first);
        Rows panel(columns, m - first);
        note_first(
            first_zero, first,
            eliminate<Elimination::gauss>(panel, 0, steps - first, columns, [&](int k, int row) {
              if (Warp::rank() == 0) pivots[first + k] = first + row;
            }));
        panel.store(columns);
      }
      Team::sync();
      for_other_columns(first, n, [&](int j) {
        exchange_rows(a.from(0, j), pivots, first, smaller(next, steps));
        const TriangularFactor<T, Direction::forward> l{a.from(first, first), {}, true};
        if (j >= next) substitute<substitution_step<T>>(l, width, a.from(first, j));
      });
      if (next >= steps) break;
      Team::sync();
      update<threads, Update::subtract>(a.from(next, next), padded(m) - next, padded(n) - next,
                                        a.from(next, first), a.from(first, next));
      Team::sync();
    }
    if constexpr (is_wanted<Origins>) record_origins(pivots, m, steps, origins);
    return Team::largest(first_zero);
  }

  static SHOAL_DEVICE int invert(const SharedMatrix<T>& a, int n, int exponent, int* origins) {
    __shared__ int pivots[order];
    __shared__ T diagonal[order];
    int first_zero = 0;
    for (int first = 0; first < n; first += width) {
      if (holds_panel()) {
        const SharedMatrix<T> columns = a.from(0, first);
        Rows panel(columns, n);
        note_first(first_zero, first,
                   eliminate<Elimination::gauss_jordan>(panel, first, n - first, columns,
                                                        [&](int k, int row) {
                                                          if (Warp::rank() == 0)
                                                            pivots[first + k] = row;
                                                        }));
        const int i = first + Warp::rank();
        if (Warp::rank() < width) diagonal[i] = a(i, i);
        panel.store(columns);
      }
      Team::sync();
      for_other_columns(first, n, [&](int j) {
        exchange_rows(a.from(0, j), pivots, first, smaller(first + width, n));
      });
      Team::sync();
      apply_row_operations(a, padded(n), first);
    }
    record_origins(pivots, n, n, origins);
    Team::sync();
    finish_inverse(a, n, exponent, diagonal, origins);
    return Team::largest(first_zero);
  }

  template <class Factor>
  static SHOAL_DEVICE void solve(const Factor& factor, int n, const SharedMatrix<T>& x, int column,
                                 bool has_column, int columns) {
    for (int rest = padded(n) - width;; rest -= width) {
      const int first = factor.is_forward ? padded(n) - width - rest : rest;
      if (has_column)
        substitute<substitution_step<T>>(factor.from(first), width, x.from(first, column));
      if (rest == 0) return;
      Team::sync();
      const int first_of_rest = factor.is_forward ? first + width : 0;
      const auto beside = factor.matrix.from(first_of_rest, first);
      if (columns <= few_columns) {
        subtract_by_rows(x.from(first_of_rest, 0), rest, columns, beside, x.from(first, 0));
      } else {
        update<threads, Update::subtract>(x.from(first_of_rest, 0), rest, columns, beside,
                                          x.from(first, 0));
      }
      Team::sync();
    }
  }

 private:
  static constexpr int width = panel_width;
  /// So few right-hand sides would leave most of a product's tile empty.
  static constexpr int few_columns = 4;

  using Rows = Panel<T, Warp, order, width>;

  static SHOAL_DEVICE bool holds_panel() { return rotated_rank<threads>() < warp_size; }

  static SHOAL_DEVICE void note_first(int& noted, int first, int step) {
    if (noted == 0 && step != 0) noted = first + step;
  }

  /// Shares out the columns that lie outside the panel at `first`.
  template <class Visit>
  static SHOAL_DEVICE void for_other_columns(int first, int n, const Visit& visit) {
    for (int place = rotated_rank<threads>(); place < padded(n) - width; place += threads) {
      visit(place < first ? place : place + width);
    }
  }

  static SHOAL_DEVICE void exchange_rows(const SharedMatrix<T>& column, const int* pivots,
                                         int begin, int end) {
#pragma unroll 4
    for (int k = begin; k < end; ++k) {
      const int other = pivots[k];
      const T moved_down = column(k, 0);
      column.set(k, 0, column(other, 0));
      column.set(other, 0, moved_down);
    }
  }

  static SHOAL_DEVICE void record_origins(const int* pivots, int m, int steps, int* origins) {
    for (int i = Team::rank(); i < m; i += threads) origins[i] = origin_of(i, pivots, steps);
  }

  /// Applies to the other columns the row operations that the panel at `first` holds.
  static SHOAL_DEVICE void apply_row_operations(const SharedMatrix<T>& a, int n, int first) {
    const int next = first + width;
    // The pivots' rows come last, since every other row needs them as they were.
#pragma unroll 1
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      const int i = quadrant / 2 * next;
      const int j = quadrant % 2 * next;
      update<threads, Update::add>(a.from(i, j), i == 0 ? first : n - next,
                                   j == 0 ? first : n - next, a.from(i, first), a.from(first, j));
    }
    Team::sync();
#pragma unroll 1
    for (int j = 0; j <= next; j += next) {
      update<threads, Update::replace>(a.from(first, j), width, j == 0 ? first : n - next,
                                       a.from(first, first), a.from(first, j));
    }
    Team::sync();
  }

  /// A warp takes each row through its registers, to put the columns in their places.
  static SHOAL_DEVICE void finish_inverse(const SharedMatrix<T>& a, int n, int exponent,
                                          const T* diagonal, const int* origins) {
    constexpr int per_lane = order / warp_size;
    for (int i = Warp::number(); i < n; i += threads / warp_size) {
      const RowOfInverse<T> finish(diagonal[i], exponent);
      T entries[per_lane];
      SHOAL_UNROLL
      for (int r = 0; r < per_lane; ++r) entries[r] = a(i, r * warp_size + Warp::rank());
      Warp::sync();
      SHOAL_UNROLL
      for (int r = 0; r < per_lane; ++r) {
        const int k = r * warp_size + Warp::rank();
        if (k < n) a.set(i, origins[k], finish(entries[r]));
      }
    }
  }

  /// C −= A·B for a few columns, with a thread for each row.
  template <class A>
  static SHOAL_DEVICE void subtract_by_rows(const SharedMatrix<T>& c, int rows, int cols,
                                            const A& a, const SharedMatrix<T>& b) {
    for (int i = Team::rank(); i < rows; i += threads) {
      T row[width];
      a.read_row(i, row);
#pragma unroll 1
      for (int j = 0; j < cols; ++j) {
        T entry = c(i, j);
        SHOAL_UNROLL
        for (int k = 0; k < width; ++k) subtract_product(entry, row[k], b(k, j));
        c.set(i, j, entry);
      }
    }
  }
};

}  // namespace shoal::detail::cuda
