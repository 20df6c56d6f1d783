#include <bit>

#include <shoal/backends/openmp/lanes/lu.hpp>
#include <shoal/backends/openmp/lanes/product.hpp>

namespace shoal::detail::openmp {
namespace {

template <class Value>
struct Elimination {
  Matrix<Value> a;
  Pivots<Value> pivots;

  /// Halving the columns turns most of the work into products, and gathers the exchanges of rows.
  void factor(Index first, Index end) const {
    if (end - first <= block_order) return factor_panel(first, end);
    const Index middle = first + std::bit_floor<std::size_t>(end - first - 1);
    factor(first, middle);
    apply_steps({first, middle}, columns(middle, end));
    factor(middle, end);
    exchange_rows(columns(first, middle), pivots, {middle, end});
  }

  /// Brings columns further right up to date with some steps.
  void apply_steps(Steps steps, const Matrix<Value>& right) const {
    const Matrix<Value> l = columns(steps.first, steps.end);
    const Matrix<Value> u = right.block(steps.first, 0, steps.count(), right.cols);
    exchange_rows(right, pivots, steps);
    solve_lower(l.from(steps.first, 0).top_rows(steps.count()), Diagonal<Value>{}, u);
    subtract_products(l.from(steps.end, 0), u, right.from(steps.end, 0));
  }

  SHOAL_FLATTEN SHOAL_NOINLINE void factor_panel(Index first, Index end) const {
    const Matrix<Value> panel = columns(first, end);
    with_constant<block_order>(panel.cols, [&]<int Cols>(Constant<Cols>) {
      SHOAL_UNROLL
      for (int j = 0; j < Cols; ++j) {
        const Index k = first + j;
        pivots[k] = find_pivot(panel.column(j), k);
        exchange_rows(panel, pivots, {k, k + 1});
        eliminate_below<Cols>(panel, k, j);
      }
    });
  }

  [[nodiscard]] Matrix<Value> columns(Index first, Index end) const {
    return a.block(0, first, a.rows, end - first);
  }
};

}  // namespace

template <class Value>
void eliminate_recursively(const Matrix<Value>& a, const Pivots<Value>& pivots) {
  const Elimination<Value> elimination{a, pivots};
  const Index steps = a.shorter_side();
  elimination.factor(0, steps);
  if (a.cols > steps) elimination.apply_steps({0, steps}, a.from(0, steps));
}

SHOAL_INSTANTIATE_IN_LANES(eliminate_recursively)

}  // namespace shoal::detail::openmp
