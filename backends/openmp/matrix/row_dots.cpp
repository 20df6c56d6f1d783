// A vector times a matrix whose columns are contiguous. Squares of that matrix are transposed in
// registers, so that each entry of the result takes its terms in order.

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/cpu_model.hpp>
#include <shoal/backends/openmp/matrix/coefficients.hpp>
#include <shoal/backends/openmp/matrix/lookahead.hpp>
#include <shoal/backends/openmp/matrix/product.hpp>
#include <shoal/backends/openmp/matrix/streaming_policy.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T, int Bytes>
class RowDots {
  using Run = Entries<T, Bytes>;
  using Vector = typename Run::Vector;
  static constexpr int side = Run::count;

 public:
  RowDots(const GemmProblem<T>& problem, Scratch& /*scratch*/)
      : problem_(problem), streams_(can_stream(problem)) {}
  ~RowDots() { finish_streaming(); }

  void operator()(const Group& group) const {
    const Index depth = problem_.b.rows;
    const Index cols = problem_.b.cols;
    // The loops' own work would outlast the reading of so small a matrix.
    if constexpr (side <= 4) {
      if (depth == 3 && cols == 3) return multiply(group, Constant<3>(), Constant<3>());
    }
    constexpr Constant<std::max(side, 4)> small;
    if (depth == small && cols == small) return multiply(group, small, small);
    if (depth % side == 0 && cols % side == 0 && problem_.a.col_stride == 1) {
      return multiply</*Whole=*/true>(group, depth, cols);
    }
    multiply(group, depth, cols);
  }

 private:
  /// Squares that are all `Whole`, with a contiguous vector, need no masks and no branches.
  template <bool Whole = false, class Extent>
  SHOAL_FLATTEN void multiply(const Group& group, Extent depth, Extent cols) const {
    Matrix<const T> a = problem_.a.at(group.first);
    if constexpr (Whole) a.col_stride = 1;  // As a constant, it frees many registers.
    Matrix<const T> b = problem_.b.at(group.first);
    Matrix<T> c = problem_.c.at(group.first);
    const Index a_step = problem_.a.member_stride();
    const Index b_step = problem_.b.member_stride();
    const Index c_step = problem_.c.member_stride();
    const typename Run::Signs signs(a.conjugated, b.conjugated);
    const Coefficients<T> coefficients(problem_, streams_);
    const Index squares = divide_rounding_up(cols, side) * divide_rounding_up(depth, side);
    Lookahead ahead(problem_.b, group, group.size * squares);
    const bool skips_second_cache = prefetches_best_to_first_cache();
    Lookahead close_ahead(problem_.b, group, group.size * squares,
                          skips_second_cache ? prefetch_bytes : close_prefetch_bytes);
    // Squares jump about, so a CPU that is best at reading in order needs it for ragged ones too.
    const bool prefetches_close =
        Whole || skips_second_cache || (Bytes == cache_line_bytes && prefetches_best_unaided());

    for (int members = group.size; members > 0; --members) {
      for (Index j = 0; j < cols; j += side) {
        const Index results = Whole ? side : cols - j;
        Vector sums[1] = {0};
        for (Index p = 0; p < depth; p += side) {
          if (!skips_second_cache) ahead.step<side * Bytes>();
          if (prefetches_close) close_ahead.step<side * Bytes, Cache::first>();
          const Index terms = Whole ? side : depth - p;
          Vector square[side];
          const T* column = b.data + j * b.col_stride + p;
          SHOAL_UNROLL
          for (int k = 0; k < side; ++k) {
            square[k] = Run::load(column, Run::mask_of(terms));
            if (k + 1 < results) column += b.col_stride;
          }
          transpose_square(square);
          SHOAL_UNROLL
          for (int k = 0; k < side; ++k) {
            if (k < terms) Run(square[k], signs).add_multiple(sums[0], a(0, p + k));
          }
        }
        coefficients.template finish<1>(sums, c.from(0, j), Run::mask_of(results));
      }
      a.data += a_step;
      b.data += b_step;
      c.data += c_step;
    }
  }

  const GemmProblem<T>& problem_;
  bool streams_;
};

}  // namespace

template <class T>
Kernel run_row_dots(const Queue& queue, const GemmProblem<T>& problem, Index work_per_matrix) {
  with_narrowest_vector<T>(problem.c.cols, [&](auto bytes) {
    for_each_group<WithEpilogue<RowDots<T, bytes>, T>>(
        queue, problem, {matrices_per_group(problem), work_per_matrix});
  });
  return {Backend::openmp, "transposed squares"};
}

SHOAL_INSTANTIATE(run_row_dots)

}  // namespace shoal::detail::openmp
