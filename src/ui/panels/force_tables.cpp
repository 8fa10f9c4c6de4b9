#include "ui/panels/force_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/model/force_selection.hpp"
#include "ui/panels/panels.hpp"

namespace feelforce::ui {
namespace {

using draw::reading_text;

struct StatusLook {
  draw::Rgba colour;
  const char* meaning;
};

StatusLook look_of(Status status) {
  if (status == Status::applied) return {tone::good, "It got all that it asked for."};
  if (status == Status::clipped) return {tone::warning, "It got only part of what it asked for."};
  if (status == Status::starved) return {tone::bad, "It asked, and got nothing."};
  if (status == Status::skipped) return {tone::dim, "It was dithered out, so not evaluated."};
  if (status == Status::held) return {tone::accent, "It is kept from the last think."};
  if (status == Status::off) return {tone::dim, "It is muted, or the critter is fixed."};
  return {tone::dim, "It asked for no force."};
}

/// Fills the part of `bar` between two fractions of its width.
void fill_bar(const ImRect& bar, double from, double to, draw::Rgba colour) {
  if (!(to > from)) return;
  const auto x_at = [&](double part) { return ImLerp(bar.Min.x, bar.Max.x, static_cast<float>(std::min(part, 1.0))); };
  ImGui::GetWindowDrawList()->AddRectFilled({x_at(from), bar.Min.y}, {x_at(to), bar.Max.y}, packed(colour),
                                            style().FrameRounding / 2);
}

void column_titles(const Critter& critter, std::initializer_list<std::string_view> titles) {
  const WithFace face(Face::small);
  const std::string unit = critter.terms().unit("N");
  const std::string in_full = "Force, in " + unit;
  ImGui::TableNextColumn();
  // A game's unit may be too long for more, and it is the unit that the numbers cannot do without.
  fitted_text(text_size(in_full).x <= available_width() ? in_full : unit, tone::dim);
  for (const std::string_view title : titles) cell(title, tone::dim, 1);
}

struct NumberCell {
  std::string_view words;
  draw::Rgba colour = tone::text;
};

/// The cells that follow a row's name.
void number_cells(std::initializer_list<NumberCell> cells) {
  const WithFace face(Face::small);
  for (const NumberCell& each : cells) cell(each.words, each.colour, 1);
}

/// The width of a column that must hold `words`, in a panel that may be narrow.
float column_for(std::string_view words) {
  const WithFace face(Face::small);
  return std::min(text_size(words).x + 1, available_width() / 5);
}

/// After a row's last cell: draws its empty bar, and returns its place.
ImRect row_bar(ImVec2 low) {
  const ImRect bar(low, {ImGui::GetItemRectMax().x, low.y + style().ItemSpacing.y});
  fill_bar(bar, 0, 1, tone::field);
  return bar;
}

std::string force_words(const Critter& critter, const Vec& force) {
  return fmt::format("({}) {}", draw::vector_text(force, critter.world().dimensions()), critter.terms().unit("N"));
}

/// Such as `face`, or a listener that sets the velocity.
bool acts_directly(const ForceRow& row) {
  return row.status == Status::applied && is_zero(row.asked) && is_zero(row.torque);
}

bool is_broken(const ForceRow& row) { return !std::isfinite(length(row.asked) + length(row.applied)); }

std::string status_words(const ForceRow& row) {
  if (is_broken(row)) return "broken";
  return std::string(acts_directly(row) ? "direct" : name_of(row.status));
}

StatusLook look_of(const ForceRow& row) {
  if (is_broken(row)) return {tone::bad, "Its size is not a finite number."};
  if (!acts_directly(row)) return look_of(row.status);
  return {tone::good, "It asks for no force. It turns or moves the critter directly."};
}

/// Starts a force's row with its name, and returns where its bar starts.
ImVec2 begin_force_row(const Critter& critter, const ForceInfo& force, const ForceRow& row, draw::Rgba colour) {
  ImGui::TableNextColumn();
  const ImVec2 low = ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetFrameHeight() - style().ItemSpacing.y};
  selectable("force " + force.label, "", false, ImGui::GetFrameHeight());
  tip(fmt::format("{}: {}", force.label, look_of(row).meaning),
      fmt::format(
          "Asked {}\nApplied {}\n{}", force_words(critter, row.asked), force_words(critter, row.applied),
          force.steers ? "It steers, so it goes through the policy." : "It is physical, so it always acts in full."));
  ImGui::SameLine(0, force.parent >= 0 ? style().IndentSpacing : 0);
  fitted_text(force.name, colour);
  probe::fact("status " + force.label, name_of(row.status));
  probe::fact("asked " + force.label, length(row.asked));
  return low;
}

/// A row of the table, with a bar under it whose full width is a force of `largest`.
void force_row(const Critter& critter, const ForceInfo& force, const ForceRow& row, draw::Rgba colour, double largest) {
  const ImVec2 low = begin_force_row(critter, force, row, colour);
  number_cells({{reading_text(length(row.asked)), tone::dim},
                {reading_text(length(row.applied))},
                {status_words(row), look_of(row).colour}});
  const ImRect bar = row_bar(low);
  fill_bar(bar, 0, length(row.asked) / largest, draw::faded(colour, 0.3));
  fill_bar(bar, 0, length(row.applied) / largest, colour);
}

std::string percent_text(double share) { return fmt::format("{:.0f}%", 100 * share); }

/// The bar is the force's share of the turns, and a tick marks the share that is due.
void dithered_row(const Critter& critter, const ForceInfo& force, const ForceRow& row, const ForceRow& mean,
                  const draw::TurnShare& turns, draw::Rgba colour) {
  const ImVec2 low = begin_force_row(critter, force, row, colour);
  const bool is_out = row.status == Status::skipped || row.status == Status::off;
  number_cells({{is_out ? std::string(name_of(row.status)) : reading_text(length(row.applied)), tone::dim},
                {reading_text(length(mean.applied))},
                {force.steers ? percent_text(turns.got) : ""},
                {turns.due ? percent_text(*turns.due) : "", tone::dim}});
  if (!force.steers) return;
  const ImRect bar = row_bar(low);
  fill_bar(bar, 0, turns.got, colour);
  probe::fact("turns " + force.label, turns.got);
  if (!turns.due) return;
  const float tick = pt(2);
  const float x = ImLerp(bar.Min.x, bar.Max.x - tick, static_cast<float>(*turns.due));
  ImGui::GetWindowDrawList()->AddRectFilled({x, bar.Min.y - tick}, {x + tick, bar.Max.y + tick}, packed(tone::text));
}

Vec force_of(const std::vector<NamedRow>& constraints, Constraint wanted) {
  const auto row = std::ranges::find(constraints, wanted, &NamedRow::constraint);
  return row == constraints.end() ? Vec{} : row->applied;
}

/// A constraint that could act keeps its row while it does not, so that the rows below stay put.
void constraint_rows(const Session& session, const Critter& critter, const draw::DitherSummary* dither) {
  const std::vector<NamedRow> acting = session.explanation.recorder().constraints_of(critter.index());
  const WithFace face(Face::small);
  for (const Constraint constraint : every_constraint) {
    const Vec force = force_of(acting, constraint);
    const Vec shown = dither != nullptr ? force_of(dither->constraints, constraint) : force;
    const bool acts = !is_zero(shown);
    if (!acts && (session.source().trace() != nullptr || !is_subject_to(critter, constraint))) continue;
    cell(info_of(constraint).name, acts ? draw::colour_of(constraint) : tone::dim);
    tip(help_of(constraint), "Over this step: " + force_words(critter, force));
    if (dither != nullptr) {
      number_cells({{reading_text(length(force)), tone::dim}, {reading_text(length(shown))}, {}, {}});
    } else {
      number_cells({{}, {reading_text(length(force))}, {acts ? "acts" : "idle", acts ? tone::warning : tone::dim}});
    }
    probe::fact("constraint " + info_of(constraint).name, length(force));
  }
}

/// Starts the last row, and returns the size of the net force in this step.
double begin_net_row(const Session& session, const Critter& critter) {
  const Vec net = session.explanation.recorder().net_of(critter.index(), critter.traits()).applied;
  cell("net force");
  tip(session.source().trace() == nullptr ? "The rows above add up to this, which is mass × acceleration."
                                          : "The sum of the forces that were logged.",
      force_words(critter, net));
  probe::fact("net force", length(net));
  return length(net);
}

void budget_bar(const Session& session, const Traits& traits, std::span<const ForceRow> rows, double share_used) {
  const auto size_of = [&](int member) { return length(rows[static_cast<std::size_t>(member)].applied); };
  double lengths = 0;
  for (const int member : traits.blend.members) lengths += size_of(member);
  hot_area("budget", {available_width(), ImGui::GetFrameHeight() / 2});
  tip("How much of max_force is in use, and by which forces.");
  fill_bar(item_rect(), 0, 1, tone::field);
  double filled = 0;
  for (const int member : traits.blend.members) {
    const double part = size_of(member) / lengths * std::min(share_used, 1.0);
    fill_bar(item_rect(), filled, filled + part, session.explanation.palette().of(traits.info(member)));
    filled += part;
  }
}

}  // namespace

