#include <utility>

#include <shoal/backends/cuda/block/fixed_transfer.cuh>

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
  static constexpr ProductTuning tuning = product_tuning<T>(Shape);
  static constexpr int members = tuning.members;
  static constexpr int rows = tuning.rows;
  static constexpr int cols = tuning.cols;
  static constexpr int depth = tuning.depth;
  static constexpr int stages = tuning.stages;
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

  template <class Element, int Rows, int Cols, int Pitch>
  using Slices = FixedTransfer<Element, TileShape<members, Rows, Cols, Pitch, threads>>;

  Slices<const T, rows, depth, a_pitch> a;
  Slices<const T, depth, cols, b_pitch> b;
  Transfer<const T> old_c;
  Slices<T, rows, cols, b_pitch> c;
  T alpha;
  T beta;
  unsigned tiles_across;

  explicit GemmPlan(const GemmProblem<T>& problem)
      : a(problem.a, {0, members, a_size, a_pitch}, box_of(problem.a, rows, depth)),
        b(problem.b, {members * a_size * int{sizeof(T)}, members, b_size, b_pitch},
          box_of(problem.b, depth, cols)),
        old_c(read_only(problem.c), {0, members, c_size, b_pitch}, box_of(problem.c, rows, cols),
              threads),
        c(problem.c, old_c.tile, box_of(problem.c, rows, cols)),
        alpha(problem.alpha),
        beta(problem.beta),
        tiles_across(static_cast<unsigned>(divide_rounding_up(problem.c.cols, cols))) {}

  [[nodiscard]] int shared_bytes() const {
    const int used =
        static_cast<int>(smaller<Index>(stages, divide_rounding_up(a.operand.cols, depth)));
    return larger(used * stage_size, members * c_size) * int{sizeof(T)};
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
#pragma unroll 1
    for (int k = terms; k % product_step != 0; ++k) {
#pragma unroll 1
      for (unsigned i = threadIdx.x; i < members * rows; i += threads)
        a_slice(stage, i / rows).set(i % rows, k, T(0));
#pragma unroll 1
      for (unsigned j = threadIdx.x; j < members * cols; j += threads)
        b_slice(stage, j / cols).set(k, j % cols, T(0));
    }
  }

 private:
  template <class Element>
  static Box box_of(const MatrixBatch<Element>& operand, Index max_rows, Index max_cols) {
    return {members, static_cast<int>(smaller(operand.rows, max_rows)),
            static_cast<int>(smaller(operand.cols, max_cols))};
  }
};

