#include "report/sections.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

/// Thinned out, except in the tail, where each call counts.
Series tail_of(const Measurement& measured) {
  std::vector<double> seconds = flattened(measured.seconds);
  std::ranges::sort(seconds, std::greater());
  Series series{measured.impl, style_of(measured.impl)};
  const auto add = [&](std::size_t calls) {
    const double percent = 100 * static_cast<double>(calls) / static_cast<double>(seconds.size());
    const double time = seconds[calls - 1];
    series.points.push_back({.x = 1e6 * time,
                             .y = percent,
                             .note = concat(measured.impl, ": ", calls, " of ", seconds.size(),
                                            " calls took at least ", with_prefix(time, "s"))});
  };
  add(seconds.size());
  for (std::size_t calls = seconds.size() / 2; calls > 0; calls /= 2) add(calls);
  return series;
}

}  // namespace

Markup draw_latencies(Subjects subjects) {
  Gallery gallery;
  for (const Subject& subject : subjects) {
    // A comparison has no calls that are meant for this, but its own serve.
    Measurements all = subject.timed(study::latency);
    if (all.empty() && subject.timed(study::sizes).empty()) all = subject.timed(study::peers);
    for (const auto& [what, of_case] : group_by(all, &Measurement::what)) {
      Chart chart{name_shape(*of_case.front()) + ", " + subject.name,
                  {"Time of a call (µs)", Axis::Kind::logarithmic},
                  {"Calls at least that slow (%)", Axis::Kind::logarithmic}};
      for (const Measurement* measured : of_case) chart.add(tail_of(*measured));
      chart.caption = subject.credit() + concat("A batch of ", with_commas(what.batch), ".");
      gallery.add(describe(what), chart);
    }
  }
  return gallery.draw();
}

}  // namespace shoal::bench
