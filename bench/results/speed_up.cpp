#include "results/speed_up.hpp"

#include <random>
#include <utility>

#include "wording.hpp"

namespace shoal::bench {
namespace {

constexpr int resamples = 1000;
/// With three, the interval misses the truth twice as often as it claims.
constexpr std::size_t least_rounds = 5;
/// More would take longer, and could only narrow the interval by what the rounds swamp.
constexpr std::size_t most_draws_from_round = 64;
constexpr std::size_t most_rounds_drawn = 64;

/// The standard's distributions differ between libraries, and its engines do not.
template <class Item>
const Item& draw(const std::vector<Item>& items, std::mt19937_64& random) {
  return items[random() % items.size()];
}

double resampled_median(const Rounds& rounds, std::mt19937_64& random) {
  std::vector<double> values;
  for (std::size_t r = 0; r < std::min(rounds.size(), most_rounds_drawn); ++r) {
    const std::vector<double>& round = draw(rounds, random);
    for (std::size_t v = 0; v < std::min(round.size(), most_draws_from_round); ++v) {
      values.push_back(draw(round, random));
    }
  }
  return percentile(std::move(values), 50);
}

}  // namespace

bool has_enough_rounds(const Rounds& baseline, const Rounds& rival) {
  return std::min(baseline.size(), rival.size()) >= least_rounds;
}

SpeedUp speed_up(const Rounds& baseline, const Rounds& rival, double confidence_percent) {
  std::mt19937_64 random;
  std::vector<double> ratios(resamples);
  for (double& ratio : ratios) {
    ratio = resampled_median(baseline, random);
    ratio /= resampled_median(rival, random);
  }
  const double ratio = median_of(baseline) / median_of(rival);
  const double tail = (100 - confidence_percent) / 2;
  return {ratio, std::min(ratio, percentile(ratios, tail)),
          std::max(ratio, percentile(ratios, 100 - tail)), has_enough_rounds(baseline, rival)};
}

std::string describe(const SpeedUp& speed_up) {
  if (!speed_up.has_enough_rounds) return concat(figure(speed_up.ratio), "× (too few rounds)");
  return concat(figure(speed_up.ratio), "× (", figure(speed_up.low), " to ", figure(speed_up.high),
                speed_up.is_gain() || speed_up.is_loss() ? ")" : ", within noise)");
}

}  // namespace shoal::bench
