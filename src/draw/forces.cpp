// What forces use and tie together: targets, radii, springs.
#include <algorithm>
#include <array>

#include "draw/world.hpp"
#include "sim/model/force.hpp"

namespace feelforce::draw {
namespace {

/// Shades the part of a circle beyond a chord. Where several overlap, the allowed part is what stays clear.
/// The more there are, the fainter each is, so that together they hide nobody.
void paint_half_plane(const Pen& pen, const Note& note, Rgba colour, double half_planes) {
  constexpr int pieces = 32;
  std::array<Vec, pieces + 1> rim;
  for (std::size_t k = 0; k < rim.size(); ++k) {
    const double angle = note.angle + 2 * (pi - note.angle) * static_cast<double>(k) / pieces;
    rim.at(k) = note.from + turned(note.to, angle) * note.radius;
  }
  pen.fill(rim, faded(colour, std::min(0.14, 0.4 / half_planes)));
  pen.line(rim.front(), rim.back(), 1, faded(colour, 0.5));
}

void paint_note(const Painter& painter, const Note& note, Rgba colour, double half_planes) {
  const Pen& pen = painter.under;
  switch (note.figure) {
    case Note::Figure::remark:
      painter.essential_label(note.from, note.from - y_axis, note.label, colour, 12);
      break;
    case Note::Figure::point:
      painter.over.dot(note.from, 6, colour, Style::outline);
      painter.over.dot(note.from, 1.8, colour);
      break;
    case Note::Figure::line:
      pen.dashes(note.from, note.to, 1.2, faded(colour, 0.6));
      break;
    case Note::Figure::arrow:
      // Dashed, or it would be taken for a force.
      pen.dashes(note.from, note.to, 1, faded(colour, 0.45));
      pen.arrow(note.to - cut(note.to - note.from, 9 * painter.point()), note.to, 1, faded(colour, 0.45));
      break;
    case Note::Figure::named_arrow:
      // Not in the force's colour, which its own arrow and its half-planes have.
      painter.over.arrow(note.from, note.to, 1.6, ink::lever);
      painter.essential_label(note.to, note.from, note.label, ink::lever);
      break;
    case Note::Figure::half_plane:
      paint_half_plane(pen, note, colour, half_planes);
      break;
    case Note::Figure::circle:
      pen.arc(note.from, x_axis * note.radius, y_axis * note.radius, 0, 2 * pi, 1.2, faded(colour, 0.4));
      break;
    case Note::Figure::torque:  // Drawn with the body's other torques.
      break;
    case Note::Figure::sector: {
      const Vec ahead = note.to * note.radius;
      const Vec side = unit(left_of(note.to)) * note.radius;
      const double half = std::min(note.angle / 2, pi);
      pen.arc(note.from, ahead, side, -half, half, 1.2, faded(colour, 0.4));
      if (half == pi) break;
      for (const double angle : {-half, half}) {
        pen.line(note.from, note.from + ahead * std::cos(angle) + side * std::sin(angle), 1.2, faded(colour, 0.4));
      }
    }
  }
}

}  // namespace

void paint_links(const Painter& painter, const WorldContext& context) {
  constexpr int most_linked_critters = 2000;  // Finding each target again is too slow for a crowd.
  for (int index = 0; index < std::min(context.view.state.count(), most_linked_critters); ++index) {
    const Critter critter = context.view.critter(index);
    for (const auto& force : critter.traits().forces) {
      if (!force->enabled || force->is_shut_for(critter)) continue;
      force->each_tether(critter, [&](const Vec& offset) {
        painter.under.line(critter.position(), critter.position() + offset, 1.4, faded(ink::wall, 0.7));
      });
    }
  }
}

void paint_notes(const Painter& painter, const WorldContext& context) {
  const int index = context.view.state.index_of(context.selected);
  if (index < 0) return;
  const Critter critter = context.view.critter(index);
  const auto& forces = critter.traits().force_infos;
  // A dithered force's figures would flash, so they stay from one of its turns to the next.
  std::vector<Note> notes;
  if (context.dithers != nullptr)
    notes = context.dithers->notes_of_skipped(critter, context.recorder.rows_of(index, critter.traits()));
  notes.insert(notes.end(), context.recorder.notes.begin(), context.recorder.notes.end());
  const auto half_planes = static_cast<double>(std::ranges::count(notes, Note::Figure::half_plane, &Note::figure));
  for (const Note& note : notes) {
    const auto force = static_cast<std::size_t>(note.force);
    paint_note(painter, note, force < forces.size() ? context.palette.of(forces[force]) : ink::note, half_planes);
  }
}

}  // namespace feelforce::draw
