#include "draw/torque.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "draw/numbers.hpp"
#include "draw/solids.hpp"
#include "sim/forces/geometry.hpp"

namespace feelforce::draw {
namespace {

// In points.
constexpr double roomy_view = 280;   ///< In a view this tall and wide, labels have values.
constexpr double lane_width = 7;     ///< Between arrows that would otherwise lie on one another.
constexpr double angle_radius = 20;  ///< Of the arc that marks θ.
constexpr double least_figure = 12;  ///< A shorter line has no room for a label or a mark.
constexpr double least_body = 5;     ///< The radius of a 2D body whose figures could just be read.
/// With more pushes than this, only the active one shows how it gets its torque.
constexpr std::size_t most_constructions = 2;

class TorquePainter {
 public:
  TorquePainter(const Painter& painter, const WorldContext& context, const TorqueSum& sum)
      : painter_(painter),
        pen_(painter.over),
        context_(context),
        sum_(sum),
        body_(context.view.critter(context.view.state.index_of(context.selected))),
        centre_(body_.position()),
        is_roomy_(std::min(painter.camera.size.x, painter.camera.size.y) > roomy_view * painter.camera.density) {}

  /// Labels give way to those before them, so the most telling figures come first.
  void paint(std::size_t active) const {
    const bool is_3d = painter_.camera.is_3d();
    if (!is_3d && drawn_radius(painter_, body_) < least_body) return;
    if (is_3d) paint_total_arrow();
    // Arcs show best how a controller's terms pull against each other, and in 2D an axis would point at the eye.
    const bool has_terms = std::ranges::any_of(sum_.parts, [](const TorquePart& part) { return !part.terms.empty(); });
    if (has_terms || !is_3d) paint_arcs();
    for (const TorquePart& part : sum_.parts) {
      if (part.push) paint_push(sum_.pushes[*part.push], part.colour, *part.push == active);
      if (part.line_of_sight) paint_heading_error(*part.line_of_sight);
    }
    if (!is_3d) return;
    paint_spin();
    if (!has_terms) paint_addends();
    paint_central_forces();
    if (!has_terms && sum_.pushes.empty()) paint_body_axes();
    pen_.dot(centre_, 3.5, ink::lever);
  }

 private:
  double points(double count) const { return count * painter_.point(); }
  /// The shorter side of the view, in metres.
  double room() const { return std::min(painter_.camera.size.x, painter_.camera.size.y) / painter_.camera.zoom(); }
  /// An impact's torque would otherwise run out of the view, and take its label with it.
  Vec torque_arrow(const Vec& torque) const { return cut(torque * context_.scales.torque, 0.6 * room()); }
  /// How many points a vector covers on the screen, where one that points at the eye is short.
  double seen_length(const Vec& vector) const {
    return glm::length(Pixel{painter_.camera.in_view_axes(vector)}) / painter_.point();
  }
  std::string caption(const char* symbol, double value, const char* unit) const {
    return is_roomy_ ? fmt::format("{} {}", symbol, reading_text(value, unit)) : symbol;
  }
  /// A unit vector in the screen's plane, to the left of `direction` as it is seen.
  Vec seen_left_of(const Vec& direction) const {
    const Vec to_eye = -painter_.camera.ray(painter_.camera.pixel_of(centre_)).direction;
    return unit(glm::cross(to_eye, direction));
  }
  /// Labels the middle of a line from the centre, on the side away from `crowded`.
  void label_beside(const Vec& line, const Vec& crowded, std::string words, Rgba colour) const {
    if (seen_length(line) < least_figure) return;
    const Vec left = seen_left_of(line);
    const Vec middle = centre_ + line * 0.62;
    painter_.label(middle, middle + left * points(glm::dot(left, crowded) < 0 ? -9 : 9), std::move(words), colour);
  }

  /// Away from the arm. If the torque is seen on that side, it goes between r and the arm, where only its letter fits.
  void label_lever(const Vec& lever, const Vec& arm) const {
    constexpr double close_by = 0.8;  // The cosine of about 37°.
    const Vec torque = torque_arrow(sum_.total);
    const auto seen_way = [&](const Vec& vector) { return unit(Vec{Pixel{painter_.camera.in_view_axes(vector)}, 0}); };
    if (glm::dot(seen_way(lever), seen_way(torque)) > close_by) return label_beside(lever, torque, "r", ink::lever);
    label_beside(lever, seen_length(arm) < least_figure ? Vec{} : arm - lever, caption("r", length(lever), "m"),
                 ink::lever);
  }

