// The arrows of forces, from the critters that they act on.
#include <fmt/format.h>

#include <algorithm>

#include "draw/numbers.hpp"
#include "draw/world.hpp"
#include "sim/model/force_selection.hpp"

namespace feelforce::draw {
namespace {

// Lengths on the screen, in points.
constexpr double least_readable_arrow = 22;  ///< A shorter one is all head, and its name would lie on the critter.
constexpr double least_arrow_room = 150;     ///< A request or a blow is cut short at this length, or more.
constexpr double longest_others_arrow = 100;
constexpr double stand_in_reach = 24;  ///< How far beyond the critter's outline a small force's dashes go.

/// Ends the label of an arrow whose length is not true. The legend explains it.
constexpr const char* not_to_scale = "*";

/// The opacity of other critters' arrows: 1 while those in view are few enough to read, falling to 0 for a crowd.
double legibility(const Camera& camera, const WorldView& view) {
  constexpr double readable = 200;
  constexpr double unreadable = 300;
  double forces = 0;
  for (int index = 0; index < view.state.count() && forces < unreadable; ++index) {
    const Critter critter = view.critter(index);
    const Pixel pixel = camera.pixel_of(critter.position());
    if (glm::clamp(pixel, Pixel{}, camera.size) == pixel) forces += critter.traits().row_count();
  }
  return std::clamp((unreadable - forces) / (unreadable - readable), 0.0, 1.0);
}

/// Draws the arrows of the selected critter, each with its name.
class LabelledArrows {
 public:
  LabelledArrows(const Painter& painter, const WorldContext& context, const Critter& critter, const ShownForces& shown)
      : painter_(painter), context_(context), critter_(critter) {
    for (const NamedRow& term : shown.terms) {
      if (!term.constraint) largest_ = std::max(largest_, points_of(term.applied));
    }
  }

  void paint(const NamedRow& term) const {
    const Vec& from = critter_.position();
    const Rgba colour = colour_of(term, context_.palette);
    const Vec applied = term.constraint ? within_room(term.applied) : term.applied * context_.scales.force;
    if (term.info->abilities.acts_at_point && !is_zero(term.torque)) {
      // The figure of the torque has it where it acts. A second arrow at full weight would pass for a second force.
      return painter_.over.arrow(from, from + applied, arrow_width::one_step, faded(colour, one_step_opacity));
    }
    const double room = std::max(1.5 * length(applied), least_arrow_room * painter_.point());
    const Vec asked = term.constraint ? applied : cut(term.asked * context_.scales.force, room);
    if (asked != applied)
      painter_.over.arrow(from, from + asked, arrow_width::asked, faded(colour, 0.9), Style::outline);
    painter_.over.arrow(from, from + applied, arrow_width::applied, colour);

    const Vec longer = squared(asked) > squared(applied) ? asked : applied;
    if (length(longer) <= least_readable_arrow * painter_.point()) return paint_stand_in(term, colour);
    std::string words = term.info->name;
    if (term.constraint && applied != term.applied * context_.scales.force)
      words += " " + size_words(term.applied) + not_to_scale;
    if (!term.constraint && asked != term.asked * context_.scales.force) words += " asks " + size_words(term.asked);
    paint_name(from + longer, words, colour);
  }

  /// A force's arrow, cut short if need be. A blow can be thousands of times the other forces.
  Vec within_room(const Vec& force) const {
    return cut(force * context_.scales.force, std::max(least_arrow_room, 2 * largest_) * painter_.point());
  }

 private:
  double points_of(const Vec& force) const { return length(force) * context_.scales.force / painter_.point(); }
  std::string size_words(const Vec& force) const { return reading_text(length(force), critter_.terms().unit("N")); }

  void paint_name(const Vec& tip, std::string words, Rgba colour) const {
    painter_.essential_label(tip, critter_.position(), std::move(words), colour);
  }

  /// A force whose arrow is too short to read gets dashes of a fixed length, which give only its direction.
  void paint_stand_in(const NamedRow& term, Rgba colour) const {
    // As a critter settles, its forces fade into rounding errors, whose directions mean nothing.
    constexpr double least_points_alone = 0.05;
    constexpr double least_share_of_largest = 1e-9;
    const Vec force = is_zero(term.applied) ? term.asked : term.applied;
    // In every turn at top speed, a limit takes back the little speed that the integrator's error adds.
    constexpr double least_share_for_constraint = 0.02;
    const double share = term.constraint ? least_share_for_constraint : least_share_of_largest;
    const double least = std::max(share * largest_, largest_ > least_readable_arrow ? 0 : least_points_alone);
    if (!(points_of(force) > least)) return;
    const Vec along = force / length(force) * painter_.point();
    const Vec tip = critter_.position() + along * (drawn_radius(painter_, critter_) + stand_in_reach);
    painter_.over.dashes(critter_.position(), tip - along * 8.0, arrow_width::stand_in, colour);
    painter_.over.arrow(tip - along * 11.0, tip, arrow_width::stand_in, colour);
    paint_name(tip, term.info->name + (is_zero(term.applied) ? " asks" : "") + not_to_scale, colour);
  }

