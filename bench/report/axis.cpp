#include "report/axis.hpp"

#include <algorithm>

#include "wording.hpp"

namespace shoal::bench {
namespace {

constexpr double most_steps = 6;
constexpr double largest_spelled_out = 999'999;

Tick tick_at(double value) {
  if (value >= 1000 && value <= largest_spelled_out)
    return {value, with_commas(std::llround(value))};
  if (value >= 1e6 && value < 1e9) return {value, concat(value / 1e6, "M")};
  return {value, concat(std::setprecision(3), value)};
}

std::vector<Tick> linear_ticks(double high) {
  double step = std::pow(10, std::floor(std::log10(high / most_steps)));
  for (const double factor : {2.0, 2.5, 2.0}) {
    if (high / step >= most_steps + 1) step *= factor;
  }
  std::vector<Tick> ticks;
  for (int k = 0; k * step <= high; ++k) ticks.push_back(tick_at(k * step));
  return ticks;
}

/// `low` and `high` are decimal logarithms.
std::vector<Tick> ticks_at_powers(double base, double low, double high,
                                  std::initializer_list<double> multiples) {
  const double first = std::floor(low / std::log10(base));
  const double last = high / std::log10(base);
  double step = std::max(1.0, std::ceil((high - low) / std::log10(base) / most_steps));
  if (base == 2 && step > 1) step += std::fmod(step, 2);  // Batch counts go in powers of four.
  std::vector<Tick> ticks;
  for (double power = std::floor(first / step) * step; power <= last; power += step) {
    for (const double multiple : multiples) {
      const double value = multiple * std::pow(base, power);
      if (low <= std::log10(value) && std::log10(value) <= high) ticks.push_back(tick_at(value));
    }
  }
  return ticks;
}

}  // namespace

Scale::Scale(const Axis& axis, double start, double end)
    : kind_(axis.kind), start_(start), end_(end), low_(0), high_(1.04 * axis.most) {
  if (kind_ == Axis::Kind::linear) return;
  // Wide enough for two ticks, and with a margin for the marks.
  constexpr double least_span = 0.75;
  const double span = std::log10(axis.most / axis.least);
  const double margin = std::max(0.04 * span, (least_span - span) / 2);
  low_ = std::log10(axis.least) - margin;
  high_ = std::log10(axis.most) + margin;
  if (kind_ == Axis::Kind::counts && axis.most > largest_spelled_out) {
    kind_ = Axis::Kind::logarithmic;
  }
}

double Scale::transformed(double value) const {
  return kind_ == Axis::Kind::linear ? value : std::log10(value);
}

double Scale::operator()(double value) const {
  return std::lerp(start_, end_,
                   std::clamp((transformed(value) - low_) / (high_ - low_), 0.0, 1.0));
}

std::vector<Tick> Scale::ticks() const {
  if (kind_ == Axis::Kind::linear) return linear_ticks(high_);
  if (kind_ == Axis::Kind::counts) return ticks_at_powers(2, std::max(low_, 0.0), high_, {1});
  if (high_ - low_ <= 2) return ticks_at_powers(10, low_, high_, {1, 2, 5});
  return ticks_at_powers(10, low_, high_, {1});
}

}  // namespace shoal::bench
