#include <shoal/backends/cuda/gemm.cuh>
#include <shoal/backends/cuda/gemv.hpp>

namespace shoal::detail::cuda {
namespace {

/// For a C of one column.
template <class T>
std::optional<Kernel> run_vectors(const Queue& queue, const GemmProblem<T>& problem) {
  if (problem.a.member_stride() == 0 && problem.b.member_stride() != 0) {
    return launch_gemm<ProductShape::tall>(queue, with_members_as_rows(problem));
  }
  if (const std::optional<Kernel> kernel = try_gemv(queue, problem)) return kernel;
  // Transposed as above, since the order of two complex factors shows in the last bit.
  return launch_gemm<ProductShape::tall>(queue, problem.transposed());
}

/// The shapes that suit only some batches, and need more shared memory. They sum as the plain ones
/// do, so the batch count may sway the choice.
template <class T>
std::optional<Kernel> try_larger_tiles(const Queue& queue, const GemmProblem<T>& problem,
                                       Index side) {
  if (is_interleaved(problem.a) || is_interleaved(problem.b) || is_interleaved(problem.c)) {
    if (side <= 16) return launch_gemm<ProductShape::interleaved_up_to_16>(queue, problem);
    return launch_gemm<ProductShape::interleaved>(queue, problem);
  }
  // Small tiles spread a short batch over more of the device.
  const Index tiles = problem.batch.count() * divide_rounding_up(problem.c.rows, 64) *
                      divide_rounding_up(problem.c.cols, 64);
  if (side <= 32 || tiles < blocks_at_once) return std::nullopt;
  if (problem.c.rows <= 64) return launch_gemm<ProductShape::up_to_64>(queue, problem);
  return launch_gemm<ProductShape::large>(queue, problem);
}

}  // namespace

template <FullScalar T>
std::optional<Kernel> try_run(const Queue& queue, const GemmProblem<T>& problem) {
  if (problem.a.cols == 0) return std::nullopt;
  if (problem.c.cols == 1) return run_vectors(queue, problem);
  if (problem.c.rows == 1) return run_vectors(queue, problem.transposed());

  const GemmProblem<T> by_rows = problem.row_major();
  const Index side = larger(by_rows.c.rows, by_rows.c.cols);
  if (side <= 4) return launch_gemm<ProductShape::up_to_4>(queue, by_rows);
  if (side <= 8) return launch_gemm<ProductShape::up_to_8>(queue, by_rows);
  if (side > 32 && by_rows.c.shorter_side() <= 16) {
    return launch_gemm<ProductShape::tall>(queue,
                                           by_rows.c.rows == side ? by_rows : by_rows.transposed());
  }
  if (const std::optional<Kernel> kernel = try_larger_tiles(queue, by_rows, side)) return kernel;
  if (side <= 16) return launch_gemm<ProductShape::up_to_16>(queue, by_rows);
  return launch_gemm<ProductShape::up_to_32>(queue, by_rows);
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, GemmProblem)

}  // namespace shoal::detail::cuda
