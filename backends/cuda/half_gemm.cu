// Every shape sums on the tensor cores, 16 terms at a time, so the batch count may sway the choice.

#include <shoal/backends/cuda/gemm.cuh>

namespace shoal::detail::cuda {
namespace {

template <class T, class Result>
GemmProblem<T, Result> as_whole_product(const GemmProblem<T, Result>& problem) {
  const GemmProblem<T, Result> vectors = problem.c.rows == 1 ? problem.transposed() : problem;
  if (vectors.c.cols > 1) return problem.row_major();
  const bool shares_matrix = vectors.a.member_stride() == 0 && vectors.b.member_stride() != 0;
  if (shares_matrix) return with_members_as_rows(vectors);
  // Only rows that run along memory move in packets.
  return vectors.a.row_stride == 1 ? vectors.transposed() : vectors;
}

template <class T, class Result>
std::optional<Kernel> launch_best_shape(const Queue& queue, const GemmProblem<T, Result>& problem) {
  if (is_interleaved(problem.a) || is_interleaved(problem.b) || is_interleaved(problem.c)) {
    if (const auto kernel = launch_gemm<ProductShape::interleaved>(queue, problem)) return kernel;
  }
  const Index side = larger(problem.c.rows, problem.c.cols);
  if (side <= 16) return launch_gemm<ProductShape::up_to_16>(queue, problem);
  if (problem.c.cols <= 16) return launch_gemm<ProductShape::tall>(queue, problem);
  if (side <= 32) return launch_gemm<ProductShape::up_to_32>(queue, problem);
  // Small tiles spread a short batch over more of the device.
  const Index tiles = problem.batch.count() * divide_rounding_up(problem.c.rows, 128) *
                      divide_rounding_up(problem.c.cols, 128);
  if (problem.c.shorter_side() > 64 && tiles >= blocks_at_once) {
    if (const auto kernel = launch_gemm<ProductShape::large>(queue, problem)) return kernel;
  }
  return launch_gemm<ProductShape::up_to_64>(queue, problem);
}

}  // namespace

template <class Format, class Result>
std::optional<Kernel> try_run(const Queue& queue,
                              const GemmProblem<Half<Format>, Result>& problem) {
  if constexpr (has_narrow_tensor_cores) {
    if (problem.a.cols > 0) return launch_best_shape(queue, as_whole_product(problem));
  }
  return std::nullopt;
}

#define SHOAL_INSTANTIATE_HALF_GEMM(T, Result, ...) \
  template std::optional<Kernel> try_run(const Queue&, const GemmProblem<T, Result>&);
SHOAL_FOR_EACH_HALF_PRODUCT(SHOAL_INSTANTIATE_HALF_GEMM)

}  // namespace shoal::detail::cuda
