// The numbers of a rigid body's turning, shared by the overlay and the inspector.
#include <fmt/format.h>

#include <algorithm>

#include "sim/model/force.hpp"
#include "sim/model/inertia.hpp"
#include "ui/panels/torque_panels.hpp"

namespace feelforce::ui {
namespace {

/// Two decimals at most, so that a torque that passes through zero does not flicker into an exponent.
std::string torque_text(double value, double largest) {
  constexpr double negligible = 2e-3;
  if (std::abs(value) <= negligible * largest) return "0.00";
  return largest >= 1 && std::abs(value) < 1 ? fmt::format("{:.2f}", value) : draw::reading_text(value);
}

/// The rows of one table of torques.
struct TorqueRows {
  const draw::TorqueSum& sum;
  bool is_3d;
  double largest;  ///< Of the torques that the arrows have room for.

  /// A size in 3D. In 2D it has a sign, which is positive for anticlockwise.
  std::string size_of(const Vec& torque) const { return torque_text(is_3d ? length(torque) : torque.z, largest); }

  /// Writes a cell that may run on over the empty ones after it.
  static void run_on(std::string_view words, draw::Rgba colour) {
    ImGui::TableNextColumn();
    text(words, colour);
  }

  void start(std::string_view name, draw::Rgba colour, std::string_view size, const Vec& torque) const {
    ImGui::TableNextRow();
    cell(name, colour);
    // A long number runs into the name's column rather than lose its digits.
    ImGui::TableNextColumn();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + available_width() - text_size(size).x);
    text(size, colour);
    if (is_3d) tip(fmt::format("({}) N·m, in world axes", draw::vector_text(torque, 3)));
  }

  void header() const {
    cell("in N·m", tone::dim);
    cell(is_3d ? "|τ|" : "τ", draw::ink::torque, 1);
    if (sum.pushes.empty()) return;
    run_on("= |r|", draw::ink::lever);
    run_on("× |F|", tone::text);
    run_on("× sin θ", draw::ink::angle);
  }

  void push_factors(const draw::Push& push, const draw::TorquePart& part, bool with_arm) const {
    const draw::Rgba colour = part.colour;
    if (!push.turns_body()) return run_on("  its effect is thrust", tone::dim);
    const bool is_clockwise = !is_3d && glm::cross(push.lever, push.force).z < 0;
    const std::string force = "× " + draw::reading_text(length(push.force), "N");
    run_on("= " + draw::reading_text(length(push.lever), "m"), draw::ink::lever);
    run_on(force, colour);
    run_on("× sin " + draw::degrees_text(is_clockwise ? -push.angle() : push.angle()), draw::ink::angle);
    if (!with_arm) return;
    ImGui::TableNextRow();
    run_on(shortened(part.name, text_size("support").x + 1) + ", arm", colour);
    tip("The arm is the distance from the centre to the line of action, which is |r| sin θ.");
    ImGui::TableNextColumn();
    run_on(fmt::format("= {} m", torque_text(length(push.arm()) * (is_clockwise ? -1 : 1), length(push.lever))),
           draw::ink::arm);
    run_on(force, colour);
  }

  void terms(const draw::TorquePart& part) const {
    for (const draw::NamedTorque& term : part.terms) {
      // In 3D, a minus sign marks a term that works against the first.
      const bool opposes = is_3d && glm::dot(term.torque, part.terms.front().torque) < 0;
      const bool is_first = &term == &part.terms.front();
      start(is_first ? part.name : "", term.colour,
            opposes ? torque_text(-length(term.torque), largest) : size_of(term.torque), term.torque);
      run_on("  " + term.name, term.colour);
    }
  }

  bool has_total() const { return sum.addends().size() != 1; }
  void total() const {
    start("total", draw::ink::torque, size_of(sum.total), sum.total);
    if (sum.parts.empty()) run_on("  no torque acts", tone::dim);
    if (is_3d && !sum.parts.empty()) run_on(fmt::format("  of {}, as vectors", sum.addends().size()), tone::dim);
  }
};

/// The damping ratio of each controller, which says at once whether it will overshoot.
void damping_ratios(const Critter& body) {
  constexpr double nearly = 0.05;  // So close to critical damping, the difference cannot be seen.
  for (const auto& force : body.traits().forces) {
    const TurningResponse response = force->turning_response(body.traits());
    if (!force->enabled || response.stiffness <= 0) continue;
    const double critical = critical_damping(response.stiffness, body.inertia());
    const double ratio = response.damping / critical;
    const char* verdict = ratio < 1 - nearly ? "overshoots" : "creeps in";
    reading("damping ratio", fmt::format("{:.2f}, {}", ratio, std::abs(ratio - 1) <= nearly ? "critical" : verdict));
    tip(fmt::format("A damping of {} is critical: the quickest that does not overshoot.", draw::reading_text(critical)),
        "That is 2 × sqrt(stiffness × inertia). A turn that reaches max_torque may need more.");
  }
}

/// Of many pushes, a short table lists only the active one, which leaves room for the picture.
bool is_in_short_table(const draw::TorqueSum& sum, const draw::TorquePart& part, std::size_t active_push) {
  constexpr std::size_t most_listed = 2;
  return !part.push || sum.pushes.size() <= most_listed || *part.push == std::min(active_push, sum.pushes.size() - 1);
}

}  // namespace

