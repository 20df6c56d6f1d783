// The batching explorer. Every choice is on the page already, and the script only reveals one.
#include "report/sections.hpp"
#include "results/batching_model.hpp"
#include "results/speed_up.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

struct Pair {
  const Measurement* batched;
  const Measurement* loop;

  [[nodiscard]] double batch() const { return static_cast<double>(batched->what.batch); }
};

/// One size on one processor.
struct View {
  BatchingModel model;
  std::vector<Pair> pairs;
};

std::optional<View> view_of(const Subject& subject, const Measurement& launch,
                            Measurements batched) {
  std::ranges::sort(batched, {}, [](const Measurement* measured) { return measured->what.batch; });
  if (batched.front()->what.batch != 1) return std::nullopt;
  const Measurement* const best = std::ranges::min(batched, {}, [](const Measurement* measured) {
    return median_of(measured->seconds) / static_cast<double>(measured->what.batch);
  });
  View view{BatchingModel::fit(median_of(launch.seconds), median_of(batched.front()->seconds),
                               median_of(best->seconds), static_cast<double>(best->what.batch)),
            {}};
  for (const Measurement* measured : batched) {
    const Measurement* const loop = subject.run->find(measured->what, measured->device, loop_name);
    if (loop != nullptr) view.pairs.push_back({measured, loop});
  }
  if (view.pairs.empty()) return std::nullopt;
  return view;
}

Chart chart_of(const Subject& subject, const View& view) {
  Chart chart{name_shape(*view.pairs.front().batched),
              {"Batch B (matrices)", Axis::Kind::counts},
              {"Time for the batch (µs)", Axis::Kind::logarithmic}};
  Series batched{"one call", 0, Series::Look::marks};
  Series batched_model{"launch + kernel(B)", 0, Series::Look::dashes};
  Series loop{"a loop of calls", 1, Series::Look::marks};
  Series loop_model{"B·(launch + kernel)", 1, Series::Look::dashes};
  const auto microseconds = [](double seconds) { return 1e6 * seconds; };
  for (const Pair& pair : view.pairs) {
    const double batch = pair.batch();
    batched.points.push_back(
        point_for(*pair.batched, pair.batched->seconds, batch, microseconds, "µs"));
    loop.points.push_back(point_for(*pair.loop, pair.loop->seconds, batch, microseconds, "µs"));
    batched_model.points.push_back({batch, 1e6 * view.model.batched(batch)});
    loop_model.points.push_back({batch, 1e6 * view.model.loop(batch)});
  }
  for (const Series& series : {loop, loop_model, batched, batched_model}) chart.add(series);
  chart.caption =
      subject.credit() + concat("The model's launch takes ", with_prefix(view.model.launch, "s"),
                                ". Its kernel takes ", with_prefix(view.model.lone_kernel, "s"),
                                " for one matrix, and ", with_prefix(view.model.per_matrix, "s"),
                                " for each in the best batch.");
  return chart;
}

std::string describe_times(const Rounds& times) {
  const std::vector<double> seconds = flattened(times);
  return concat(with_prefix(percentile(seconds, 50), "s"), " (",
                with_prefix(percentile(seconds, 5), "s"), " to ",
                with_prefix(percentile(seconds, 95), "s"), ")");
}

Markup readout(const BatchingModel& model, const Pair& pair) {
  const double loop = median_of(pair.loop->seconds);
  const double batched = median_of(pair.batched->seconds);
  const double loop_model = model.loop(pair.batch());
  const double batched_model = model.batched(pair.batch());
  const double longest = std::max({loop, batched, loop_model, batched_model});
  const auto bar = [&](const char* name, const char* look, double seconds,
                       const std::string& text) {
    const std::string style = concat("width:", figure(100 * seconds / longest), "%");
    return element("p", element("b", name) + " " + text) +
           element("div", {{"class", concat("bar ", look)}, {"style", style}});
  };
  const Markup verdict =
      element("p", {{"class", "verdict"}},
              concat("One call on ", with_commas(pair.batched->what.batch), " has a speed-up of ",
                     describe(speed_up(pair.loop->seconds, pair.batched->seconds)),
                     ". The model says ", figure(loop_model / batched_model), "×."));
  return element(
      "div", {{"data-batch", with_commas(pair.batched->what.batch)}},
      bar("A loop of calls", "loop", loop, describe_times(pair.loop->seconds)) +
          bar("B·(launch + kernel)", "loop model", loop_model, with_prefix(loop_model, "s")) +
          bar("One call", "batched", batched, describe_times(pair.batched->seconds)) +
          bar("launch + kernel(B)", "batched model", batched_model,
              with_prefix(batched_model, "s")) +
          verdict);
}

Markup control(const char* name, const char* id) {
  return element("label", Markup(name) + " " + element("select", {{"id", id}}));
}

constexpr std::string_view script = R"js(
(() => {
  const views = [...document.querySelectorAll('#explorer [data-size]')];
  // Offers these values, keeps the choice if it is still among them, and returns it.
  const offer = (id, values, fallback) => {
    const select = document.getElementById(id);
    const earlier = select.value;
    select.replaceChildren(...[...new Set(values)].map(value => new Option(value, value)));
    select.value = values.includes(earlier) ? earlier : fallback;
    return select.value;
  };
  const update = () => {
    const processors = views.map(view => view.dataset.processor);
    const processor = offer('explorer-processor', processors, processors[0]);
    const own = views.filter(view => view.dataset.processor === processor);
    const sizes = own.map(view => view.dataset.size);
    const shown = own[sizes.indexOf(offer('explorer-size', sizes, sizes[0]))];
    const readouts = [...shown.querySelectorAll('[data-batch]')];
    const batches = readouts.map(readout => readout.dataset.batch);
    const batch = offer('explorer-batch', batches, batches[batches.length - 1]);
    for (const view of views) view.hidden = view !== shown;
    for (const readout of readouts) readout.hidden = readout.dataset.batch !== batch;
  };
  document.getElementById('explorer').addEventListener('change', update);
  update();
})();
)js";

}  // namespace

Markup draw_explorer(Subjects subjects) {
  Markup views;
  for (const Subject& subject : subjects) {
    const Measurements launches = subject.timed(study::launch, shoal_name);
    if (launches.empty()) continue;
    for (const auto& [title, batched] :
         group_by(subject.timed(study::batches, shoal_name), name_shape)) {
      const std::optional<View> view = view_of(subject, *launches.front(), batched);
      if (!view) continue;
      Markup readouts;
      for (const Pair& pair : view->pairs) readouts += readout(view->model, pair);
      views += element(
          "div",
          {{"class", "gallery"},
           {"data-processor", subject.name},
           {"data-size", describe_shape(batched.front()->what)}},
          element("div", {{"aria-live", "polite"}}, readouts) + draw(chart_of(subject, *view)));
    }
  }
  if (views.empty()) return views;
  const Markup controls = control("Processor", "explorer-processor") +
                          control("Size", "explorer-size") + control("Batch B", "explorer-batch");
  return element("div", {{"id", "explorer"}},
                 element("div", {{"class", "controls"}}, controls) + views) +
         element("script", Markup::verbatim(script));
}

}  // namespace shoal::bench
