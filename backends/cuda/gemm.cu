#include <utility>

#include <shoal/backends/cuda/block/transfer.cuh>
#include <shoal/backends/cuda/gemv.hpp>
#include <shoal/backends/cuda/launch.cuh>
#include <shoal/backends/cuda/tuning.hpp>
#include <shoal/backends/cuda/warp/tensor_product.cuh>

namespace shoal::detail::cuda {
namespace {

template <class T>
MatrixBatch<const T> read_only(const MatrixBatch<T>& output) {
  MatrixBatch<const T> input{output.read_only(), {}};
  std::copy_n(output.batch_strides, max_batch_rank, input.batch_strides);
  return input;
}

/// A block makes one tile of C in each of a few matrices. Slices of A and B pass through two stages
/// of shared memory, so that one loads while the other is used. C then takes their place.
template <class T, ProductShape Shape>
struct GemmPlan {
  static constexpr ProductTuning tuning = product_tuning(Shape, sizeof(T), is_complex<T>);
  static constexpr int members = tuning.members;
  static constexpr int rows = tuning.rows;
  static constexpr int cols = tuning.cols;
  static constexpr int depth = tuning.depth;
  static constexpr int part_rows = tuning.part_rows;
  static constexpr int part_cols = tuning.part_cols;
  static constexpr int lanes = tuning.lanes;
  static constexpr int threads = tuning.threads();
  static constexpr int resident_blocks = tuning.resident_blocks;

  // What keeps the lanes of a product in different banks.
  static constexpr int padding = lanes == 1 ? 0 : (lanes == warp_size ? 32 : 16) / sizeof(T);
  static constexpr int a_pitch = depth + smaller(padding, 4);
  static constexpr int b_pitch = cols + padding;
  static constexpr int a_size = odd_packets<T>(rows * a_pitch);
  static constexpr int b_size = odd_packets<T>(depth * b_pitch);
  static constexpr int c_size = odd_packets<T>(rows * b_pitch);
  static constexpr int stage_size = members * (a_size + b_size);

  Transfer<const T> a;
  Transfer<const T> b;
  Transfer<const T> old_c;
  Transfer<T> c;
  T alpha;
  T beta;
  unsigned tiles_across;

  explicit GemmPlan(const GemmProblem<T>& problem)
      : a(transfer(problem.a, {0, members, a_size, a_pitch}, rows, depth)),
        b(transfer(problem.b, {members * a_size * int{sizeof(T)}, members, b_size, b_pitch}, depth,
                   cols)),
        old_c(transfer(read_only(problem.c), {0, members, c_size, b_pitch}, rows, cols)),
        c(transfer(problem.c, old_c.tile, rows, cols)),
        alpha(problem.alpha),
        beta(problem.beta),
        tiles_across(static_cast<unsigned>(divide_rounding_up(problem.c.cols, cols))) {}

  [[nodiscard]] int shared_bytes() const {
    const int stages = a.operand.cols > depth ? 2 : 1;
    return larger(stages * stage_size, members * c_size) * int{sizeof(T)};
  }

  SHOAL_DEVICE SharedMatrix<T> a_slice(int stage, int member) const {
    return {a.tile.data() + stage * stage_size + member * a_size, a_pitch};
  }
  SHOAL_DEVICE SharedMatrix<T> b_slice(int stage, int member) const {
    return {b.tile.data() + stage * stage_size + member * b_size, b_pitch};
  }

  /// Starts loading `terms` columns of A and rows of B, padded with zeros to a whole step.
  SHOAL_DEVICE void load_slices(const T* a_first, const T* b_first, const Box& box, int terms,
                                int stage) const {
    a.load(a_first, {box.members, box.rows, terms}, Part::all, stage * stage_size);
    b.load(b_first, {box.members, terms, box.cols}, Part::all, stage * stage_size);
    for (int k = terms; k % product_step != 0; ++k) {
      for (int i = threadIdx.x; i < members * rows; i += threads)
        a_slice(stage, i / rows).set(i % rows, k, T(0));
      for (int j = threadIdx.x; j < members * cols; j += threads)
        b_slice(stage, j / cols).set(k, j % cols, T(0));
    }
  }

