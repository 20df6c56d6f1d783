#include "results/changes.hpp"

#include <optional>
#include <tuple>

#include "results/rates.hpp"
#include "results/speed_up.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

constexpr double confidence_of_change = 99;

/// The more measurements, the likelier a fluke, and any one fails the run. A few rounds cannot give
/// a higher confidence, so the interval must clear more of the threshold: all of it from 100 on.
double strictness(std::size_t measurements) {
  return std::clamp(std::log10(static_cast<double>(measurements)) / 2, 0.0, 1.0);
}

/// Other programs can only slow a round down, so the best one says most about the code.
double best_round(const Rounds& rounds) {
  double best = INFINITY;
  for (const std::vector<double>& round : rounds) best = std::min(best, percentile(round, 50));
  return best;
}

/// How many times as fast the hardware ran probes that owe nothing to Shoal's code.
std::map<std::string, double> drift_of(const Processor& before, const Processor& after) {
  std::map<std::string, double> ratios;
  if (!before.bandwidths.empty() && !after.bandwidths.empty()) {
    ratios["memory"] = bandwidth_roof(after, INFINITY) / bandwidth_roof(before, INFINITY);
  }
  for (const auto& [type, rate] : before.flops_per_second) {
    if (after.flops_per_second.contains(type)) {
      ratios["arithmetic"] = after.flops_per_second.at(type) / rate;
    }
  }
  return ratios;
}

std::string describe_change(const Rounds& then, const Rounds& now, const SpeedUp& gain) {
  return concat(with_prefix(median_of(then), "s"), " to ", with_prefix(median_of(now), "s"),
                ", a speed-up of ", describe(gain));
}

class Comparison {
 public:
  Comparison(const Run& before, const Run& after, double threshold)
      : before_(before),
        after_(after),
        threshold_(threshold),
        margin_(1 + threshold * strictness(after.measurements.size())) {}

  Changes find() {
    for (const Processor& processor : after_.processors) compare_hardware(processor);
    compare_builds();
    for (const auto& caveat : before_.caveats()) found_.warnings.push_back("the old run " + caveat);
    for (const auto& caveat : after_.caveats()) found_.warnings.push_back("the new run " + caveat);

    std::map<Key, const Measurement*> earlier;
    for (const Measurement& measured : before_.measurements) earlier[key_of(measured)] = &measured;
    for (const Measurement& measured : after_.measurements) {
      const auto match = earlier.find(key_of(measured));
      if (match == earlier.end()) continue;
      ++found_.common;
      compare(*match->second, measured);
    }
    warn_of("only in the old run", std::ssize(before_.measurements) - found_.common);
    warn_of("only in the new run", std::ssize(after_.measurements) - found_.common);
    return found_;
  }

 private:
  using Key = std::tuple<Case, std::string, std::string>;

  static Key key_of(const Measurement& measured) {
    return {measured.what, measured.device, measured.impl};
  }

  void warn_of(std::string_view which, std::int64_t count) {
    if (count == 0) return;
    found_.warnings.push_back(
        concat(format_count(count, "measurement", "measurements"), " ", which));
  }

  void compare_hardware(const Processor& now) {
    const Processor* const then = before_.processor(now.name);
    if (then == nullptr) return;
    if (then->hardware != now.hardware) {
      found_.warnings.push_back(
          concat("the hardware differs: ", then->hardware, " before, and ", now.hardware, " now"));
      return;
    }
    for (const auto& [part, ratio] : drift_of(*then, now)) {
      if (std::max(ratio, 1 / ratio) <= 1 + threshold_) continue;
      found_.warnings.push_back(concat("the ", now.name, "'s own ", part, " ran ", figure(ratio),
                                       " times as fast as before, which may explain a change"));
    }
  }

  void compare_builds() {
    std::map<std::string, std::array<std::string, 2>> settings;
    for (const auto& [name, value] : before_.build) settings[name][0] = value;
    for (const auto& [name, value] : after_.build) settings[name][1] = value;
    for (const auto& [name, values] : settings) {
      if (values[0] == values[1]) continue;
      found_.warnings.push_back(concat(name, " was '", values[0], "', and is '", values[1], "'"));
    }
  }

  void compare(const Measurement& then, const Measurement& now) {
    const auto add = [&](const std::string& verdict, bool is_worse) {
      found_.changes.push_back(
          {concat(describe(now.what), ": ", now.impl, " on the ", now.device,
                  now.what.study == study::peers ? "" : ", among the " + now.what.study),
           verdict, is_worse && now.is_ours()});
    };
    if (then.failure.empty() && !now.failure.empty()) add("now fails: " + now.failure, true);
    if (!then.failure.empty() && now.was_timed()) add("no longer fails", false);
    if (!then.was_timed() || !now.was_timed()) return;
    if (then.fast_path != now.fast_path) {
      add(now.fast_path ? "gained a fast path" : "lost its fast path", then.fast_path);
    }

    if (now.is_ours() && !has_enough_rounds(then.seconds, now.seconds)) ++found_.undecided;
    if (const auto gain = change_in(then.seconds, now.seconds)) {
      add(describe_change(then.seconds, now.seconds, *gain), gain->is_loss());
    }
    // Shoal's own part of these times has just been judged. The rest is the link's.
    if (const auto gain = change_in(then.seconds_with_transfers, now.seconds_with_transfers)) {
      add("with transfers, " +
              describe_change(then.seconds_with_transfers, now.seconds_with_transfers, *gain),
          false);
    }
  }

  /// The speed-up, if it is beyond the threshold and the noise.
  [[nodiscard]] std::optional<SpeedUp> change_in(const Rounds& then, const Rounds& now) const {
    if (!has_enough_rounds(then, now)) return std::nullopt;
    const double by_median = median_of(then) / median_of(now);
    const double by_best = best_round(then) / best_round(now);
    const bool seems_slower = std::max(by_median, by_best) < 1 / (1 + threshold_);
    const bool seems_faster = std::min(by_median, by_best) > 1 + threshold_;
    if (!seems_slower && !seems_faster) return std::nullopt;

    const SpeedUp gain = speed_up(then, now, confidence_of_change);
    if (gain.low <= margin_ && gain.high >= 1 / margin_) return std::nullopt;
    return gain;
  }

  const Run& before_;
  const Run& after_;
  double threshold_;
  /// What the whole interval must lie beyond.
  double margin_;
  Changes found_;
};

}  // namespace

Changes find_changes(const Run& before, const Run& after, double threshold) {
  return Comparison(before, after, threshold).find();
}

}  // namespace shoal::bench
