#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace shoal::bench {

struct Axis {
  enum class Kind : std::uint8_t {
    linear,  ///< From zero.
    logarithmic,
    counts,  ///< Logarithmic, with ticks at powers of two.
  };

  std::string label;  ///< With the unit.
  Kind kind;
  double least = INFINITY;
  double most = 0;

  /// Values are positive.
  void include(double value) {
    least = std::fmin(least, value);
    most = std::fmax(most, value);
  }
};

struct Tick {
  double value;
  std::string label;
};

/// An axis between two coordinates of the picture.
class Scale {
 public:
  Scale(const Axis& axis, double start, double end);

  /// Values beyond the axis land on its ends.
  double operator()(double value) const;
  /// At most seven, with labels short enough not to touch.
  [[nodiscard]] std::vector<Tick> ticks() const;

 private:
  [[nodiscard]] double transformed(double value) const;

  Axis::Kind kind_;
  double start_;
  double end_;
  double low_;  ///< These two are transformed.
  double high_;
};

}  // namespace shoal::bench
