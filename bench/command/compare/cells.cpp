#include "command/compare/cells.hpp"

#include <charconv>

#include "command/failure.hpp"
#include "command/text.hpp"
#include "measure/plans.hpp"

namespace shoal::command {
namespace {

using bench::Op;

/// With more, a saved run could grow too large to be read.
constexpr std::size_t most_cells = 128;
constexpr Index largest_extent = 4096;

/// 0 unless it is a positive whole number.
Index parse_count(std::string_view text) {
  Index count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size() || count < 1) return 0;
  return count;
}

bool has_second_operand(Op op) { return op == Op::gemm || op == Op::solve || op == Op::spd_solve; }

bench::Cell parse_size(Op op, bench::Type type, const std::string& text) {
  std::vector<Index> extents;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('x', start), text.size());
    extents.push_back(parse_count(text.substr(start, end - start)));
    start = end + 1;
  }
  if (std::ranges::count(extents, 0) > 0 || extents.size() > (has_second_operand(op) ? 3 : 2)) {
    throw Failure(concat("--size takes N", has_second_operand(op) ? ", MxN or MxNxK" : " or MxN",
                         " in positive whole numbers, not '", text, "'"));
  }
  const Index n = extents.size() == 1 ? extents[0] : extents[1];
  const Index columns = extents.size() == 3 ? extents[2] : op == Op::gemm ? n : 1;
  return make_cell(op, type, extents[0], n, columns, "--size " + text);
}

Index parse_batch(const std::string& text) {
  const Index count = parse_count(text);
  if (count == 0 || count > largest_batch) {
    throw Failure(
        concat("--batch takes a whole number from 1 to ", largest_batch, ", not '", text, "'"));
  }
  return count;
}

}  // namespace

bench::Cell make_cell(Op op, bench::Type type, Index rows, Index n, Index columns,
                      const std::string& source) {
  const auto refuse = [&](const std::string& rule) {
    throw Failure(concat(source, ": ", bench::operation(op).name, " is timed only on ", rule));
  };
  if (std::min({rows, n, columns}) < 1 || std::max({rows, n, columns}) > largest_extent) {
    refuse(concat("matrices of 1 to ", largest_extent, " rows and columns"));
  }
  if (op == Op::qr || op == Op::svd) {
    if (rows < n) refuse("square or tall matrices");
  } else if (op != Op::gemm && op != Op::gemv && rows != n) {
    refuse("square matrices");
  }
  return {.op = op,
          .type = type,
          .n = static_cast<int>(n),
          .count = 1,
          .rows = static_cast<int>(rows),
          .columns = static_cast<int>(columns)};
}

std::vector<bench::Cell> parse_cells(Op op, bench::Type type, std::vector<std::string> sizes,
                                     const std::vector<std::string>& batches) {
  if (sizes.empty()) sizes = {"4", "16", "64"};
  if (sizes.size() * std::max<std::size_t>(batches.size(), 1) > most_cells) {
    throw Failure(concat("one run takes at most ", most_cells, " pairs of --size and --batch"));
  }
  std::vector<bench::Cell> cells;
  const auto add_once = [&](bench::Cell cell, Index count) {
    cell.count = count;
    if (std::ranges::count(cells, cell) == 0) cells.push_back(cell);
  };
  for (const std::string& size : sizes) {
    const bench::Cell cell = parse_size(op, type, size);
    if (batches.empty()) add_once(cell, default_batch(cell));
    for (const std::string& batch : batches) add_once(cell, parse_batch(batch));
  }
  return cells;
}

}  // namespace shoal::command
