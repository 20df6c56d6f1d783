// A vector times a matrix whose columns are contiguous. Each lane sums one column, in order.

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/matrix/lookahead.hpp>
#include <shoal/backends/openmp/matrix/product.hpp>
#include <shoal/backends/openmp/simd/masked.hpp>
#include <shoal/backends/openmp/simd/shuffle.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct RowDotsWorker {
  using Real = RealOf<T>;
  static constexpr int width = lane_count<T>;
  static constexpr int parts = is_complex<T> ? 2 : 1;
  /// The entries of a column that one vector holds.
  static constexpr int depth = width / parts;

  const GemmProblem<T>& problem;
  Scratch& scratch;

  SHOAL_FLATTEN void operator()(const Group& group) const {
    Matrix<const T> a = problem.a.at(group.first);
    Matrix<const T> b = problem.b.at(group.first);
    Matrix<T> c = problem.c.at(group.first);
    const Index squares = divide_rounding_up(b.cols, width) * divide_rounding_up(b.rows, depth);
    Lookahead ahead(problem.b, group, group.size * squares);
    for (int member = 0; member < group.size; ++member) {
      for (Index j = 0; j < c.cols; j += width) {
        // The last columns overlap those before, which keeps every lane on a real column.
        const Index first = smaller(j, c.cols - width);
        finish(dots(a, b.from(0, first), ahead), c.from(0, first), static_cast<int>(j - first));
      }
      a.data += problem.a.member_stride();
      b.data += problem.b.member_stride();
      c.data += problem.c.member_stride();
    }
  }

  static Lanes<T> dots(const Matrix<const T>& a, const Matrix<const T>& b, Lookahead& ahead) {
    Lanes<T> sums(0);
    const auto add_terms = [&](Index p, auto terms) {
      ahead.step<width * vector_bytes / cache_line_bytes>();
      Simd<Real> square[width];
      SHOAL_UNROLL
      for (int lane = 0; lane < width; ++lane) {
        const auto* const memory = reinterpret_cast<const Real*>(b.data + lane * b.col_stride + p);
        square[lane] = load_masked(memory, first_lanes(parts * terms));
      }
      transpose_square(square);
      SHOAL_UNROLL
      for (int term = 0; term < depth; ++term) {
        if (term == terms) break;
        Lanes<T> entries(square[parts * term]);
        if constexpr (is_complex<T>) entries.im = square[parts * term + 1];
        add_product(sums, in_every_lane(a.value(0, p + term)),
                    b.conjugated ? conjugate(entries) : entries);
      }
    };
    Index p = 0;
    for (; p + depth <= b.rows; p += depth) add_terms(p, Constant<depth>());
    if (p < b.rows) add_terms(p, b.rows - p);
    return sums;
  }

  void finish(Lanes<T> sums, const Matrix<T>& c, int first_lane) const {
    if (problem.alpha != T(1)) sums = in_every_lane(problem.alpha) * sums;
    if (problem.beta != T(0)) {
      Lanes<T> old;
      for (int lane = 0; lane < width; ++lane) set_lane(old, lane, c(0, lane));
      add_product(sums, in_every_lane(problem.beta), old);
    }
    if (first_lane == 0 && c.col_stride == 1) {
      return store_consecutive<T>(reinterpret_cast<Real*>(c.data), sums);
    }
    for (int lane = first_lane; lane < width; ++lane) c(0, lane) = get_lane(sums, lane);
  }
};

}  // namespace

template <class T>
Kernel run_row_dots(const Queue& queue, const GemmProblem<T>& problem, Index work_per_matrix) {
  for_each_group<RowDotsWorker<T>>(queue, problem, {matrices_per_group(problem), work_per_matrix});
  return {Backend::openmp, "one row per SIMD lane"};
}

SHOAL_INSTANTIATE(run_row_dots)

}  // namespace shoal::detail::openmp
