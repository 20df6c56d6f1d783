#include "scorecard/grid.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "harness/operation.hpp"
#include "harness/select.hpp"

namespace shoal::bench::scorecard {
namespace {

constexpr std::array main_sizes{4, 8, 16, 32, 64, 128};
constexpr std::array awkward_sizes{3, 6, 12, 24, 33, 48};
constexpr std::array copy_sizes{3, 4, 8, 16, 32, 33, 64, 128};
constexpr int largest_size = 512;

bool is_main_size(int n) { return std::ranges::count(main_sizes, n) > 0; }

std::set<int> grid_sizes(Backend backend, Op op, Type type) {
  if (op == Op::copy) return {copy_sizes.begin(), copy_sizes.end()};
  std::set<int> sizes(main_sizes.begin(), main_sizes.end());
  if (backend != Backend::cuda || type == Type::c128) sizes.erase(main_sizes.back());
  if (type == Type::f64) sizes.insert(awkward_sizes.begin(), awkward_sizes.end());
  return sizes;
}

std::vector<Operation> select_operations(std::vector<std::string> names) {
  // Where no peer has a batched SVD, their eigh sets the pace.
  if (std::ranges::count(names, "svd") > 0) names.emplace_back("eigh");
  std::vector<Operation> offered = operations();
  std::erase_if(offered, [](const Operation& known) { return !is_in_scorecard(known.op); });
  std::vector<Operation> chosen = select(
      offered, [](const Operation& known) { return known.name; }, names,
      "the scorecard has no operation");
  if (names.empty())
    std::erase_if(chosen, [](const Operation& known) { return known.op == Op::copy; });
  return chosen;
}

Cell make_cell(Backend backend, Op op, Type type, int n) {
  Index entries = entries_per_batch(backend);
  if (op == Op::qr || op == Op::eigh || op == Op::svd) entries /= backend == Backend::cuda ? 8 : 16;
  // These portable kernels are held against KokkosBatched at every size, layout by layout.
  const bool like_for_like =
      backend == Backend::cuda && (op == Op::gemm || op == Op::lu || op == Op::svd);
  return {op, type, n, entries / n / n, type == Type::f64 && (is_main_size(n) || like_for_like)};
}

}  // namespace

std::vector<Cell> select_cells(Backend backend, const Options& options) {
  const std::vector<Operation> chosen_operations = select_operations(options.ops);

  const std::vector<Type> types = select(
      built_types(), [](Type type) { return to_string(type); }, options.types,
      "the scorecard has no type");

  const std::set<int> sizes(options.sizes.begin(), options.sizes.end());
  for (const int n : sizes) {
    if (n < 1 || n > largest_size) {
      throw std::invalid_argument("the scorecard's sizes run from 1 to " +
                                  std::to_string(largest_size) + ", not " + std::to_string(n));
    }
  }

  std::vector<Cell> cells;
  for (const Operation& chosen : chosen_operations) {
    for (const Type type : types) {
      // To a copy, c64 is f64 again.
      if (chosen.op == Op::copy && type == Type::c64 && options.types.empty()) continue;
      for (const int n : sizes.empty() ? grid_sizes(backend, chosen.op, type) : sizes) {
        cells.push_back(make_cell(backend, chosen.op, type, n));
      }
    }
  }
  return cells;
}

Index entries_per_batch(Backend backend) {
  return Index{1} << (backend == Backend::cuda ? 26 : 24);
}

bool is_in_main_grid(const Cell& cell) { return cell.type != Type::c128 && is_main_size(cell.n); }

}  // namespace shoal::bench::scorecard
