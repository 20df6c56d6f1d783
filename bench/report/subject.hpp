// One processor of one run, and the ways in which the report picks and plots its measurements.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "report/chart.hpp"
#include "results/run.hpp"

namespace shoal::bench {

using Measurements = std::vector<const Measurement*>;

struct Subject {
  const Run* run;
  const Processor* processor;
  /// As in "CPU", or "CPU of run 2" where there are several.
  std::string name;

  /// Those that have times. An empty `impl` stands for any.
  [[nodiscard]] Measurements timed(std::string_view study, std::string_view impl = "") const;
  /// Its name and its hardware.
  [[nodiscard]] Markup credit() const;
};

using Subjects = std::span<const Subject>;

std::vector<Subject> subjects_of(std::span<const Run> runs);

/// In the order in which the keys first appear.
template <class KeyOf>
auto group_by(const Measurements& measurements, const KeyOf& key_of) {
  using Key = std::decay_t<std::invoke_result_t<KeyOf, const Measurement&>>;
  std::vector<std::pair<Key, Measurements>> groups;
  std::map<Key, std::size_t> places;
  for (const Measurement* measured : measurements) {
    const auto [place, is_new] = places.try_emplace(std::invoke(key_of, *measured), groups.size());
    if (is_new) groups.push_back({place->first, {}});
    groups[place->second].second.push_back(measured);
  }
  return groups;
}

/// As in "solve f64, row layout".
std::string name_operation(const Measurement& measured);
/// As in "solve f64 16×16, row layout".
std::string name_shape(const Measurement& measured);

/// Each implementation has the same look on every chart.
int style_of(const std::string& impl);

/// At `value_of(seconds)` of the median time, with a whisker from the 5th to the 95th percentile.
Point point_for(const Measurement& measured, const Rounds& times, double x,
                const std::function<double(double)>& value_of, std::string_view unit);
/// The same in GFLOP/s.
Point rate_point(const Measurement& measured, double x);

/// Charts that belong together, such as those of several machines, are drawn next to each other and
/// on the same axes.
class Gallery {
 public:
  void add(const std::string& family, Chart chart);
  [[nodiscard]] Markup draw();

 private:
  std::vector<std::pair<std::string, std::vector<Chart>>> families_;
};

}  // namespace shoal::bench
