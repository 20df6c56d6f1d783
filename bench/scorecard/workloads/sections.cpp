#include "scorecard/workloads/sections.hpp"

#include "harness/select.hpp"
#include "scorecard/grid.hpp"

namespace shoal::bench::scorecard {
namespace {

/// Long enough that starting and stopping the clock hardly counts, and too short to fill the queue.
constexpr int burst = 16;

Cell small_gemv(Index count, int rows, int cols) {
  return {.op = Op::gemv, .type = Type::f32, .n = cols, .count = count, .rows = rows};
}

std::vector<Cell> small_gemv_sweep() {
  constexpr std::array extents{16, 32, 64, 128};
  std::vector<Cell> cells;
  for (const Index count : {8, 32, 128}) {
    for (const int rows : extents) {
      for (const int cols : extents) cells.push_back(small_gemv(count, rows, cols));
    }
  }
  return cells;
}

std::vector<Cell> solves_with_n_columns() {
  std::vector<Cell> cells;
  for (const int n : {4, 8, 16, 32, 64}) {
    const Index count = entries_per_batch(Backend::cuda) / n / n;
    cells.push_back({.op = Op::solve, .type = Type::f64, .n = n, .count = count, .columns = n});
  }
  return cells;
}

Cell with_shared_matrix(Op op) {
  return {.op = op, .type = Type::f64, .n = 16, .count = 1'000'000, .shared_matrix = true};
}

/// The scorecard's batch for qr, eigh and svd on a GPU.
constexpr Index orthogonal_entries = Index{1} << 23;

std::vector<Cell> squares(Op op, const std::vector<Type>& types, const std::vector<int>& orders) {
  std::vector<Cell> cells;
  for (const Type type : types) {
    for (const int n : orders) cells.push_back({op, type, n, orthogonal_entries / n / n});
  }
  return cells;
}

std::vector<Cell> least_squares() {
  std::vector<Cell> cells;
  for (const Type type : {Type::f64, Type::f32}) {
    const auto add = [&](int rows, int n, int columns) {
      const Index count = orthogonal_entries / rows / n;
      cells.push_back({.op = Op::lstsq,
                       .type = type,
                       .n = n,
                       .count = count,
                       .rows = rows,
                       .columns = columns});
    };
    for (const int n : {4, 8, 16, 32}) add(2 * n, n, 1);
    add(60, 10, 60);
  }
  return cells;
}

std::vector<Cell> shared_factors() {
  std::vector<Cell> cells;
  for (const int n : {4, 8, 16, 32, 64}) {
    const Index count = entries_per_batch(Backend::openmp) / n;
    cells.push_back(
        {.op = Op::lu_solve, .type = Type::f64, .n = n, .count = count, .shared_matrix = true});
  }
  return cells;
}

/// The smaller batches take 128 MiB an operand, which outgrows the caches.
std::vector<Cell> tenfold_batches() {
  std::vector<Cell> cells;
  for (const auto& [op, n] :
       {std::pair{Op::gemm, 8}, {Op::cholesky, 4}, {Op::solve, 16}, {Op::lu, 64}}) {
    const Index count = entries_per_batch(Backend::openmp) / n / n;
    for (const Index times : {1, 10}) cells.push_back({op, Type::f64, n, times * count});
  }
  return cells;
}

std::vector<Cell> short_svd_batches() {
  return {{.op = Op::svd, .type = Type::f32, .n = 32, .count = 100, .rows = 64},
          {.op = Op::svd, .type = Type::f32, .n = 3, .count = 1000, .rows = 60}};
}

std::vector<Section> cpu_sections() {
  return {{"shared",
           "One factor and many vectors",
           {.warm_ups = 1, .trials = 9, .burst = 1, .fastest_peer = true},
           shared_factors()},
          {"growth",
           "Ten times the batch",
           {.warm_ups = 1, .trials = 9, .burst = 1},
           tenfold_batches()}};
}

std::vector<Section> gpu_sections() {
  return {
      {"small",
       "Small calls",
       {.warm_ups = 50, .trials = 1000, .burst = burst, .fastest_peer = true, .empty_kernel = true},
       {small_gemv(32, 32, 64), small_gemv(32, 64, 64)}},
      {"sweep",
       "Small calls of 16 to 128 rows and columns, the worst of each batch",
       {.warm_ups = 50, .trials = 1000, .burst = burst, .fastest_peer = true},
       small_gemv_sweep(),
       /*worst_of_each_batch=*/true},
      {"products",
       "Products in short batches",
       {.warm_ups = 50, .trials = 200, .burst = burst, .fastest_peer = true},
       {{.op = Op::gemm, .type = Type::f32, .n = 32, .count = 1000},
        {.op = Op::gemm, .type = Type::f32, .n = 256, .count = 64, .rows = 128, .columns = 64}}},
      {"spd",
       "A solve in a short batch",
       {.warm_ups = 50, .trials = 200, .burst = 1, .fastest_peer = true},
       {{.op = Op::spd_solve, .type = Type::f32, .n = 16, .count = 500}}},
      {"columns",
       "Solves with n right-hand sides",
       {.warm_ups = 1, .trials = 5, .burst = 1, .fastest_peer = true},
       solves_with_n_columns()},
      {"shared",
       "One matrix and many vectors",
       {.warm_ups = 2, .trials = 20, .burst = burst, .copy_of_vectors = true},
       {with_shared_matrix(Op::gemv), with_shared_matrix(Op::lu_solve)}},
      // Only a peer would destroy A, so the calls can repeat.
      {"svd",
       "Thin SVDs in short batches",
       {.warm_ups = 5, .trials = 30, .burst = burst},
       short_svd_batches()},
      {"lone-svd",
       "The same SVDs, one call at a time",
       {.warm_ups = 5, .trials = 200, .burst = 1},
       short_svd_batches()},
      {"eigh",
       "A million tiny eigenproblems",
       {.warm_ups = 5, .trials = 30, .burst = 1},
       {{.op = Op::eigh, .type = Type::f64, .n = 3, .count = 1'000'000}}},
      {"qr",
       "Q and R, against the factorisation alone",
       {.warm_ups = 1, .trials = 5, .burst = burst, .sibling = Op::qr_compact},
       squares(Op::qr_thin, {Type::f64, Type::f32}, {4, 8, 16, 32, 64, 128})},
      {"eigvalsh",
       "Eigenvalues alone, against values and vectors",
       {.warm_ups = 1, .trials = 5, .burst = 1, .sibling = Op::eigh},
       squares(Op::eigvalsh, {Type::f64}, {8, 32, 128})},
      {"svdvals",
       "Singular values alone, against values and vectors",
       {.warm_ups = 1, .trials = 5, .burst = 1, .sibling = Op::svd},
       squares(Op::svdvals, {Type::f64}, {8, 32, 128})},
      {"lstsq",
       "Least squares of full rank",
       {.warm_ups = 1, .trials = 9, .burst = 1, .fastest_peer = true},
       least_squares()},
  };
}

}  // namespace

std::vector<Section> workload_sections(Backend backend, const std::vector<std::string>& names) {
  return select(
      backend == Backend::cuda ? gpu_sections() : cpu_sections(),
      [](const Section& section) { return section.name; }, names, "this backend has no section");
}

}  // namespace shoal::bench::scorecard
