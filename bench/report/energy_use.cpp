#include "report/sections.hpp"
#include "results/rates.hpp"
#include "wording.hpp"

namespace shoal::bench {

Markup draw_energy(Subjects subjects) {
  Gallery gallery;
  Markup excuses;
  for (const Subject& subject : subjects) {
    Measurements metered;
    for (const Measurement& measured : subject.run->measurements) {
      if (measured.device == subject.processor->name && measured.was_timed() && measured.watts) {
        metered.push_back(&measured);
      }
    }
    const std::string& source = subject.processor->energy_source;
    if (metered.empty()) {
      const bool has_meter = !source.starts_with("unavailable");
      excuses +=
          element("p", element("b", subject.name) + ": " +
                           (has_meter ? "unavailable: no reading from " : "") + source + ".");
    }
    for (const auto& [title, all] : group_by(metered, name_shape)) {
      Chart chart{title + ", " + subject.name,
                  {"Batch (matrices)", Axis::Kind::counts},
                  {"Energy per matrix (µJ)", Axis::Kind::logarithmic}};
      for (const auto& [impl, of_impl] : group_by(all, &Measurement::impl)) {
        Series series{impl, style_of(impl)};
        for (const Measurement* measured : of_impl) {
          const auto microjoules = [&](double seconds) {
            return 1e6 * joules_per_matrix(*measured, seconds).value();
          };
          series.points.push_back(point_for(*measured, measured->seconds,
                                            static_cast<double>(measured->what.batch), microjoules,
                                            "µJ"));
        }
        chart.add(series);
      }
      chart.caption = subject.credit() + concat("From ", source, ".");
      gallery.add(title, chart);
    }
  }
  return gallery.draw() + excuses;
}

}  // namespace shoal::bench
