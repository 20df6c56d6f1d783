#include "report/subject.hpp"

#include <algorithm>
#include <array>

#include "results/rates.hpp"
#include "wording.hpp"

namespace shoal::bench {

Measurements Subject::timed(std::string_view study, std::string_view impl) const {
  Measurements found;
  for (const Measurement& measured : run->measurements) {
    if (measured.was_timed() && measured.device == processor->name &&
        measured.what.study == study && (impl.empty() || measured.impl == impl)) {
      found.push_back(&measured);
    }
  }
  return found;
}

Markup Subject::credit() const { return element("b", name) + (": " + processor->hardware + ". "); }

std::vector<Subject> subjects_of(std::span<const Run> runs) {
  std::vector<Subject> subjects;
  for (std::size_t r = 0; r < runs.size(); ++r) {
    for (const Processor& processor : runs[r].processors) {
      std::string name = processor.name;
      if (name == cpu_name) name = "CPU";
      if (name == gpu_name) name = "GPU";
      if (runs.size() > 1) name += concat(" of run ", r + 1);
      subjects.push_back({&runs[r], &processor, name});
    }
  }
  return subjects;
}

std::string name_operation(const Measurement& measured) {
  const Case& what = measured.what;
  return concat(what.op, " ", what.type, ", ", what.layout, " layout");
}

std::string name_shape(const Measurement& measured) {
  const Case& what = measured.what;
  return concat(what.op, " ", what.type, " ", describe_shape(what), ", ", what.layout, " layout");
}

int style_of(const std::string& impl) {
  static const std::map<std::string, int, std::less<>> styles{
      {"shoal", 0}, {"loop", 1},     {"mkl", 1},     {"cublas", 1},   {"openblas", 2},
      {"eigen", 3}, {"cusolver", 2}, {"libxsmm", 4}, {"portable", 5}, {"kokkosbatched", 6}};
  return styles.contains(impl) ? styles.at(impl) : 8;
}

Point point_for(const Measurement& measured, const Rounds& times, double x,
                const std::function<double(double)>& value_of, std::string_view unit) {
  const std::vector<double> seconds = flattened(times);
  const double middle = value_of(percentile(seconds, 50));
  const auto [low, high] =
      std::minmax({value_of(percentile(seconds, 5)), value_of(percentile(seconds, 95))});
  return {x, middle, low, high,
          concat(measured.impl, measured.variant.empty() ? "" : " (" + measured.variant + ")", "\n",
                 describe(measured.what), "\n", figure(middle), " ", unit, ", from ", figure(low),
                 " to ", figure(high), " in ", format_count(std::ssize(seconds), "call", "calls"))};
}

Point rate_point(const Measurement& measured, double x) {
  return point_for(
      measured, measured.seconds, x, [&](double seconds) { return gigaflops(measured, seconds); },
      "GFLOP/s");
}

void Gallery::add(const std::string& family, Chart chart) {
  auto found = std::ranges::find(families_, family, [](const auto& known) { return known.first; });
  if (found == families_.end()) found = families_.insert(found, {family, {}});
  found->second.push_back(std::move(chart));
}

Markup Gallery::draw() {
  Markup figures;
  for (auto& [family, charts] : families_) {
    align(charts);
    for (const Chart& chart : charts) figures += bench::draw(chart);
  }
  return figures.empty() ? figures : element("div", {{"class", "gallery"}}, figures);
}

}  // namespace shoal::bench