  const Painter& painter_;
  const WorldContext& context_;
  const Critter& critter_;
  double largest_ = 0;  ///< The longest arrow of a force, in points.
};

}  // namespace

Rgba colour_of(Constraint constraint) { return constraint <= Constraint::max_speed ? ink::limit : ink::contact; }

Rgba colour_of(const NamedRow& term, const Palette& palette) {
  return term.constraint ? colour_of(*term.constraint) : palette.of(*term.info);
}

ShownForces::ShownForces(const Critter& critter, const Recorder& recorder, const DitherLog* dithers) {
  // Only the focus has its turns shown, and counting a whole flock's would slow the frame.
  const std::int64_t steps = critter.id() == recorder.focus ? DitherLog::kept_steps : 2 * DitherLog::averaged_steps;
  if (dithers != nullptr) dither = dithers->summary_of(critter, recorder, steps);
  const Traits& traits = critter.traits();
  if (!dither) {
    terms = recorder.terms_of(critter.index(), traits);
    net = recorder.net_of(critter.index(), traits).applied;
    return;
  }
  int next = 0;
  for (const ForceRow& mean : dither->rows) {
    if (const ForceInfo& force = traits.info(next++); !force.is_group()) terms.push_back({mean, &force});
  }
  terms.insert(terms.end(), dither->constraints.begin(), dither->constraints.end());
  net = dither->net;
}

void paint_others_forces(const Painter& painter, const WorldContext& context) {
  const double opacity = context.selected == nobody ? 0.9 : 0.55 * legibility(painter.camera, context.view);
  if (opacity == 0) return;
  for (int index = 0; index < context.view.state.count(); ++index) {
    const Critter critter = context.view.critter(index);
    if (critter.id() == context.selected || context.recorder.rows_of(index, critter.traits()).empty()) continue;
    for (const NamedRow& term : ShownForces(critter, context.recorder, context.dithers).terms) {
      if (term.constraint) continue;
      const Vec arrow = cut(term.applied * context.scales.force, longest_others_arrow * painter.point());
      painter.over.arrow(critter.position(), critter.position() + arrow, 1.5,
                         faded(colour_of(term, context.palette), opacity));
    }
  }
}

void paint_selected_forces(const Painter& painter, const WorldContext& context) {
  const int index = context.view.state.index_of(context.selected);
  if (index < 0) return;
  const Critter critter = context.view.critter(index);
  const Vec from = critter.position();
  const ShownForces shown(critter, context.recorder, context.dithers);
  const LabelledArrows arrows(painter, context, critter, shown);
  if (context.shown.velocity)
    painter.over.arrow(from, from + critter.velocity() * context.scales.velocity, arrow_width::velocity, ink::velocity);
  if (context.shown.net) painter.over.arrow(from, from + arrows.within_room(shown.net), arrow_width::net, ink::net);
  if (!context.shown.forces) return;
  for (const NamedRow& term :
       shown.dither ? context.recorder.terms_of(index, critter.traits()) : std::vector<NamedRow>()) {
    if (!term.info->steers) continue;
    painter.over.arrow(from, from + arrows.within_room(term.applied), arrow_width::one_step,
                       faded(colour_of(term, context.palette), one_step_opacity));
  }
  for (const NamedRow& term : shown.terms) arrows.paint(term);
}

void paint_policy_costs(const Painter& painter, const WorldContext& context) {
  constexpr std::size_t most_compared = 6;  // More labels than this would hide the critters.
  const WorldView& view = context.view;
  std::vector<Critter> compared;
  for (int index = 0; index < view.state.count() && compared.size() <= most_compared; ++index) {
    if (view.critter(index).traits().blend.members.size() > 1) compared.push_back(view.critter(index));
  }
  const auto dithers = [](const Critter& critter) { return has_dithering_policy(critter.traits()); };
  if (compared.size() > most_compared || std::ranges::none_of(compared, dithers)) return;
  // A pair is a comparison even if both dither. A herd that does would repeat one label.
  if (compared.size() != 2 && std::ranges::all_of(compared, dithers)) return;
  for (const Critter& critter : compared) {
    const std::optional<DitherSummary> dither = ShownForces(critter, context.recorder, context.dithers).dither;
    if (dithers(critter) && !dither) continue;
    const double cost = forces_evaluated_per_step(critter.traits(), dither ? &*dither : nullptr);
    constexpr double below_name = 22;  // Points.
    painter.essential_label(critter.position(), critter.position(),
                            critter.traits().blend.policy_name + ": " + cost_words(cost), ink::note,
                            drawn_radius(painter, critter) + below_name);
  }
}

std::string cost_words(double forces_per_step) {
  const std::string number = fmt::format("{:.3g}", std::round(forces_per_step * 10) / 10);
  return number + (number == "1" ? " force a step" : " forces a step");
}

}  // namespace feelforce::draw
