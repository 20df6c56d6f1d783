#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/product.hpp>
#include <shoal/backends/openmp/matrix/product.hpp>
#include <shoal/backends/openmp/side_by_side_products.hpp>
#include <shoal/backends/openmp/side_by_side_vectors.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct GemmWorker {
  const GemmProblem<T>& problem;
  Scratch& scratch;
  bool reads_c = problem.beta != T(0);
  Matrix<Lanes<T>> a_lanes = scratch.by_rows<T>(problem.a.rows, problem.a.cols);
  Matrix<Lanes<T>> b_lanes = scratch.by_rows<T>(problem.b.rows, problem.b.cols);
  Matrix<Lanes<T>> sums = scratch.by_rows<T>(problem.c.rows, problem.c.cols);
  Matrix<Lanes<T>> old_lanes = scratch.by_rows<T>(reads_c ? sums.rows : 0, sums.cols);
  FactorLoader<T> a{problem.a, a_lanes, scratch};
  FactorLoader<T> b{problem.b, b_lanes, scratch};
  Loader<T> old_c{problem.c.with(problem.c.top_rows(old_lanes.rows)).read_only(), old_lanes,
                  scratch};
  Storer<T> c{problem.c, sums, scratch};

  void operator()(const Group& group) {
    a.load_if_new(group);
    b.load_if_new(group);
    multiply(a_lanes, b_lanes, sums);
    if (reads_c) old_c.load(group);
    apply_coefficients(problem.alpha, sums, problem.beta, old_lanes);
    c.store(group);
  }
};

/// All the kernels do the same arithmetic, so the strides may choose among them.
template <class T>
Kernel run_by_rows(const Queue& queue, GemmProblem<T> problem) {
  const Index work = work_on(problem.c, problem.a.cols) + work_on(problem.b, 0);
  if (suits_row_dots(problem)) return run_row_dots(queue, problem, work);
  if (suits_tiles(problem)) return run_tiles(queue, problem, work);
  Index done = multiply_vectors_side_by_side(queue, problem, work);
  if (done == 0) done = multiply_side_by_side(queue, problem, work);
  if (!skip_first(done, problem.batch, problem.a, problem.b, problem.c, problem.epilogue.bias))
    return lane_kernel<T>(queue);
  for_each_group<WithEpilogue<GemmWorker<T>, T>>(queue, problem, {lane_count<T>, work});
  return lane_kernel<T>(queue);
}

}  // namespace

template <FullScalar T>
std::optional<Kernel> try_run(const Queue& queue, const GemmProblem<T>& problem) {
  if (problem.largest_extent() > max_product_extent) return std::nullopt;
  return run_by_rows(queue, problem.c.cols == 1 ? problem.transposed() : problem.row_major());
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, GemmProblem)

}  // namespace shoal::detail::openmp
