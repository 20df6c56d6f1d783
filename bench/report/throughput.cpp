// Throughput against the order, and against the batch count.
#include "report/sections.hpp"
#include "results/crossover.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

constexpr std::string_view rate_unit = "matrices/µs";

Point matrices_point(const Measurement& measured, const Rounds& times) {
  const auto batch = static_cast<double>(measured.what.batch);
  return point_for(
      measured, times, batch, [=](double seconds) { return 1e-6 * batch / seconds; }, rate_unit);
}

Axis matrices_axis(Axis::Kind kind) { return {concat("Throughput (", rate_unit, ")"), kind}; }

Chart every_size(const Subject& subject, const std::string& title, const Measurements& ours) {
  Chart chart{title + ", " + subject.name,
              {"Order n (columns)", Axis::Kind::linear},
              {"Rate (GFLOP/s)", Axis::Kind::linear}};
  Series series{std::string(shoal_name), 0, Series::Look::line};
  std::int64_t least_batch = INT64_MAX;
  std::int64_t largest_batch = 0;
  for (const Measurement* measured : ours) {
    const Case& what = measured->what;
    series.points.push_back(rate_point(*measured, static_cast<double>(what.n)));
    if (measured->tile > 0 && what.n % measured->tile == 0) {
      chart.boundaries.push_back(static_cast<double>(what.n));
    }
    least_batch = std::min(least_batch, what.batch);
    largest_batch = std::max(largest_batch, what.batch);
  }
  chart.add(series);
  chart.boundary_name = "fills whole tiles";
  chart.caption = subject.credit() + concat("The batch shrinks from ", with_commas(largest_batch),
                                            " to ", with_commas(least_batch), " as n grows.");
  return chart;
}

Chart first_waves(const Subject& subject, const std::string& title, const Measurements& ours) {
  Chart chart{title + ", " + subject.name,
              {"Batch (matrices)", Axis::Kind::linear},
              matrices_axis(Axis::Kind::linear)};
  Series series{std::string(shoal_name), 0};
  for (const Measurement* measured : ours) {
    series.points.push_back(matrices_point(*measured, measured->seconds));
    if (measured->wave > 0 && measured->what.batch % measured->wave == 0) {
      chart.boundaries.push_back(static_cast<double>(measured->what.batch));
    }
  }
  chart.add(series);
  chart.boundary_name = "fills whole waves";
  const std::int64_t wave = ours.back()->wave;
  chart.caption = subject.credit() + (wave > 0 ? "A wave is " + with_commas(wave) + " matrices."
                                               : "This kernel does not tell its wave.");
  return chart;
}

/// All of a run's processors on one chart.
Chart all_batches(Subjects of_run, const std::string& title, const Measurements& ours) {
  Chart chart{
      title, {"Batch (matrices)", Axis::Kind::counts}, matrices_axis(Axis::Kind::logarithmic)};
  int style = 0;
  for (const Subject& subject : of_run) {
    Series alone{subject.name, style++};
    Series with_transfers{subject.name + " with transfers", alone.style + 1};
    for (const Measurement* measured : ours) {
      if (measured->device != subject.processor->name) continue;
      alone.points.push_back(matrices_point(*measured, measured->seconds));
      if (measured->seconds_with_transfers.empty()) continue;
      with_transfers.points.push_back(matrices_point(*measured, measured->seconds_with_transfers));
    }
    chart.add(alone);
    chart.add(with_transfers);
    chart.caption += subject.credit();
  }
  if (const auto crossover = find_crossover(*of_run.front().run, ours.front()->what)) {
    chart.caption += describe(*crossover);
  }
  return chart;
}

}  // namespace

Markup draw_sizes(Subjects subjects) {
  Gallery gallery;
  for (const Subject& subject : subjects) {
    for (const auto& [title, ours] : group_by(subject.timed(study::sizes), name_operation)) {
      gallery.add(concat(title, subject.processor->name), every_size(subject, title, ours));
    }
  }
  for (const Subject& subject : subjects) {
    for (const auto& [title, ours] : group_by(subject.timed(study::waves), name_shape)) {
      gallery.add(concat(title, subject.processor->name), first_waves(subject, title, ours));
    }
  }
  return gallery.draw();
}

Markup draw_batches(Subjects subjects) {
  Gallery gallery;
  while (!subjects.empty()) {
    const Subjects of_run = subjects.first(subjects.front().run->processors.size());
    Measurements all;
    for (const Subject& subject : of_run) {
      std::ranges::copy(subject.timed(study::batches, shoal_name), std::back_inserter(all));
    }
    for (const auto& [title, ours] : group_by(all, name_shape)) {
      gallery.add(title, all_batches(of_run, title, ours));
    }
    subjects = subjects.subspan(of_run.size());
  }
  return gallery.draw();
}

}  // namespace shoal::bench