  void paint_push(const Push& push, Rgba colour, bool is_active) const {
    const Vec point = centre_ + push.lever;
    const Vec force = push.force * context_.scales.force;
    if (!painter_.camera.is_3d() && is_zero(push.lever)) return;  // It is drawn with the other forces.
    painter_.label(point + force, point, caption("F", length(push.force), "N"), colour, 11);
    if (push.turns_body() && (is_active || sum_.pushes.size() <= most_constructions)) {
      paint_construction(push, force, colour, is_active);
    }
    pen_.arrow(centre_, point - cut(push.lever, points(5)), 2.2, ink::lever);
    pen_.arrow(point + cut(force, points(4)), point + force, arrow_width::applied, colour);
    pen_.dot(point, is_active ? 6.5 : 5, ink::net);
    pen_.dot(point, is_active ? 4.5 : 3.5, colour);
    pen_.dot(point + force, is_active ? 8 : 6, faded(ink::net, is_active ? 0.9 : 0.5), Style::outline);
  }

  /// The parallelogram of r and F lies in their plane, and its area is in proportion to the torque.
  void paint_construction(const Push& push, const Vec& force, Rgba colour, bool is_labelled) const {
    if (is_zero(push.force)) return;
    const Vec point = centre_ + push.lever;
    const Vec along = unit(push.force);
    const Vec arm = push.arm();
    const Vec foot = centre_ + arm;
    const std::array plane{centre_, point, point + force, centre_ + force};
    pen_.fill(plane, faded(colour, 0.2));
    pen_.loop(plane, 1, faded(colour, 0.35));

    // The line of action runs on past the foot of the arm, on whichever side of the point that is.
    const double past_foot = glm::dot(push.lever, along);
    const double overrun = 0.7 * body_.extent();
    const Vec first = foot + along * (std::min(past_foot, 0.0) - overrun);
    pen_.dashes(point, first, 1.3, faded(colour, 0.85));
    if (past_foot + length(force) < 0)
      pen_.dashes(point, foot + along * points(least_figure), 1.3, faded(colour, 0.85));
    pen_.line(centre_, foot, 2.6, ink::arm, Style::round);
    if (seen_length(arm) > least_figure) {
      const Vec up = -unit(arm) * points(8);
      const Vec aside = along * points(past_foot > 0 ? -8 : 8);
      pen_.line(foot + up, foot + up + aside, 1.2, ink::arm);
      pen_.line(foot + aside, foot + up + aside, 1.2, ink::arm);
    }
    if (!is_labelled) return;
    paint_angle(point, push.lever, push.force, "θ", points(is_roomy_ ? 1.5 * angle_radius : angle_radius));
    label_lever(push.lever, arm);
    label_beside(arm, along * past_foot, caption("arm", length(arm), "m"), ink::arm);
    if (is_roomy_) painter_.label(first, first + along - unit(arm), "line of action", faded(colour, 0.85));
  }

  /// Marks the angle at `corner` from the direction `from`, which is dashed in, to the direction `to`. Its label
  /// is `gap` beyond the arc.
  void paint_angle(const Vec& corner, const Vec& from, const Vec& to, const char* name, double radius,
                   double gap = 0) const {
    if (length(from) < tiny || length(to) < tiny) return;
    const Vec turn = turn_between(unit(from), unit(to));
    const Vec a = unit(from) * radius;
    const Vec b = glm::cross(unit(turn), a);
    pen_.dashes(corner, corner + a + cut(a, points(least_figure)), 1.2, faded(ink::lever, 0.7));
    pen_.arc(corner, a, b, 0, length(turn), 2, ink::angle);
    const double reach = 1 + gap / radius;
    const Vec middle = corner + (a * std::cos(length(turn) / 2) + b * std::sin(length(turn) / 2)) * reach;
    // A narrow angle has no room inside it, so its label goes on the outside of `from`.
    const bool is_narrow = length(turn) < pi / 4;
    const Vec outside = is_zero(b) ? seen_left_of(from) * radius : b;
    painter_.label(is_narrow ? corner + a * reach : middle, is_narrow ? corner + a * reach + outside - a : corner,
                   fmt::format("{} {}", name, degrees_text(length(turn))), ink::angle);
  }

  /// The angle that a controller is closing, from the heading to its target.
  void paint_heading_error(const Vec& line_of_sight) const {
    if (painter_.camera.is_3d()) {
      pen_.dashes(centre_, centre_ + line_of_sight, 1.3, ink::note);
      pen_.dot(centre_ + line_of_sight, 7, ink::note, Style::outline);
    }
    paint_angle(centre_, body_.heading(), line_of_sight, "angle", body_.extent() + points(least_figure),
                points(4 * lane_width));
  }

