#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "report/axis.hpp"
#include "report/markup.hpp"

namespace shoal::bench {

struct Point {
  double x;
  double y;
  double low = y;  ///< The ends of its whisker.
  double high = y;
  std::string note = {};  ///< Shown under the pointer.
};

struct Series {
  enum class Look : std::uint8_t { joined_marks, marks, line, dashes };

  std::string name;
  /// Chooses a colour, and a mark that tells it apart without the colour.
  int style;
  Look look = Look::joined_marks;
  std::vector<Point> points = {};
};

struct Chart {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series = {};
  /// Places along x that get an upright line, and the legend's word for them.
  std::vector<double> boundaries = {};
  std::string boundary_name = {};
  /// Goes under the picture.
  Markup caption = {};

  /// Widens the axes to hold it. An empty one is left out.
  void add(Series more);
};

/// Gives them all the same ranges, so that the eye can compare them.
void align(std::span<Chart> charts);

/// A figure, whose SVG needs nothing from the page. Nothing if the chart is empty.
Markup draw(const Chart& chart);

}  // namespace shoal::bench
