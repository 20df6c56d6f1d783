// Blocks of the 16-bit factors are widened to float, and multiplied in register tiles.

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/epilogue.hpp>
#include <shoal/backends/openmp/lanes/product.hpp>
#include <shoal/backends/openmp/matrix/packed.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T, class Result>
struct HalfGemmWorker {
  static constexpr Index side = packed_block_side;

  const GemmProblem<T, Result>& problem;
  Scratch& scratch;
  Packed<float> a_room{side, side, scratch};
  Packed<float> b_room{side, side, scratch};
  Packed<float> c_room{side, side, scratch};

  void operator()(const Group& group) const {
    BatchIndex index = group.first;
    for (int member = 0; member < group.size; ++member, ++index.along[0]) {
      for (Index i = 0; i < problem.c.rows; i += side) {
        for (Index j = 0; j < problem.c.cols; j += side) make_block(index, i, j);
      }
    }
  }

  void make_block(const BatchIndex& index, Index i, Index j) const {
    const Matrix<Result> c = problem.c.at(index).block(i, j, side, side);
    const Packed<float> sums = c_room.corner(c.rows, c.cols);
    if (problem.a.cols == 0) fill(sums.vectors(), Simd<float>(0));
    for (Index k = 0; k < problem.a.cols; k += side) {
      multiply_packed(pack(problem.a.at(index).block(i, k, side, side), a_room).read_only(),
                      pack(problem.b.at(index).block(k, j, side, side), b_room), sums,
                      k == 0 ? Sums::replace : Sums::add);
    }
    const Matrix<Simd<float>> old =
        problem.beta == 0 ? Matrix<Simd<float>>{} : pack(c.read_only(), a_room).vectors();
    apply_coefficients(problem.alpha, sums.vectors(), problem.beta, old);
    if (problem.epilogue.is_active()) {
      apply_epilogue<float>(sums, problem.epilogue.bias.at(index).from(i, j),
                            problem.epilogue.activation);
    }
    unpack(sums, c);
  }
};

}  // namespace

template <class Format, class Result>
std::optional<Kernel> try_run(const Queue& queue,
                              const GemmProblem<Half<Format>, Result>& problem) {
  const auto by_rows = problem.c.cols == 1 ? problem.transposed() : problem.row_major();
  const Index work =
      work_on(problem.c, problem.a.cols) + work_on(problem.a, 0) + work_on(problem.b, 0);
  for_each_group<HalfGemmWorker<Half<Format>, Result>>(queue, by_rows, {1, work});
  return Kernel{Backend::openmp, "widened blocks"};
}

#define SHOAL_INSTANTIATE_HALF_GEMM(T, Result, ...) \
  template std::optional<Kernel> try_run(const Queue&, const GemmProblem<T, Result>&);
SHOAL_FOR_EACH_HALF_PRODUCT(SHOAL_INSTANTIATE_HALF_GEMM)

}  // namespace shoal::detail::openmp