  /// An arrow along an axis of turning, from `tail` beyond the centre and `lane` lanes to one side. Returns its middle.
  Vec paint_axial(const Vec& tail, const Vec& arrow, double lane, const std::string& name, Rgba colour,
                  double width = arrow_width::axial) const {
    if (length(arrow) < points(2)) return centre_;
    // The same side of the screen whichever way it points, so that it keeps to its lane as it reverses.
    const Vec left = seen_left_of(arrow);
    const Vec seen = painter_.camera.in_view_axes(left);
    const Vec aside = left * points(lane * (seen.y + 0.3 * seen.x < 0 ? lane_width : -lane_width));
    const Vec from = centre_ + tail + aside;
    pen_.arrow(from, from + arrow, width, colour);
    // The further out its lane, the more its name leans outwards, off the arrows beside it.
    if (!name.empty())
      painter_.label(from + arrow, from + arrow - cut(arrow, points(lane_width)) - aside, name, colour);
    return from + arrow * 0.7;
  }

  /// L and ω step aside from the torque and from each other, by as much as they would lie on one line.
  void paint_spin() const {
    const auto overlap = [](const Vec& a, const Vec& b) { return std::pow(glm::dot(unit(a), unit(b)), 16); };
    const Vec momentum = angular_momentum_of(body_);
    const double lane = -overlap(momentum, sum_.total);
    paint_axial({}, momentum * context_.scales.momentum, lane, "L", ink::momentum);
    // In a small view the figure of a push leaves no room for both, and L is the one that the torque changes.
    if (!is_roomy_ && !sum_.pushes.empty()) return;
    paint_axial({}, body_.spin() * context_.scales.spin, lane - overlap(body_.spin(), momentum), "ω", ink::spin);
  }

  /// With a curl that shows which way the right-hand rule turns about it.
  void paint_total_arrow() const {
    const Vec arrow = torque_arrow(sum_.total);
    const Vec at =
        paint_axial({}, arrow, 0, caption("τ", length(sum_.total), "N·m"), ink::torque, arrow_width::applied);
    if (length(arrow) < points(2 * least_figure)) return;
    const Quat turn = facing(unit(arrow));
    const Vec a = turn * y_axis * points(is_roomy_ ? 20 : 12);
    paint_curl(at, a, glm::cross(unit(arrow), a), 1.6 * pi, 1.5, ink::torque);
  }

  /// An arrow that goes round from `at + a` towards `at + b`, through `sweep` radians.
  void paint_curl(const Vec& at, const Vec& a, const Vec& b, double sweep, double width, Rgba colour) const {
    const auto on_arc = [&](double angle) { return at + a * std::cos(angle) + b * std::sin(angle); };
    const double neck = std::max(sweep - points(5 + 2 * width) / length(a), 0.0);
    pen_.arc(at, a, b, 0, neck, width, colour);
    pen_.arrow(on_arc(neck), on_arc(sweep), width, colour);
  }

  /// Head to tail beside the total, which is their sum.
  void paint_addends() const {
    const std::vector<NamedTorque> addends = sum_.addends();
    if (addends.size() < 2) return;
    Vec tail{};
    Vec last{};
    double lane = 1;
    for (const NamedTorque& addend : addends) {
      if (glm::dot(addend.torque, std::exchange(last, addend.torque)) < 0) ++lane;
      const Vec arrow = torque_arrow(addend.torque);
      const Vec middle = paint_axial(tail, arrow, lane, "", addend.colour);
      if (is_roomy_ && seen_length(arrow) > least_figure) {
        painter_.label(middle, centre_ + tail + arrow * 0.7, addend.name, addend.colour, 6);
      }
      tail += arrow;
    }
  }