template <class Plan, class T>
SHOAL_KERNEL(Plan)
gemm_kernel(Grid grid, SHOAL_PLAN Plan plan) {
  const BlockGroup group = grid.group();
  const unsigned tile = group.part;
  const unsigned tile_row = plan.tiles_across == 1 ? tile : tile / plan.tiles_across;
  const Index first_row = Index{tile_row} * Plan::rows;
  const Index first_col = Index{tile - tile_row * plan.tiles_across} * Plan::cols;
  const MatrixBatch<T>& whole_c = plan.c.operand;
  const Box box{group.size, static_cast<int>(smaller<Index>(Plan::rows, whole_c.rows - first_row)),
                static_cast<int>(smaller<Index>(Plan::cols, whole_c.cols - first_col))};

  constexpr int parts_down = Plan::rows / Plan::part_rows;
  constexpr int parts_across = Plan::cols / Plan::part_cols;
  const int part = Lanes<Plan::lanes>::number();
  const int member = part / (parts_down * parts_across);
  const int i = part / parts_across % parts_down * Plan::part_rows;
  const int j = part % parts_across * Plan::part_cols;
  const bool has_part = member < box.members && i < box.rows && j < box.cols;

  const T* a = group.start_of(plan.a.operand) + first_row * plan.a.operand.row_stride;
  const T* b = group.start_of(plan.b.operand) + first_col * plan.b.operand.col_stride;
  Product<T, Plan::part_rows, Plan::part_cols, Plan::lanes> product;
  const Index all_terms = plan.a.operand.cols;
  const auto terms_from = [&](Index first) {
    return static_cast<int>(smaller<Index>(all_terms - first, Plan::depth));
  };
  constexpr int lead = (Plan::stages - 1) * Plan::depth;
  int stage = 0;
#pragma unroll 1
  for (Index first = -lead; first < all_terms; first += Plan::depth) {
    // Each turn refills the stage that the turn before it used, and then uses the next.
    if (first + lead < all_terms) plan.load_slices(a, b, box, terms_from(first + lead), stage);
    close_batch_of_copies();
    a += Plan::depth * plan.a.operand.col_stride;
    b += Plan::depth * plan.b.operand.row_stride;
    stage = stage + 1 == Plan::stages ? 0 : stage + 1;

    if (has_part && first >= 0) {
      const SharedMatrix<T> left = plan.a_slice(stage, member).from(i, 0);
      const SharedMatrix<T> right = plan.b_slice(stage, member).from(0, j);
      const auto step = [&](int k) {
        product.template accumulate<Sign::plus>(left.from(0, k), right.from(k, 0));
      };
      if (terms_from(first) == Plan::depth) {
        SHOAL_UNROLL
        for (int k = 0; k < Plan::depth; k += product_step) step(k);
      } else {
#pragma unroll 1
        for (int k = 0; k < terms_from(first); k += product_step) step(k);
      }
    }
    wait_for_batches_of_copies<Plan::stages - 2>();
    __syncthreads();
  }

  T* const c =
      group.start_of(whole_c) + first_row * whole_c.row_stride + first_col * whole_c.col_stride;
  const bool reads_c = plan.beta != T(0);
  if (reads_c) {
    plan.old_c.load_out_of_line(c, box);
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
  plan.c.store(c, box);
}

template <ProductShape Shape, class T>
std::optional<Kernel> launch_gemm(const Queue& queue, const GemmProblem<T>& problem) {
  using Plan = GemmPlan<T, Shape>;
  const Index tiles = divide_rounding_up(problem.c.rows, Plan::rows) *
                      divide_rounding_up(problem.c.cols, Plan::cols);
  if (tiles > max_blocks) return std::nullopt;
  const Grid grid{problem.batch, Plan::members, static_cast<unsigned>(tiles)};
  const Plan plan(problem);
  return launch(queue, problem.label, gemm_kernel<Plan, T>,
                {"tiles in shared memory", Plan::threads, plan.shared_bytes()}, grid, plan);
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
  if (side > 32 && by_rows.c.cols <= 16) return launch_gemm<ProductShape::tall>(queue, by_rows);
  if (side > 32 && by_rows.c.rows <= 16)
    return launch_gemm<ProductShape::tall>(queue, transposed(by_rows));

  // The batch count sways the choices below, so for any one size they must all sum alike.
  if (is_interleaved(problem.a) || is_interleaved(problem.b) || is_interleaved(problem.c)) {
    if (side <= 16) return launch_gemm<ProductShape::interleaved_up_to_16>(queue, by_rows);
    return launch_gemm<ProductShape::interleaved>(queue, by_rows);
  }
  if (side <= 16) return launch_gemm<ProductShape::up_to_16>(queue, by_rows);
  if (side <= 32) return launch_gemm<ProductShape::up_to_32>(queue, by_rows);
  // Small tiles spread a short batch over the device.
  const Index large_tiles = by_rows.batch.count() * divide_rounding_up(by_rows.c.rows, 64) *
                            divide_rounding_up(by_rows.c.cols, 64);
  if (large_tiles < blocks_at_once) return launch_gemm<ProductShape::up_to_32>(queue, by_rows);
  if (by_rows.c.rows <= 64) return launch_gemm<ProductShape::up_to_64>(queue, by_rows);
  return launch_gemm<ProductShape::large>(queue, by_rows);
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, GemmProblem)

}  // namespace shoal::detail::cuda