float torque_table_height(const Pane& pane) {
  const WithFace face(Face::small);
  const draw::TorqueSum sum = pane.torques();
  std::size_t rows = sum.addends().size() == 1 ? 1 : 2;
  for (const draw::TorquePart& part : sum.parts) {
    if (is_in_short_table(sum, part, pane.active_push)) rows += std::max<std::size_t>(part.terms.size(), 1);
  }
  return static_cast<float>(rows) * (ImGui::GetTextLineHeight() + 2 * pt(1)) + style().ItemSpacing.y;
}

void torque_table(Pane& pane, const std::string& id, bool in_full) {
  const draw::TorqueSum sum = pane.torques();
  const TorqueRows rows{sum, pane.shows_torque(), pane.turning_peaks().torque};
  const std::size_t active = std::min(pane.active_push, sum.pushes.size() - 1);
  probe::fact(id + ":torque", length(sum.total));
  if (!sum.pushes.empty()) {
    probe::fact(id + ":lever arm", length(sum.pushes[active].lever));
    probe::fact(id + ":force", length(sum.pushes[active].force));
  }
  if (in_full) heading("Torque");
  // In points. A wider table has room for the regular face.
  constexpr float roomy_table = 330;
  const bool is_roomy = in_full && available_width() >= pt(roomy_table);
  const WithFace face(is_roomy ? Face::regular : Face::small);
  const WithStyle close(ImGuiStyleVar_CellPadding, pt(is_roomy ? 4 : 2, in_full ? 2 : 1));
  const auto width = [](const char* widest) { return text_size(widest).x; };
  const auto columns = {width("support"), width("-0.00"), width("= 0.00 m"), width("× 0.00 N"), column::stretch};
  if (!begin_table("torques", columns, ImGuiTableFlags_NoClip)) return;
  rows.header();
  for (const draw::TorquePart& part : sum.parts) {
    if (!in_full && !is_in_short_table(sum, part, active)) continue;
    rows.terms(part);
    if (part.terms.empty()) rows.start(part.name, part.colour, rows.size_of(part.torque), part.torque);
    if (part.push) rows.push_factors(sum.pushes[*part.push], part, in_full && *part.push == active);
  }
  if (rows.has_total()) rows.total();
  ImGui::EndTable();
}

void spin_readings(const Pane& pane) {
  const WorldView view = pane.session.view();
  const Critter body = view.critter(pane.session.selection.index());
  const WithFace face(Face::small);
  damping_ratios(body);
  if (!pane.shows_torque()) return reading("inertia", draw::short_text(body.inertia().z, "kg·m²"));
  heading("Spin");
  const auto row = [&](const char* name, const Vec& vector, const char* unit, draw::Rgba colour) {
    reading(name, draw::reading_text(length(vector), unit), colour);
    tip(fmt::format("({}) {}, in world axes", draw::vector_text(vector, 3), unit));
  };
  row("ω  spin", body.spin(), "rad/s", draw::ink::spin);
  row("L  angular momentum", draw::angular_momentum_of(body), "kg·m²/s", draw::ink::momentum);
  reading("energy of spin", draw::reading_text(draw::spin_energy_of(body), "J"));
  reading("inertia", draw::vector_text(body.inertia(), 3) + " kg·m²");
}

void turning_section(Workbench& bench) {
  Pane& pane = bench.main;
  if (!pane.has_body() || (!pane.shows_torque() && pane.torques().parts.empty())) return;
  const Source file = pane.session.file();
  const auto is_open = [&](const TorqueExample& example) { return file.file.empty() && file.name == example.scene; };
  if (std::ranges::any_of(torque_examples(), is_open)) {
    if (const TorqueExample* chosen = torque_example_buttons("body", file.name)) {
      bench.later([&bench, chosen] { bench.files.open(chosen->scene); });
    }
  }
  if (pane.shows_torque() && pane.session.run.can_edit()) torque_tools(bench, pane, "body");
  torque_table(pane, "body", true);
  spin_readings(pane);
  ImGui::Spacing();
}

}  // namespace feelforce::ui