void force_table(const Session& session, const Critter& critter) {
  const Traits& traits = critter.traits();
  const auto rows = session.explanation.recorder().rows_of(critter.index(), traits);
  double largest = traits.blend.max_force == unlimited ? 0 : traits.blend.max_force;
  for (const ForceRow& row : rows) largest = std::max({largest, length(row.asked), length(row.applied)});
  const float number = column_for("8.8e-088");
  const WithStyle rows_apart(ImGuiStyleVar_CellPadding, style().ItemInnerSpacing);
  // With no clipping, a force's bar can run under the whole of its row.
  if (!begin_table("forces", {column::stretch, number, number, number}, ImGuiTableFlags_NoClip)) return;
  column_titles(critter, {"asked", "applied", "status"});
  int next = 0;
  for (const ForceRow& row : rows) {
    const ForceInfo& force = traits.info(next++);
    force_row(critter, force, row, session.explanation.palette().of(force), largest);
  }
  constraint_rows(session, critter, nullptr);
  const double net = begin_net_row(session, critter);
  number_cells({{}, {reading_text(net)}, {}});
  ImGui::EndTable();
}

void dither_table(const Session& session, const Critter& critter, const draw::DitherSummary& dither) {
  const auto rows = session.explanation.recorder().rows_of(critter.index(), critter.traits());
  const WithStyle rows_apart(ImGuiStyleVar_CellPadding,
                             ImVec2{style().ItemInnerSpacing.x / 2, style().ItemInnerSpacing.y});
  const float share = column_for("100%");
  float mean = column_for("0.000");
  for (const ForceRow& row : dither.rows) mean = std::max(mean, column_for(reading_text(length(row.applied))));
  mean = std::max(mean, column_for(reading_text(length(dither.net))));
  if (!begin_table("dither", {column::stretch, column_for("8.8e888"), mean, share, share}, ImGuiTableFlags_NoClip))
    return;
  column_titles(critter, {"now", "mean", "turns", "due"});
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const ForceInfo& force = critter.traits().force_infos[at];
    dithered_row(critter, force, rows[at], dither.rows[at], dither.turns[at], session.explanation.palette().of(force));
  }
  constraint_rows(session, critter, &dither);
  const double net = begin_net_row(session, critter);
  number_cells({{reading_text(net), tone::dim}, {reading_text(length(dither.net))}, {}, {}});
  ImGui::EndTable();
  small_print(fmt::format("Means are over {:.2g} s. A bar is a force's share of the last {} turns{}.", dither.seconds,
                          dither.thinks,
                          session.source().trace() == nullptr ? ", and the tick is what it is due" : ""));
}

void steering_budget(const Session& session, const Critter& critter, const draw::DitherSummary* dither) {
  const Traits& traits = critter.traits();
  const std::span<const ForceRow> rows =
      dither != nullptr ? dither->rows : session.explanation.recorder().rows_of(critter.index(), traits);
  const double used = budget_used(traits.blend, rows);
  const double budget = traits.blend.max_force;
  const std::string newtons = critter.terms().unit("N");
  heading(dither != nullptr ? "Steering budget, mean" : "Steering budget");
  reading(traits.blend.policy_name,
          budget == unlimited ? reading_text(used, newtons) + ", no limit"
                              : fmt::format("{} of {}", reading_text(used), draw::short_text(budget, newtons)));
  if (budget != unlimited) budget_bar(session, traits, rows, used / budget);
  if (traits.blend.members.size() < 2 || (dither == nullptr && (has_dithering_policy(traits) || traits.has_gates)))
    return;
  reading("cost", draw::cost_words(draw::forces_evaluated_per_step(traits, dither)));
  tip("How many steering forces the policy has evaluated in each step. The Lab compares policies over a whole run.");
}

}  // namespace feelforce::ui
