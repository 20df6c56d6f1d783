#include <set>

#include "report/sections.hpp"
#include "results/speed_up.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

/// The fastest peer, or the portable kernel if there is no peer.
const Measurement* best_rival(const Measurements& of_case) {
  const Measurement* best = nullptr;
  const auto rank = [](const Measurement* measured) {
    return std::pair(measured->is_ours(), median_of(measured->seconds));
  };
  for (const Measurement* measured : of_case) {
    if (measured->impl != shoal_name && (best == nullptr || rank(measured) < rank(best))) {
      best = measured;
    }
  }
  return best;
}

Markup speed_up_table(const Measurements& all) {
  Markup rows;
  for (const auto& [what, of_case] : group_by(all, &Measurement::what)) {
    const auto ours = std::ranges::find(of_case, shoal_name, &Measurement::impl);
    const Measurement* const rival = best_rival(of_case);
    if (ours == of_case.end() || rival == nullptr) continue;
    rows += element("tr", element("td", describe_shape(what)) +
                              element("td", with_commas(what.batch)) + element("td", rival->impl) +
                              element("td", describe(speed_up(rival->seconds, (*ours)->seconds))));
  }
  if (rows.empty()) return rows;
  Markup heading;
  for (const char* name : {"Size", "Batch", "Best rival", "Shoal's speed-up"}) {
    heading += element("th", name);
  }
  return element("table", element("tr", heading) + rows);
}

/// A line has one point at each order, so where orders repeat, each batch count gets a chart.
std::vector<std::pair<std::string, Measurements>> split_into_charts(const Measurements& of_op) {
  std::set<std::pair<std::int64_t, std::string>> seen;
  for (const Measurement* measured : of_op) seen.emplace(measured->what.n, measured->impl);
  const bool repeats = seen.size() < of_op.size();
  return group_by(of_op, [=](const Measurement& measured) {
    if (!repeats) return name_operation(measured);
    const Case& what = measured.what;
    return concat(what.is_square() ? name_operation(measured) : name_shape(measured), ", batch ",
                  with_commas(what.batch));
  });
}

}  // namespace

Markup draw_peers(Subjects subjects) {
  Gallery gallery;
  for (const Subject& subject : subjects) {
    for (const auto& [op, of_op] : group_by(subject.timed(study::peers), name_operation)) {
      for (const auto& [title, all] : split_into_charts(of_op)) {
        Chart chart{title + ", " + subject.name,
                    {"Order n (columns)", Axis::Kind::counts},
                    {"Rate (GFLOP/s)", Axis::Kind::logarithmic}};
        for (const auto& [impl, of_impl] : group_by(all, &Measurement::impl)) {
          Series series{impl, style_of(impl)};
          for (const Measurement* measured : of_impl) {
            series.points.push_back(rate_point(*measured, static_cast<double>(measured->what.n)));
          }
          chart.add(series);
        }
        chart.caption = subject.credit() + speed_up_table(all);
        gallery.add(title, chart);
      }
    }
  }
  return gallery.draw();
}

}  // namespace shoal::bench