  /// Each torque as an arc from the heading, the way that it turns the body. In 2D the total is the innermost.
  void paint_arcs() const {
    std::vector<NamedTorque> arcs = sum_.addends();
    if (!painter_.camera.is_3d() && !arcs.empty()) {
      if (arcs.size() == 1) arcs.clear();
      arcs.insert(arcs.begin(), {caption("τ", sum_.total.z, "N·m"), sum_.total, ink::torque});
    }
    double radius = body_.extent() + points(least_figure);
    for (const NamedTorque& arc : arcs) {
      radius += points(1.2 * lane_width);
      // By angle and not by length, or the arcs round a small body would all be full circles.
      const double sweep = pi * length(torque_arrow(arc.torque)) / room();
      const double span = sweep * radius;
      if (span < points(3)) continue;
      const Vec axis = unit(arc.torque);
      const Vec ahead = unit(across(body_.heading(), axis));
      const Vec a = (is_zero(ahead) ? level_left(axis) : ahead) * radius;
      const Vec b = glm::cross(axis, a);
      paint_curl(centre_, a, b, sweep, arrow_width::axial, arc.colour);
      if (span < points(least_figure)) continue;
      painter_.label(centre_ + a * std::cos(sweep) + b * std::sin(sweep), centre_, arc.name, arc.colour, 6);
    }
  }

  /// Forces with no point of application act at the centre, and so have no arm.
  void paint_central_forces() const {
    const auto rows = context_.recorder.rows_of(body_.index(), body_.traits());
    for (std::size_t row = 0; row < rows.size() && context_.shown.forces; ++row) {
      const ForceInfo& force = body_.traits().force_infos[row];
      const Vec arrow = rows[row].applied * context_.scales.force;
      if (force.is_group() || force.abilities.acts_at_point || seen_length(arrow) < least_figure) continue;
      const Rgba colour = faded(context_.palette.of(force), 0.75);
      pen_.arrow(centre_, centre_ + arrow, arrow_width::net, colour);
      painter_.label(centre_ + arrow, centre_, force.name, colour);
    }
  }

  /// A body with nothing attached to it looks the same after half a turn, but for these.
  void paint_body_axes() const {
    constexpr std::array names{"x", "y", "z"};
    const std::array<Vec, 3> axes{x_axis, y_axis, z_axis};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Vec surface = nearest_on_surface(body_, axes[axis] * (2 * body_.extent()));
      const Vec tip = centre_ + body_.orientation() * (surface + axes[axis] * (0.2 * body_.extent()));
      pen_.line(centre_ + body_.orientation() * surface, tip, 2, ink::xyz[axis]);
      pen_.dot(tip, 3, ink::xyz[axis]);
      painter_.label(tip, centre_, names[axis], ink::xyz[axis], 5);
    }
  }

  const Painter& painter_;
  const Pen& pen_;
  const WorldContext& context_;
  const TorqueSum& sum_;
  Critter body_;
  Vec centre_;
  bool is_roomy_;
};

/// Leaves headroom when it rises, or an arrow that grew steadily would keep one length.
void raise_peak(double& peak, double size) {
  constexpr double headroom = 1.4;
  if (size > peak * (1 + tiny) && std::isfinite(size)) peak = peak < size / headroom ? size : size * headroom;
}

}  // namespace

void TurningPeaks::update(const Critter& body, const TorqueSum& sum) {
  // An impact's torque lasts for one step, and would leave every other arrow too short to see.
  double most_from_pushes = 0;
  double largest = 0;
  Vec from_forces{};
  for (const TorquePart& part : sum.parts) {
    if (part.row < 0) continue;
    from_forces += part.torque;
    if (part.push) most_from_pushes += length(sum.pushes[*part.push].lever) * length(sum.pushes[*part.push].force);
    largest = std::max(largest, length(part.torque));
    for (const NamedTorque& term : part.terms) largest = std::max(largest, length(term.torque));
  }
  raise_peak(torque, std::max({largest, length(from_forces), most_from_pushes}));
  // A body that starts from rest will soon spin about as fast as its torque makes it in one radian.
  const double inertia = std::max({body.inertia().x, body.inertia().y, body.inertia().z});
  const double expected_spin = inertia > 0 ? std::sqrt(2 * torque / inertia) : 0;
  raise_peak(spin, std::max(length(body.spin()), expected_spin));
  raise_peak(momentum, std::max(length(angular_momentum_of(body)), inertia * expected_spin));
}

void TurningPeaks::fit(ArrowScales& scales, double room) const {
  // Three lengths, so that the arrows' tips and labels stay apart when they point one way.
  const auto scale = [&](double share, double peak) { return share * room / (peak > 0 ? peak : 1); };
  scales.torque = scale(0.52, torque);
  scales.momentum = scale(0.41, momentum);
  scales.spin = scale(0.27, spin);
}

void paint_torque(const Painter& painter, const WorldContext& context, const TorqueSum& sum, std::size_t active) {
  TorquePainter(painter, context, sum).paint(active);
}

}  // namespace feelforce::draw
