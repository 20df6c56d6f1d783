// Factorisations and solves for a matrix that takes several warps, and stays in shared memory.
#pragma once

#include <shoal/backends/cuda/block/method.cuh>
#include <shoal/backends/cuda/block/row_moves.cuh>
#include <shoal/backends/cuda/block/update.cuh>
#include <shoal/backends/cuda/block/warps.cuh>
#include <shoal/backends/cuda/warp/cholesky.cuh>
#include <shoal/backends/cuda/warp/elimination.cuh>
#include <shoal/backends/cuda/warp/substitution.cuh>

namespace shoal::detail::cuda {

/// A method, as method.cuh describes. The team's first lanes factor each panel of columns in their
/// registers, and then all of it updates the rest.
template <class T, Family Kind, int SizeClass, int Blocks = 1>
struct InPanels : MethodShape<T, Kind, SizeClass, Blocks> {
  using Shape = MethodShape<T, Kind, SizeClass, Blocks>;
  /// The same arithmetic, for twice the matrices in a block.
  using Doubled = InPanels<T, Kind, SizeClass, 2 * Blocks>;
  using Shape::members;
  using Shape::order;
  using Team = Warps<Shape::threads / members, members>;
  using Vector = TeamVector<T, Team, order>;
  static_assert(Team::size >= order, "a thread takes one row or column");

  static constexpr const char* name = "panels in shared memory";
  static constexpr bool is_blocked = true;
  /// What keeps the operands of a product in different banks.
  static constexpr int row_padding =
      sizeof(T) == 8 && !is_complex<T> ? 4 : larger(2, packet_size<T>);
  static constexpr int pitch = order + row_padding;
  /// A bound on the `__shared__` variables of any one kernel.
  static constexpr int static_bytes = members * (order * int{sizeof(T)} + 640);

  static SHOAL_INLINE constexpr int padded(int extent) { return round_up(extent, width); }

  static int columns_at_once(int wanted, int /*systems*/) {
    return wanted <= width || sizeof(T) == 16 ? width : 2 * width;
  }
  static int pitch_of_columns(int columns) { return columns + row_padding; }

  /// Above the diagonal, it leaves zeros in each panel's top and touches nothing else.
  static SHOAL_DEVICE void cholesky(const SharedMatrix<T>& a, int n) {
    __shared__ Divisor<T> divisors[members][width];
    const Diagonal<T> diagonal{divisors[Team::number()], 1};
    for (int first = 0;; first += width) {
      const SharedMatrix<T> corner = a.from(first, first);
      // The other warps may still be updating.
      if (Team::rank() < warp_size) factor_corner(corner, n - first, diagonal);
      Team::sync();
      const int rest = padded(n) - first - width;
      if (rest == 0) return;

      const SharedMatrix<T> below = corner.from(width, 0);
      if (Team::rank() < rest) solve_row({corner, diagonal, false}, below.row(Team::rank()));
      Team::sync();
      update<Team, Update::subtract_from_lower>(below.from(0, width), {rest}, {rest}, below,
                                                below.adjoint());
    }
  }

  template <class Pivots, class Origins>
  static SHOAL_DEVICE void lu(const SharedMatrix<T>& a, int m, int n, Pivots pivots,
                              Origins origins) {
    const int steps = smaller(m, n);
    for (int first = 0;; first += width) {
      const SharedMatrix<T> corner = a.from(first, first);
      if (Team::rank() < PanelTeam::size) {
        Rows panel(corner, m - first);
        eliminate(panel, steps - first, corner, [&](int k, int row) {
          if constexpr (is_wanted<Pivots>) {
            if (Team::rank() == 0) pivots[first + k] = first + row;
          }
        });
        if constexpr (is_wanted<Origins>) follow_origins(panel, origins + first, first == 0);
        row_moves().record(panel, 0);
      }
      Team::sync();
      move_rows(a.from(first, 0), first, n, [&](int j, T(&top)[width]) {
        if (j > first) Lower{corner, {}, true}.solve_corner(top);
      });
      Team::sync();
      if (first + width >= steps) return;
      update<Team, Update::subtract>(corner.from(width, width), {padded(m) - first - width},
                                     {padded(n) - first - width}, corner.from(width, 0),
                                     corner.from(0, width));
      Team::sync();
    }
  }

  static SHOAL_DEVICE int invert(const SharedMatrix<T>& a, int n, int exponent, int* origins) {
    T* const pivots = own_vector();
    for (int first = 0; first < n; first += width) {
      const SharedMatrix<T> columns = a.from(0, first);
      const SharedMatrix<T> pivot_rows = a.from(first, 0);
      if (Team::rank() < PanelTeam::size) {
        const int steps = smaller(width, n - first);
        Rows panel(columns, n);
        eliminate_both_ways(panel, first, steps, columns);
        panel.shift_left(width - steps);
        if (Team::rank() < width) pivots[first + Team::rank()] = columns(first + Team::rank(), 0);
        follow_origins(panel, origins, first == 0);
        row_moves().record(panel, first);
        panel.store(columns);
      }
      Team::sync();
      move_rows(pivot_rows, first, n, [](int, T(&)[width]) {});
      Team::sync();
      // The pivots' rows come last, since every other row needs them as they were.
      const Span others{padded(n) - width, first};
      update<Team, Update::add>(a, others, others, columns, pivot_rows);
      Team::sync();
      update<Team, Update::replace>(pivot_rows, {width}, others, a.from(first, first), pivot_rows);
      Team::sync();
    }
    finish_inverse(a, n, exponent, pivots, origins);
    return first_where<Team, order>(n, [&](int i) { return pivots[i] == T(0); });
  }

