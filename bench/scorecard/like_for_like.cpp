#include "scorecard/like_for_like.hpp"

#include <iomanip>

#include "peers/peers.hpp"
#include "scorecard/figures.hpp"

namespace shoal::bench::scorecard {
namespace {

constexpr int comparison_width = 30;

struct Column {
  std::string our_layout;
  std::string their_layout;
};

template <class Includes>
void print_comparison(std::ostream& out, const Field& field, const std::vector<CellResult>& results,
                      const std::vector<Column>& columns, const Includes& includes) {
  bool has_heading = false;
  for (const CellResult& result : results) {
    if (!includes(result)) continue;
    if (!has_heading) {
      out << "  " << field.portable.name << " / " << kokkos_batched_name << " (speed-up)\n";
      print_cell_heading(out);
      for (const Column& column : columns) out << std::setw(comparison_width) << column.our_layout;
      out << '\n';
      has_heading = true;
    }
    print_cell(out, result.cell);
    for (const Column& column : columns) {
      const auto ours = fastest(result.ours, field.portable.name, column.our_layout);
      const auto theirs = fastest(result.peers, kokkos_batched_name, column.their_layout);
      out << ' ' << std::setw(comparison_width - 1)
          << time_of(ours) + " / " + time_of(theirs) + " (" + ratio_of(theirs, ours) + ')';
    }
    out << '\n';
  }
}

}  // namespace

void print_like_for_like(std::ostream& out, const Field& field,
                         const std::vector<CellResult>& results) {
  std::vector<Column> same_layouts;
  same_layouts.reserve(layouts.size());
  for (const Layout layout : layouts) {
    same_layouts.push_back({std::string(to_string(layout)), std::string(to_string(layout))});
  }
  print_comparison(out, field, results, same_layouts, [&](const CellResult& result) {
    return result.cell.every_layout && fastest(result.ours, field.portable.name);
  });

  const Column in_kernel{in_kernel_layout, std::string(to_string(Layout::batch))};
  print_comparison(out, field, results, {in_kernel}, [&](const CellResult& result) {
    return fastest(result.ours, field.portable.name, in_kernel_layout).has_value();
  });
}

}  // namespace shoal::bench::scorecard
