#include "report/sections.hpp"
#include "results/rates.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

/// Up from the left at the bandwidth's slope, and then level.
Series roof(const std::string& name, Series::Look look, double bytes_per_second,
            double flops_per_second, const Axis& intensities) {
  const double ridge = flops_per_second / bytes_per_second;
  Series series{concat(name, ", ", figure(1e-9 * bytes_per_second), " GB/s"), 6, look};
  for (const double x :
       {std::min(intensities.least, ridge), ridge, std::max(intensities.most, ridge)}) {
    series.points.push_back({x, 1e-9 * bytes_per_second * std::min(x, ridge)});
  }
  return series;
}

Chart roofline(const Subject& subject, const std::string& type, const Measurements& ours) {
  Chart chart{concat("Roofline in ", type, ", ", subject.name),
              {"Arithmetic intensity (flop/byte)", Axis::Kind::logarithmic},
              {"Rate (GFLOP/s)", Axis::Kind::logarithmic}};
  const Processor& processor = *subject.processor;
  std::vector<double> batch_bytes;
  int style = 0;
  for (const auto& [op, of_op] : group_by(ours, [](const auto& m) { return m.what.op; })) {
    Series series{op, style++, Series::Look::marks};
    for (const Measurement* measured : of_op) {
      Point& point = series.points.emplace_back(rate_point(*measured, intensity(*measured)));
      if (const auto share = share_of_roofline(*measured, processor)) {
        point.note += concat("\n", figure(100 * *share), "% of its roof");
      }
      batch_bytes.push_back(measured->bytes * static_cast<double>(measured->what.batch));
    }
    chart.add(series);
  }

  chart.caption = subject.credit();
  if (!processor.flops_per_second.contains(type) || processor.bandwidths.empty()) return chart;
  const double peak = processor.flops_per_second.at(type);
  const double from_memory = bandwidth_roof(processor, INFINITY);
  const double from_cache = bandwidth_roof(processor, percentile(batch_bytes, 50));
  chart.add(roof("memory", Series::Look::line, from_memory, peak, chart.x));
  if (from_cache > 1.1 * from_memory) {
    chart.add(roof("cache", Series::Look::dashes, from_cache, peak, chart.x));
  }
  chart.caption += concat("Its arithmetic peaks at ", figure(1e-9 * peak), " GFLOP/s.");
  return chart;
}

}  // namespace

Markup draw_rooflines(Subjects subjects) {
  Gallery gallery;
  for (const Subject& subject : subjects) {
    for (const auto& [type, ours] : group_by(subject.timed(study::peers, shoal_name),
                                             [](const auto& m) { return m.what.type; })) {
      gallery.add(type, roofline(subject, type, ours));
    }
  }
  return gallery.draw();
}

}  // namespace shoal::bench
