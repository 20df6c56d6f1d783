#include "report/chart.hpp"

#include <algorithm>
#include <array>

#include "wording.hpp"

namespace shoal::bench {
namespace {

// In pixels, at the size that suits a phone.
constexpr double width = 380;
constexpr double left = 66;
constexpr double right = width - 24;
constexpr double top = 30;
constexpr double bottom = 220;
constexpr double legend_top = bottom + 56;
constexpr double legend_pitch = 18;
/// Few letters of a sans-serif face are wider.
constexpr double letter_width = 7.4;

constexpr const char* ink = "#222";
constexpr const char* grid_colour = "#e4e4e4";
constexpr const char* boundary_colour = "#999";
constexpr const char* boundary_dashes = "2 3";

constexpr int style_count = 7;

/// Okabe and Ito's palette for colour-blind readers, without its pale yellow.
const char* colour_of(int style) {
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                               "#e69f00", "#56b4e9", "#000000"};
  return colours.at(style % style_count);
}

/// A path from the centre of the mark.
const char* shape_of(int style) {
  constexpr std::array shapes{
      "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0 -7 0",                     // disc
      "m-3 -3h6v6h-6z",                                                   // square
      "m0 -4.2l4.2 7.2h-8.4z",                                            // triangle
      "m0 -4.5l4.5 4.5l-4.5 4.5l-4.5 -4.5z",                              // diamond
      "m0 4.2l4.2 -7.2h-8.4z",                                            // wedge
      "m-1.3 -4.3h2.6v3h3v2.6h-3v3h-2.6v-3h-3v-2.6h3z",                   // plus
      "m0 -2l2 -2l2 2l-2 2l2 2l-2 2l-2 -2l-2 2l-2 -2l2 -2l-2 -2l2 -2z"};  // cross
  return shapes.at(style % style_count);
}

std::string place(double x, double y) {
  return concat(std::fixed, std::setprecision(1), x, " ", y);
}

std::string shortened(const std::string& text, int most_letters) {
  int letters = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (starts_letter(text[i]) && ++letters > most_letters) return text.substr(0, i) + "…";
  }
  return text;
}

Markup label(double x, double y, const char* anchor, const std::string& text) {
  return element("text", {{"x", x}, {"y", y}, {"text-anchor", anchor}}, text);
}

Markup stroke(const std::string& path, const char* colour, double thickness,
              const char* dashes = "none") {
  return element("path", {{"d", path},
                          {"fill", "none"},
                          {"stroke", colour},
                          {"stroke-width", thickness},
                          {"stroke-dasharray", dashes}});
}

Markup series_line(const Series& series, const std::string& path) {
  if (series.look == Series::Look::marks) return {};
  return stroke(path, colour_of(series.style), series.style == 0 ? 2.2 : 1.5,
                series.look == Series::Look::dashes ? "6 4" : "none");
}

Markup series_mark(const Series& series, double x, double y, const std::string& note) {
  const bool is_shown =
      series.look == Series::Look::marks || series.look == Series::Look::joined_marks;
  if (!is_shown && note.empty()) return {};
  // When the styles start again, their marks are hollow.
  const bool is_hollow = series.style >= style_count;
  const char* const colour = is_shown ? colour_of(series.style) : "transparent";
  return element("path",
                 {{"d", "M" + place(x, y) + shape_of(series.style)},
                  {"fill", is_hollow ? "#fff" : colour},
                  {"stroke", is_hollow ? colour : "none"}},
                 note.empty() ? Markup() : element("title", note));
}

class Picture {
 public:
  explicit Picture(const Chart& chart)
      : chart_(chart), x_(chart.x, left, right), y_(chart.y, bottom, top) {}

  Markup svg() {
    Markup body = axes();
    for (const double boundary : chart_.boundaries) {
      body += stroke(concat("M", place(x_(boundary), top), "V", bottom), boundary_colour, 1,
                     boundary_dashes);
    }
    Markup plots;  // The first lies on top.
    for (const Series& series : chart_.series) plots = plot(series) + plots;
    body += plots + legend();
    const double height = legend_y_ + 12;
    const Markup paper = element("rect", {{"width", width}, {"height", height}, {"fill", "#fff"}});
    return element("svg",
                   {{"xmlns", "http://www.w3.org/2000/svg"},
                    {"viewBox", concat("0 0 ", width, " ", height)},
                    {"role", "img"},
                    {"aria-label", chart_.title},
                    {"font-family", "Helvetica, Arial, sans-serif"},
                    {"font-size", 12},
                    {"fill", ink}},
                   paper + body);
  }