 private:
  template <class Element>
  static Transfer<Element> transfer(const MatrixBatch<Element>& operand, const Tile<T>& tile,
                                    int box_rows, int box_cols) {
    const Matrix<Element> box = operand.block(0, 0, box_rows, box_cols);
    return {
        operand, tile, {members, static_cast<int>(box.rows), static_cast<int>(box.cols)}, threads};
  }
};

template <class Plan, class T>
__global__ __launch_bounds__(Plan::threads, Plan::resident_blocks) void gemm_kernel(Grid grid,
                                                                                    Plan plan) {
  const Group group = grid.group();
  const unsigned tile = grid.part();
  const unsigned tile_row = plan.tiles_across == 1 ? tile : tile / plan.tiles_across;
  const Index first_row = Index{tile_row} * Plan::rows;
  const Index first_col = Index{tile - tile_row * plan.tiles_across} * Plan::cols;
  const Matrix<T> c =
      plan.c.operand.at(group.first).block(first_row, first_col, Plan::rows, Plan::cols);
  const Box box{group.size, static_cast<int>(c.rows), static_cast<int>(c.cols)};

  constexpr int parts_down = Plan::rows / Plan::part_rows;
  constexpr int parts_across = Plan::cols / Plan::part_cols;
  const int part = Lanes<Plan::lanes>::number();
  const int member = part / (parts_down * parts_across);
  const int i = part / parts_across % parts_down * Plan::part_rows;
  const int j = part % parts_across * Plan::part_cols;
  const bool has_part = member < box.members && i < box.rows && j < box.cols;

  const T* a = &plan.a.operand.at(group.first)(first_row, 0);
  const T* b = &plan.b.operand.at(group.first)(0, first_col);
  Product<T, Plan::part_rows, Plan::part_cols, Plan::lanes> product;
  Index terms_to_load = plan.a.operand.cols;
  int terms_to_use = 0;
  for (int stage = 0; terms_to_load > 0 || terms_to_use > 0; stage ^= 1) {
    const int terms = static_cast<int>(smaller<Index>(terms_to_load, Plan::depth));
    if (terms > 0) plan.load_slices(a, b, box, terms, stage);
    if (has_part) {
      const SharedMatrix<T> left = plan.a_slice(stage ^ 1, member).from(i, 0);
      const SharedMatrix<T> right = plan.b_slice(stage ^ 1, member).from(0, j);
      const auto step = [&](int k) {
        product.template accumulate<Sign::plus>(left.from(0, k), right.from(k, 0));
      };
      if (terms_to_use == Plan::depth) {
        SHOAL_UNROLL
        for (int k = 0; k < Plan::depth; k += product_step) step(k);
      } else {
#pragma unroll 1
        for (int k = 0; k < terms_to_use; k += product_step) step(k);
      }
    }
    finish_loads();
    a += Plan::depth * plan.a.operand.col_stride;
    b += Plan::depth * plan.b.operand.row_stride;
    terms_to_load -= terms;
    terms_to_use = terms;
  }

  const bool reads_c = plan.beta != T(0);
  if (reads_c) {
    plan.old_c.load(c.data, box);
    finish_loads();
  }
  const SharedMatrix<T> own =
      SharedMatrix<T>{plan.c.tile.matrix(member).data, Plan::b_pitch}.from(i, j);
  product.for_each_run([&]<int N>(int row, int col, T(&sums)[N]) {
    SHOAL_UNROLL
    for (T& sum : sums) sum = plan.alpha * sum;
    if (reads_c) {
      T old[N];
      read_packets(old, own.row(row) + col);
      SHOAL_UNROLL
      for (int k = 0; k < N; ++k) add_product(sums[k], plan.beta, old[k]);
    }
    write_packets(own.row(row) + col, sums);
  });
  __syncthreads();
  plan.c.store(c.data, box);
}

template <ProductShape Shape, class T>
std::optional<Kernel> launch_gemm(const Queue& queue, const GemmProblem<T>& problem) {
  using Plan = GemmPlan<T, Shape>;
  const Index tiles = divide_rounding_up(problem.c.rows, Plan::rows) *
                      divide_rounding_up(problem.c.cols, Plan::cols);
  if (tiles > max_blocks) return std::nullopt;
  const Plan plan(problem);
  return launch(queue, problem.label, gemm_kernel<Plan, T>,
                {"tiles in shared memory", Plan::threads, plan.shared_bytes()},
                {problem.batch, Plan::members, static_cast<unsigned>(tiles)}, plan);
}

template <class T>
GemmProblem<T> transposed(const GemmProblem<T>& problem) {
  return {problem.label,
          problem.batch,
          problem.b.transposed(),
          problem.a.transposed(),
          problem.c.transposed(),
          problem.alpha,
          problem.beta};
}

/// One matrix times many vectors is one product, whose rows are those vectors.
template <class T>
GemmProblem<T> with_members_as_rows(const GemmProblem<T>& vectors) {
  GemmProblem<T> product = transposed(vectors);
  const auto move_members = [&](auto& operand) {
    operand.rows = product.batch.extents[0];
    operand.row_stride = std::exchange(operand.batch_strides[0], 0);
  };
  move_members(product.a);
  move_members(product.c);
  product.batch.extents[0] = 1;
  return product;
}

template <class T>
std::optional<Kernel> run_vectors(const Queue& queue, const GemmProblem<T>& problem) {
  if (problem.a.member_stride() == 0 && problem.b.member_stride() != 0) {
    return launch_gemm<ProductShape::tall>(queue, with_members_as_rows(problem));
  }
  const std::optional<Kernel> kernel = try_gemv(queue, problem);
  return kernel ? kernel : launch_gemm<ProductShape::tall>(queue, problem);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const GemmProblem<T>& problem) {
  if (problem.a.cols == 0) return std::nullopt;
  if (problem.c.cols == 1) return run_vectors(queue, problem);
  if (problem.c.rows == 1) return run_vectors(queue, transposed(problem));

  const GemmProblem<T> by_rows = problem.row_major();
  const Index side = larger(by_rows.c.rows, by_rows.c.cols);
  if (side <= 4) return launch_gemm<ProductShape::up_to_4>(queue, by_rows);
  if (side <= 8) return launch_gemm<ProductShape::up_to_8>(queue, by_rows);
  if (side <= 16) return launch_gemm<ProductShape::up_to_16>(queue, by_rows);
  if (is_interleaved(problem.a) || is_interleaved(problem.b) || is_interleaved(problem.c)) {
    return launch_gemm<ProductShape::interleaved>(queue, by_rows);
  }
  if (side <= 32) return launch_gemm<ProductShape::up_to_32>(queue, by_rows);
  if (by_rows.c.cols <= 16) return launch_gemm<ProductShape::tall>(queue, by_rows);
  if (by_rows.c.rows <= 16) return launch_gemm<ProductShape::tall>(queue, transposed(by_rows));
  if (by_rows.c.rows <= 64) return launch_gemm<ProductShape::up_to_64>(queue, by_rows);
  return launch_gemm<ProductShape::large>(queue, by_rows);
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, GemmProblem)

}  // namespace shoal::detail::cuda
