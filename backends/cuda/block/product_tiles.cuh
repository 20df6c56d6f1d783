#pragma once

#include <shoal/backends/cuda/block/fixed_transfer.cuh>
#include <shoal/backends/cuda/grid.cuh>
#include <shoal/backends/cuda/tuning.hpp>
#include <shoal/backends/cuda/warp/half_product.cuh>
#include <shoal/backends/cuda/warp/tensor_product.cuh>
#include <shoal/core/gemm.hpp>

namespace shoal::detail::cuda {

/// A block makes one tile of C in each of a few matrices. Slices of A and B pass through a ring of
/// stages in shared memory, so that some load while one is used. C then takes their place.
template <class T, class Result, ProductShape Shape>
struct ProductTiles {
  using Sum = Widened<T>;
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
  static constexpr int padding = lanes == 1 ? 0 : (lanes == warp_size ? 32 : 16) / sizeof(Sum);
  static constexpr int a_pitch = depth + (is_half<T> ? padding : smaller(padding, 4));
  static constexpr int b_pitch = cols + padding;
  static constexpr int a_size = odd_packets<T>(rows * a_pitch);
  static constexpr int b_size = odd_packets<T>(depth * b_pitch);
  static constexpr int c_size = odd_packets<T>(rows * b_pitch);
  static constexpr int stage_size = members * (a_size + b_size);

  template <class Element, int Rows, int Cols, int Pitch>
  using Slices = FixedTransfer<Element, TileShape<members, Rows, Cols, Pitch, threads>>;

  Slices<const T, rows, depth, a_pitch> a;
  Slices<const T, depth, cols, b_pitch> b;
  Transfer<const Result> old_c;
  Slices<Result, rows, cols, b_pitch> c;
  Sum alpha;
  Sum beta;
  unsigned tiles_across;
  bool is_fused;
  bool members_first;
  Epilogue<Result> epilogue;

  explicit ProductTiles(const GemmProblem<T, Result>& problem)
      : a(problem.a, {0, members, a_size, a_pitch}, box_of(problem.a, rows, depth)),
        b(problem.b, {members * a_size * int{sizeof(T)}, members, b_size, b_pitch},
          box_of(problem.b, depth, cols)),
        old_c(problem.c.read_only(), {0, members, c_size, b_pitch}, box_of(problem.c, rows, cols),
              threads),
        c(problem.c, old_c.tile, box_of(problem.c, rows, cols)),
        alpha(problem.alpha),
        beta(problem.beta),
        tiles_across(static_cast<unsigned>(divide_rounding_up(problem.c.cols, cols))),
        is_fused(problem.epilogue.is_active()),
        members_first(is_interleaved(problem.c)),
        epilogue(problem.epilogue) {}

  [[nodiscard]] int shared_bytes() const {
    const int used =
        static_cast<int>(smaller<Index>(stages, divide_rounding_up(a.operand.cols, depth)));
    const int result_bytes = is_fused ? sizeof(Sum) : sizeof(Result);
    return larger(used * stage_size * int{sizeof(T)}, members * c_size * result_bytes);
  }

  /// Where the block's tile starts, and its extents.
  struct Place {
    const T* a;
    const T* b;
    Result* c;
    Box box;
  };

  SHOAL_DEVICE Place place_of(const BlockGroup& group) const {
    const auto [row, col] = origin_of(group);
    return {group.corner_of(a.operand, row, 0),
            group.corner_of(b.operand, 0, col),
            group.corner_of(c.operand, row, col),
            {group.size, static_cast<int>(smaller<Index>(rows, c.operand.rows - row)),
             static_cast<int>(smaller<Index>(cols, c.operand.cols - col))}};
  }

  /// Forms the sums of this thread's part, which it keeps in registers, and writes the tile.
  SHOAL_DEVICE void multiply(const Grid& grid) const {
    const Place place = place_of(grid.group());
    constexpr int parts_down = rows / part_rows;
    constexpr int parts_across = cols / part_cols;
    const int number = Lanes<lanes>::number();
    const Corner corner{number / (parts_down * parts_across),
                        number / parts_across % parts_down * part_rows,
                        number % parts_across * part_cols};
    Sums sums;
    accumulate(sums, corner, place);
    if (is_fused) return write_fused(sums, corner, grid);
    write(sums, corner, place);
  }

 private:
  using Sums = std::conditional_t<is_half<T>, HalfProduct<T, part_rows, part_cols>,
                                  Product<T, part_rows, part_cols, lanes>>;
  static constexpr int terms_at_once = is_half<T> ? half_square_side : product_step;

  /// The entries that a thread takes through the epilogue at a time.
  static constexpr int fused_run = 4;

  struct Origin {
    Index row;
    Index col;
  };

  SHOAL_DEVICE Origin origin_of(const BlockGroup& group) const {
    const unsigned down = tiles_across == 1 ? group.part : group.part / tiles_across;
    return {Index{down} * rows, Index{group.part - down * tiles_across} * cols};
  }

  /// Where a part starts within the block's tiles.
  struct Corner {
    int member;
    int i;
    int j;
  };

  SHOAL_DEVICE void accumulate(Sums& sums, const Corner& corner, Place place) const {
    const Box& box = place.box;
    const bool has_part = corner.member < box.members && corner.i < box.rows && corner.j < box.cols;
    const Index all_terms = a.operand.cols;
    const auto terms_from = [&](Index first) {
      return static_cast<int>(smaller<Index>(all_terms - first, depth));
    };
    constexpr int lead = (stages - 1) * depth;
    int stage = 0;
#pragma unroll 1
    for (Index first = -lead; first < all_terms; first += depth) {
      // Each turn refills the stage that the turn before it used, and then uses the next.
      if (first + lead < all_terms)
        load_slices(place.a, place.b, box, terms_from(first + lead), stage);
      close_batch_of_copies();
      place.a += depth * a.operand.col_stride;
      place.b += depth * b.operand.row_stride;
      stage = stage + 1 == stages ? 0 : stage + 1;
      if (has_part && first >= 0) use_slices(sums, corner, terms_from(first), stage);
      wait_for_batches_of_copies<stages - 2>();
      __syncthreads();
    }
  }

