#include "draw/states.hpp"

#include <array>

#include "sim/contacts/sight.hpp"
#include "sim/model/force.hpp"
#include "sim/model/logged_values.hpp"

namespace feelforce::draw {
namespace {

/// How far along `ray`, as a share of it, a critter can see.
double visible_share(const Critter& critter, const Vec& ray) {
  constexpr int halvings = 8;  // To within a pixel or two.
  if (has_line_of_sight(critter.world(), critter.position(), ray)) return 1;
  double seen = 0;
  for (int round = 1; round <= halvings; ++round) {
    const double trial = seen + std::ldexp(1.0, -round);
    if (has_line_of_sight(critter.world(), critter.position(), ray * trial)) seen = trial;
  }
  return seen;
}

/// A fan of rays. If the condition also asks for a line of sight, walls cast shadows in it.
void paint_view_fan(const Painter& painter, const Critter& critter, const Note& sector, bool has_shadows, Rgba colour) {
  constexpr double widest_slice = 0.025;  // In radians.
  const double width = std::min(sector.angle, 2 * pi);
  const int slices = static_cast<int>(width / widest_slice) + 1;
  const Vec side = unit(left_of(sector.to));
  std::vector<Vec> rim{sector.from};
  for (int slice = 0; slice <= slices; ++slice) {
    const double angle = width * (static_cast<double>(slice) / slices - 0.5);
    const Vec ray = (sector.to * std::cos(angle) + side * std::sin(angle)) * sector.radius;
    rim.push_back(sector.from + ray * (has_shadows ? visible_share(critter, ray) : 1));
    if (slice > 0) painter.under.fill(std::array{sector.from, rim[rim.size() - 2], rim.back()}, faded(colour, 0.1));
  }
  painter.under.loop(rim, 1.2, faded(colour, 0.45));
}

void paint_condition(const Painter& painter, const Critter& critter, const std::vector<Note>& figures, Rgba colour) {
  // Each ray is tested against every wall and critter.
  const bool can_cast =
      critter.world().state.count() + std::ssize(critter.world().model.walls) <= most_critters_with_arrows;
  const bool needs_sight = std::ranges::count(figures, Note::Figure::line, &Note::figure) > 0;
  for (const Note& note : figures) {
    if (note.figure == Note::Figure::sector) paint_view_fan(painter, critter, note, needs_sight && can_cast, colour);
    if (note.figure == Note::Figure::circle)
      painter.under.arc(note.from, x_axis * note.radius, y_axis * note.radius, 0, 2 * pi, 1.2, faded(colour, 0.4));
    if (note.figure == Note::Figure::line && has_line_of_sight(critter.world(), note.from, note.to - note.from))
      painter.under.dashes(note.from, note.to, 1.2, faded(colour, 0.5));
  }
}

}  // namespace

Rgba state_colour(int state) {
  // Calm, then alarm: the first two states are so often "patrol" and "chase".
  constexpr std::array<std::size_t, 9> order{1, 5, 4, 2, 3, 6, 7, 8, 0};
  return series_colour(order[static_cast<std::size_t>(state) % order.size()]);
}

void paint_states(const Painter& painter, const WorldContext& context) {
  constexpr int most_ringed = 5000;
  constexpr int most_labelled = 30;
  const WorldView& view = context.view;
  const LoggedValues* logged = view.model.logged;
  const std::vector<std::string> logged_names = logged == nullptr ? std::vector<std::string>() : logged->state_names();
  for (int index = 0; index < view.state.count(); ++index) {
    const bool is_selected = view.state.id[index] == context.selected;
    if (view.state.count() > most_ringed && !is_selected) continue;
    const Critter critter = view.critter(index);
    std::string name(state_name(critter));
    int state = state_index(critter);
    if (!logged_names.empty()) {
      name = logged->state(view.state.clock.step, critter.id()).value_or("");
      state = static_cast<int>(std::ranges::find(logged_names, name) - logged_names.begin());
    }
    if (name.empty()) continue;
    const double radius = drawn_radius(painter, critter) + 2.5;
    painter.over.dot(critter.position(), radius, state_colour(state), Style::outline);
    if (!context.shown.names || (view.state.count() > most_labelled && !is_selected)) continue;
    // Names go under their critters, so this goes over.
    const Vec below =
        painter.camera.unproject(painter.camera.pixel_of(critter.position()) + Pixel{0, 1}, critter.position());
    painter.essential_label(critter.position(), below, name, state_colour(state), radius + 4);
  }
}

void paint_conditions(const Painter& painter, const WorldContext& context, const Critter& critter,
                      std::span<const ConditionReading> readings) {
  for (const ConditionReading& reading : readings) {
    const Rgba colour = reading.force != nullptr
                            ? context.palette.of(reading.force->label)
                            : state_colour(critter.traits().machine.index_of(reading.transition->to));
    paint_condition(painter, critter, reading.figures, colour);
  }
}

}  // namespace feelforce::draw
