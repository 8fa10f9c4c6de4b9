#include <map>

#include "draw/chart_painter.hpp"
#include "draw/svg.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

std::string tick_labels(const draw::ChartRange& range, int most) {
  std::string labels;
  for (const draw::ChartTick& tick : draw::ticks({}, range, most)) labels += tick.text + " ";
  return labels;
}

TEST_CASE("ticks fall on round numbers") {
  CHECK(tick_labels({-0.1, 1.05}, 6) == "0 0.2 0.4 0.6 0.8 1 ");
  CHECK(tick_labels({0.5e-9, 2, true}, 4) == "1e-9 1e-6 0.001 1 ");
  CHECK(tick_labels({1000.005, 1000.035}, 4) == "1000.01 1000.02 1000.03 ");
}

TEST_CASE("an SVG keeps text as text and leaves out what it cannot place") {
  CHECK(draw::xml_escaped("<a> & é\x01\xff") == "&#60;a&#62; &#38; é??");
  const draw::Chart chart{
      .title = "</text>",
      .y = {.logarithmic = true},
      .series = {{"a", {}, {{0, 1}, {1, 2}, {2, std::nan("")}, {3, 0}, {4, unlimited}, {5, 1e200}, {6, 1e-200}}}}};
  const std::string svg = draw::svg_of(chart);
  CHECK(contains(svg, "&#60;/text&#62;"));
  CHECK_FALSE(contains(svg, "nan"));
  CHECK_FALSE(contains(svg, "inf"));
}

/// Keeps only where text is written.
class TextPlaces : public draw::ChartCanvas {
 public:
  void stroke(std::span<const draw::Spot> /*spots*/, draw::Rgba /*colour*/, double /*width*/,
              bool /*dashed*/) override {}
  void fill(const draw::ChartBox& /*box*/, draw::Rgba /*colour*/) override {}
  void dot(const draw::Spot& /*centre*/, double /*radius*/, draw::Rgba /*colour*/) override {}
  void write(const draw::Spot& at, std::string_view text, draw::Rgba /*colour*/, double /*align*/,
             bool /*bold*/) override {
    places[std::string(text)] = at;
  }
  double width_of(std::string_view text, bool /*bold*/) const override { return 7 * static_cast<double>(text.size()); }

  std::map<std::string, draw::Spot> places;
};

TEST_CASE("a guide is named where no line can cross the name") {
  const draw::Chart chart{.series = {{"a", {}, {{0, 0}, {1, 2}}}}, .guides = {{"tolerance", 1}}};
  TextPlaces canvas;
  const auto layout = draw::paint_chart(chart, draw::fitted_ranges(chart), {}, {{0, 0}, {500, 300}}, canvas);
  CHECK_FALSE(layout.plot.holds(canvas.places.at("tolerance")));
}

}  // namespace
}  // namespace feelforce