  SHOAL_DEVICE void use_slices(Sums& sums, const Corner& corner, int terms, int stage) const {
    const auto step = [&](int k) {
      sums.template accumulate<Sign::plus>(a_slice(stage, corner.member).from(corner.i, k),
                                           b_slice(stage, corner.member).from(k, corner.j));
    };
    if (terms == depth) {
      SHOAL_UNROLL
      for (int k = 0; k < depth; k += terms_at_once) step(k);
    } else {
#pragma unroll 1
      for (int k = 0; k < terms; k += terms_at_once) step(k);
    }
  }

  SHOAL_DEVICE void write(Sums& sums, const Corner& corner, const Place& place) const {
    const bool reads_c = beta != Sum(0);
    if (reads_c) {
      old_c.load_out_of_line(place.c, place.box);
      finish_loads();
    }
    const SharedMatrix<Result> tile{c.tile.matrix(corner.member).data, b_pitch};
    sums.for_each_run([&]<int N>(int i, int j, Sum(&run)[N]) {
      Result* const entries = tile.row(corner.i + i) + corner.j + j;
      Result stored[N];
      SHOAL_UNROLL
      for (Sum& sum : run) sum = alpha * sum;
      if (reads_c) {
        read_packets(stored, entries);
        SHOAL_UNROLL
        for (int k = 0; k < N; ++k) add_product(run[k], beta, Sum(stored[k]));
      }
      SHOAL_UNROLL
      for (int k = 0; k < N; ++k) stored[k] = run[k];
      write_packets(entries, stored);
    });
    __syncthreads();
    c.store(place.c, place.box);
  }

  /// The sums go to shared memory as they are, so that one rolled loop can apply the epilogue.
  SHOAL_DEVICE void write_fused(Sums& sums, const Corner& corner, const Grid& grid) const {
    const SharedMatrix<Sum> tile{raw_sums() + corner.member * c_size, b_pitch};
    sums.for_each_run([&]<int N>(int i, int j, Sum(&run)[N]) {
      write_packets(tile.row(corner.i + i) + corner.j + j, run);
    });
    __syncthreads();
    finish_entries(grid);
  }

  SHOAL_DEVICE void finish_entries(const Grid& grid) const {
    constexpr unsigned runs_across = cols / fused_run;
    const BlockGroup group = grid.group();
    const Place place = place_of(group);
    const auto [top, left] = origin_of(group);
    const Result* const bias = group.corner_of(epilogue.bias, top, left);
#pragma unroll 1
    for (unsigned item = threadIdx.x; item < members * rows * runs_across; item += threads) {
      const int member = members_first ? item % members : item / (rows * runs_across);
      const unsigned run = members_first ? item / members : item % (rows * runs_across);
      const int i = run / runs_across;
      const int j = run % runs_across * fused_run;
      if (member >= place.box.members || i >= place.box.rows || j >= place.box.cols) continue;
      const auto offset_in = [&](const auto& operand) {
        return member * operand.member_stride() + i * operand.row_stride + j * operand.col_stride;
      };
      finish_run(raw_sums() + member * c_size + i * b_pitch + j, bias + offset_in(epilogue.bias),
                 place.c + offset_in(c.operand), place.box.cols - j);
    }
  }

  /// For a run of a row, which has `count` entries left.
  SHOAL_DEVICE void finish_run(const Sum* sums, const Result* bias, Result* result,
                               int count) const {
    __builtin_assume(__isGlobal(bias) && __isGlobal(result));
    Sum values[fused_run];
    Sum biases[fused_run];
    read_packets(values, sums);
    SHOAL_UNROLL
    for (int k = 0; k < fused_run; ++k) {
      values[k] = alpha * values[k];
      biases[k] = k < count ? epilogue.bias_at(bias, 0, k) : Sum(0);
      if (k < count && beta != Sum(0))
        add_product(values[k], beta, Sum(result[k * c.operand.col_stride]));
    }
    Result finished[fused_run];
    SHOAL_UNROLL
    for (int k = 0; k < fused_run; ++k) finished[k] = epilogue.apply(values[k], biases[k]);
    if (c.in_packets && count >= fused_run) return write_packets(result, finished);
    SHOAL_UNROLL
    for (int k = 0; k < fused_run; ++k) {
      if (k < count) result[k * c.operand.col_stride] = finished[k];
    }
  }

  SHOAL_DEVICE Sum* raw_sums() const { return reinterpret_cast<Sum*>(c.tile.data()); }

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
    for (int k = terms; k % terms_at_once != 0; ++k) {
#pragma unroll 1
      for (unsigned i = threadIdx.x; i < members * rows; i += threads) {
        a_slice(stage, i / rows).set(i % rows, k, T(0));
      }
#pragma unroll 1
      for (unsigned j = threadIdx.x; j < members * cols; j += threads) {
        b_slice(stage, j / cols).set(k, j % cols, T(0));
      }
    }
  }

  template <class Element>
  static Box box_of(const MatrixBatch<Element>& operand, Index max_rows, Index max_cols) {
    return {members, static_cast<int>(smaller(operand.rows, max_rows)),
            static_cast<int>(smaller(operand.cols, max_cols))};
  }
};

}  // namespace shoal::detail::cuda