  /// The warp that holds a panel's entries solves for them, and shows them to the others.
  template <Direction Way, bool Adjoint>
  static SHOAL_DEVICE void solve_vector(const SharedMatrix<T, Adjoint>& triangle, int n,
                                        bool unit_diagonal, Vector& x) {
    constexpr bool is_forward = Way == Direction::forward;
    T* const known = own_vector();
    const int i = Team::rank();
#pragma unroll 1
    for (int done = 0; done < padded(n); done += width) {
      const int first = is_forward ? done : padded(n) - width - done;
      const bool is_unsolved = i < padded(n) && (is_forward ? i >= first : i < first + width);
      const bool holds_panel = i / warp_size == first / warp_size;
      T row[width] = {};
      if (is_unsolved) triangle.from(0, first).read_row(i, row);
      const auto subtract_panel = [&](const auto& entry_of_solution) {
        SHOAL_UNROLL
        for (int step = 0; step < width; ++step) {
          const int k = is_forward ? step : width - 1 - step;
          const T entry = entry_of_solution(first + k);
          if (is_unsolved && (is_forward ? i > first + k : i < first + k))
            subtract_product(x.entries[0], row[k], entry);
        }
      };
      const auto own_entry = [&] { return x.template solved<Adjoint>(0, unit_diagonal); };

      if (holds_panel) {
        subtract_panel([&](int j) { return Warp::broadcast(own_entry(), j); });
        if (first <= i && i < first + width) known[i] = x.entries[0] = own_entry();
      }
      Team::sync();
      if (!holds_panel && is_unsolved) subtract_panel([&](int j) { return read_entry(known + j); });
    }
  }

  template <class Factor>
  static SHOAL_DEVICE void solve_columns(const Factor& factor, int n, const SharedMatrix<T>& x,
                                         int column, bool has_column, int columns) {
    for (int rest = padded(n) - width;; rest -= width) {
      const int first = factor.is_forward ? padded(n) - width - rest : rest;
      if (has_column)
        substitute<substitution_step<T>>(factor.from(first), width, x.from(first, column));
      if (rest == 0) return;
      Team::sync();
      const int first_of_rest = factor.is_forward ? first + width : 0;
      update<Team, Update::subtract>(x.from(first_of_rest, 0), {rest}, {columns},
                                     factor.matrix.from(first_of_rest, first), x.from(first, 0));
      Team::sync();
    }
  }

 private:
  static constexpr int width = panel_width;

  // The search for a pivot takes different paths in different teams.
  static_assert(Shape::lanes == warp_size || Shape::lanes == Shape::threads);
  using PanelTeam = std::conditional_t<Shape::lanes == warp_size, Warp, Team>;
  using Rows = Panel<T, PanelTeam, round_up(order, Shape::lanes), width>;
  using Lower = TriangularFactor<T, Direction::forward>;

  static SHOAL_DEVICE T* own_vector() {
    __shared__ WidePacket<T> vectors[members][order / packet_size<T>];
    return vectors[Team::number()]->values;
  }

  static SHOAL_DEVICE RowMoves& row_moves() {
    __shared__ RowMoves moves[members];
    return moves[Team::number()];
  }

  /// A warp factors a panel's top.
  static SHOAL_DEVICE void factor_corner(const SharedMatrix<T>& corner, int steps,
                                         const Diagonal<T>& diagonal) {
    const int i = Warp::rank();
    Warp::sync();
    if (i >= width) return;
    Panel<T, FirstLanes<width>, width, width> panel(corner, width);
    factor_cholesky(panel, steps, corner);
    panel.store(corner);
    diagonal[i] = Divisor<T>(corner(i, i));
  }

  /// Replaces a row with its product with L⁻ᴴ.
  static SHOAL_DEVICE void solve_row(const Lower& l, T* row) {
    T entries[width];
    read_packets(entries, row);
    SHOAL_UNROLL
    for (T& entry : entries) entry = conjugate(entry);
    l.solve_corner(entries);
    SHOAL_UNROLL
    for (T& entry : entries) entry = conjugate(entry);
    write_packets(row, entries);
  }

  /// Makes a panel's exchanges in the other columns, whose new tops pass through `finish(j, top)`.
  template <class Finish>
  static SHOAL_DEVICE void move_rows(const SharedMatrix<T>& from_top, int first, int n,
                                     const Finish& finish) {
    const Span others{padded(n) - width, first};
    if (Team::rank() >= others.count) return;
    // From the right, so that the columns with more to do share a warp.
    const int j = others[others.count - 1 - Team::rank()];
    T top[width];
    row_moves().apply(from_top.from(0, j), top);
    finish(j, top);
    SHOAL_UNROLL
    for (int k = 0; k < width; ++k) from_top.set(k, j, top[k]);
  }

  /// Moves the origins of a panel's rows along with them.
  static SHOAL_DEVICE void follow_origins(const Rows& panel, int* origins, bool is_first_panel) {
    int carried[Rows::rows_per_lane];
    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      carried[r] = is_first_panel || panel.positions[r] == Rows::absent ? Rows::origin(r)
                                                                        : origins[Rows::origin(r)];
    }
    PanelTeam::sync();
    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      if (panel.positions[r] != Rows::absent) origins[panel.positions[r]] = carried[r];
    }
  }

  /// A warp takes each row through its registers, to put the columns in their places.
  static SHOAL_DEVICE void finish_inverse(const SharedMatrix<T>& a, int n, int exponent,
                                          const T* pivots, const int* origins) {
    constexpr int per_lane = order / warp_size;
    constexpr int warps = Team::size / warp_size;
    for (int i = Team::rank() / warp_size; i < n; i += warps) {
      const RowOfInverse<T> finish(pivots[i], exponent);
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
};

}  // namespace shoal::detail::cuda