 private:
  [[nodiscard]] Markup axes() const {
    Markup drawn = element("text", {{"x", 8}, {"y", 18}, {"font-weight", "bold"}},
                           shortened(chart_.title, 54));
    for (const Tick& tick : y_.ticks()) {
      drawn += stroke(concat("M", place(left, y_(tick.value)), "H", right), grid_colour, 1);
      drawn += label(left - 5, y_(tick.value) + 4, "end", tick.label);
    }
    for (const Tick& tick : x_.ticks()) {
      drawn += stroke(concat("M", place(x_(tick.value), bottom), "v4"), ink, 1);
      drawn += label(x_(tick.value), bottom + 18, "middle", tick.label);
    }
    drawn += stroke(concat("M", place(left, top), "V", bottom, "H", right), ink, 1);
    drawn += label((left + right) / 2, bottom + 35, "middle", chart_.x.label);
    return drawn + element("g", {{"transform", "rotate(-90)"}},
                           label(-(top + bottom) / 2, 12, "middle", chart_.y.label));
  }

  [[nodiscard]] Markup plot(const Series& series) const {
    std::string line;
    std::string whiskers;
    Markup marks;
    for (const Point& point : series.points) {
      const double x = x_(point.x);
      line.append(line.empty() ? "M" : "L").append(place(x, y_(point.y)));
      if (point.low < point.high) {
        whiskers += concat("M", place(x, y_(point.low)), "L", place(x, y_(point.high)));
      }
      marks += series_mark(series, x, y_(point.y), point.note);
    }
    return element("g", {{"opacity", 0.5}}, stroke(whiskers, colour_of(series.style), 1)) +
           series_line(series, line) + marks;
  }

  Markup legend() {
    Markup drawn;
    for (const Series& series : chart_.series) {
      const double x = legend_entry(series.name, drawn);
      drawn += series_line(series, concat("M", place(x, legend_y_ - 4), "h18"));
      drawn += series_mark(series, x + 9, legend_y_ - 4, "");
    }
    if (!chart_.boundaries.empty()) {
      const double x = legend_entry(chart_.boundary_name, drawn);
      drawn += stroke(concat("M", place(x + 9, legend_y_ - 11), "v14"), boundary_colour, 1,
                      boundary_dashes);
    }
    return drawn;
  }

  /// Writes the name where there is room, and returns where its sample starts.
  double legend_entry(const std::string& name, Markup& drawn) {
    const std::string text = shortened(name, 40);
    const double length = 30 + letter_width * static_cast<double>(count_letters(text));
    if (legend_x_ + length > width) {
      legend_x_ = 8;
      legend_y_ += legend_pitch;
    }
    drawn += label(legend_x_ + 22, legend_y_, "start", text);
    return std::exchange(legend_x_, legend_x_ + length);
  }

  const Chart& chart_;
  Scale x_;
  Scale y_;
  double legend_x_ = 8;
  double legend_y_ = legend_top;
};

}  // namespace

void Chart::add(Series more) {
  if (more.points.empty()) return;
  std::ranges::stable_sort(more.points, {}, &Point::x);
  for (const Point& point : more.points) {
    x.include(point.x);
    for (const double value : {point.low, point.y, point.high}) y.include(value);
  }
  series.push_back(std::move(more));
}

void align(std::span<Chart> charts) {
  const auto widen = [](Axis& axis, const Axis& other) {
    axis.least = std::min(axis.least, other.least);
    axis.most = std::max(axis.most, other.most);
  };
  for (Chart& chart : charts) {
    for (const Chart& other : charts) {
      widen(chart.x, other.x);
      widen(chart.y, other.y);
    }
  }
}

Markup draw(const Chart& chart) {
  if (chart.series.empty()) return {};
  return element("figure", Picture(chart).svg() + element("figcaption", chart.caption));
}

}  // namespace shoal::bench
