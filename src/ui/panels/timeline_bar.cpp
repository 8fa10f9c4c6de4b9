// The recorded run from start to end, with marks for what happened in it.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "draw/comparison_charts.hpp"
#include "ui/panels/exports.hpp"
#include "ui/panels/link_panel.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/state_strip.hpp"

namespace feelforce::ui {
namespace {

struct TimelineMark {
  enum class Of { event, edit, method_switch, finding };

  Of of = Of::event;
  double time = 0;
  std::int64_t step = 0;
  const std::vector<Edit>* edits = nullptr;
  const Finding* finding = nullptr;
  const Switches::Mark* switched = nullptr;
  const GameMark* of_game = nullptr;
};

/// The events, edits, switches and findings up to the time `end`, in the order in which they are drawn.
std::vector<TimelineMark> timeline_marks(const Session& session, double end) {
  using enum TimelineMark::Of;
  std::vector<TimelineMark> marks;
  const RunSource& source = session.source();
  for (const Event& each : session.scene().events()) {
    if (each.at <= end) marks.push_back({event, each.at, source.step_at(each.at), &each.edits});
  }
  for (const auto& [step, time, change] : session.run.timeline().changes()) {
    const bool is_players = !change.edits.empty() && change.edits.front().path.starts_with("input.");
    if (!is_players) marks.push_back({edit, source.time_at(step), step, &change.edits});
  }
  for (const Switches::Mark& each : session.twins.switches().marks()) {
    marks.push_back({method_switch, each.time, each.step, nullptr, nullptr, &each});
  }
  if (const Trace* trace = source.trace()) {
    for (const GameMark& each : trace->notes().marks()) {
      if (each.after < source.time_at(source.first_step())) continue;
      marks.push_back({each.kind == GameMark::Kind::value ? edit : event, each.after, source.step_at(each.after),
                       nullptr, nullptr, nullptr, &each});
    }
  }
  for (const Finding* each : session.diagnostics.findings()) {
    marks.push_back({finding, each->time, each->step, nullptr, each});
  }
  return marks;
}

std::string game_mark_text(const GameMark& mark) {
  if (mark.kind == GameMark::Kind::restart) return "The game's clock restarted.";
  if (mark.kind == GameMark::Kind::gap) return fmt::format("The game dropped {:.0f} row(s) here.", mark.value);
  return fmt::format("{} = {:g}", printable(mark.name), mark.value);
}

void describe_timeline_mark(const TimelineMark& mark) {
  if (mark.of_game != nullptr) return text(game_mark_text(*mark.of_game));
  if (mark.finding != nullptr) {
    text(mark.finding->name, finding_colour(*mark.finding));
    return text(mark.finding->message);
  }
  if (mark.switched != nullptr) {
    text("A switch", draw::switch_colour);
    return text(fmt::format("From {} to {}", mark.switched->from, mark.switched->to));
  }
  const bool is_edit = mark.of == TimelineMark::Of::edit;
  text(is_edit ? "Your edit" : "The scene's event", is_edit ? tone::accent : tone::good);
  if (mark.edits->empty()) text("The scene was reloaded.");
  for (const Edit& edit : std::span(*mark.edits).first(std::min<std::size_t>(mark.edits->size(), 4))) {
    text(setting_text(edit).substr(0, 160));
  }
}

/// The time at the bar's right end. It grows in rare jumps ahead of the run, so that marks stay where they are.
double timeline_end(const Session& session) {
  const double last = session.source().time_at(session.source().last_step());
  if (!session.run.can_edit()) return last > session.source().time_at(0) ? last : last + 1;
  double end = 10 * session.presentation().speed;
  while (end > 0 && end < last) end *= 1.5;
  return end;
}

class TimelineTrack {
 public:
  /// Make it while the track's area is the last item.
  explicit TimelineTrack(Workbench& bench)
      : bench_(bench), session_(bench.session()), source_(session_.source()), area_(item_rect()) {
    if (!ImGui::IsItemActive()) bench.debugger.bar_end = timeline_end(session_);
    range_ = {source_.time_at(source_.first_step()), bench.debugger.bar_end};
    area_.Expand({-knob_, 0});
    marks_ = timeline_marks(session_, range_.high);
  }

  void paint() const {
    const float now = x_of(source_.time_at(session_.playback.goal()));
    const float last = x_of(source_.time_at(source_.last_step()));
    paint_rail(area_.Max.x, tone::field);
    paint_rail(last, draw::blended(tone::hover, tone::dim, 0.25));
    paint_rail(now, draw::blended(tone::fill, tone::accent, 0.45));
    paint_ticks();
    state_strip(session_.states, {area_.Min.x, rail() - knob_ - 1, area_.Max.x, rail() + knob_ + 1}, range_);
    paint_lost_past();
    paint_marks();
    list_->AddCircleFilled({now, rail()}, knob_ + 1, packed(tone::panel), 20);
    list_->AddCircleFilled({now, rail()}, knob_, packed(tone::text), 20);
    probe::place("timeline start", {area_.Min.x, rail()}, {area_.Min.x, rail()});
    probe::place("timeline end", {last, rail()}, {last, rail()});
  }

  void handle_pointer() const {
    const bool is_dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if (!ImGui::IsItemHovered() && !is_dragged) return;
    const TimelineMark* mark = is_dragged ? nullptr : mark_under_pointer();
    const double time = range_.value_at((ImGui::GetMousePos().x - area_.Min.x) / area_.GetWidth());
    const double reach = (range_.high - range_.low) * knob_ / area_.GetWidth();
    const StateSpan* change = is_dragged || mark != nullptr ? nullptr : change_near(session_.states, time, reach);
    std::int64_t step = mark != nullptr ? mark->step : source_.step_at(time);
    if (change != nullptr) step = change->step;
    if (ImGui::IsItemActivated() && mark != nullptr && mark->finding != nullptr) {
      bench_.later([&session = session_, finding = *mark->finding] { session.show(finding); });
    } else if (ImGui::IsItemActivated() || is_dragged) {
      bench_.later([&session = session_, step] { session.playback.seek(step); });
    }
    if (ImGui::IsItemActive()) return;
    tooltip([&] {
      text(moment_text(mark != nullptr ? mark->time : source_.time_at(step)), tone::dim);
      if (mark != nullptr) describe_timeline_mark(*mark);
      change != nullptr ? describe_change(*change, session_.run.can_edit()) : describe_state(session_.states, time);
    });
  }

 private:
  float rail() const { return std::floor(area_.Min.y + pt(metric::tall_control) / 2); }
  float x_of(double time) const {
    return std::round(
        ImLerp(area_.Min.x, area_.Max.x, static_cast<float>(std::clamp(range_.fraction(time), 0.0, 1.0))));
  }

  void paint_rail(float to, draw::Rgba colour) const {
    list_->AddRectFilled({area_.Min.x, rail() - knob_ / 2}, {to, rail() + knob_ / 2}, packed(colour), knob_ / 2);
  }

  void paint_ticks() const {
    const WithFace face(Face::small);
    for (const draw::ChartTick& tick :
         draw::ticks({}, range_, static_cast<int>(area_.GetWidth() / pt(metric::short_field)))) {
      const float x = x_of(tick.value);
      const std::string words = tick.text + " s";
      const float width = text_size(words).x + 2;
      const float left = ImClamp(x - width / 2, area_.Min.x - knob_, area_.Max.x + knob_ - width);
      text_in({left, rail() + knob_}, {left + width, area_.Max.y}, words, draw::faded(tone::dim, 0.75), 0.5F);
      list_->AddRectFilled({x, rail() + knob_ / 2}, {x + 1, rail() + knob_}, packed(tone::hover));
    }
  }

  void paint_lost_past() const {
    if (source_.trace() == nullptr || source_.trace()->rows().first() == 0) return;
    const WithFace face(Face::small);
    const std::string words =
        fmt::format("The run before {} is gone, to keep to the disk budget", moment_text(range_.low));
    text_in({area_.Min.x, rail() - knob_ / 2 - ImGui::GetFontSize()}, {area_.Max.x, rail() - knob_ / 2}, words,
            tone::warning);
  }

  /// A flag, whose name runs as far as the next switch.
  void paint_switch(const TimelineMark& mark) const {
    const WithFace face(Face::small);
    const float x = x_of(mark.time);
    const bool is_last = mark.switched == &session_.twins.switches().marks().back();
    const float end = is_last ? area_.Max.x : x_of(std::next(mark.switched)->time);
    const float top = rail() - knob_ / 2 - ImGui::GetFontSize();
    list_->AddRectFilled({x - 1, top}, {x + 1, rail() + knob_}, packed(draw::switch_colour));
    list_->AddCircleFilled({x, rail() - 1.5F * knob_}, 0.75F * knob_, packed(draw::switch_colour), 12);
    // A finding often follows at once, and its mark would cover the first letters.
    float start = x;
    for (const TimelineMark& other : marks_) {
      if (other.finding != nullptr && x_of(other.time) < x + pt(metric::short_field))
        start = std::max(start, x_of(other.time));
    }
    text_in({start + knob_ + 2, top}, {end - knob_, rail() - knob_ / 2}, mark.switched->to, draw::switch_colour);
    probe::place("mark switch", {x, rail() - 1.5F * knob_}, {x, rail() - 1.5F * knob_});
  }

  void paint_marks() const {
    float previous = -1;
    for (const TimelineMark& mark : marks_) {
      const ImVec2 at{x_of(mark.time), rail() - 1.5F * knob_};
      if (mark.finding != nullptr) {
        list_->AddTriangleFilled(at + ImVec2{-knob_, 1 - knob_}, at + ImVec2{knob_, 1 - knob_}, at + ImVec2{0, knob_},
                                 packed(finding_colour(*mark.finding)));
        probe::place("mark " + mark.finding->name, at, at);
      } else if (mark.switched != nullptr) {
        paint_switch(mark);
      } else if (std::exchange(previous, at.x) == at.x) {
        continue;
      } else if (mark.of == TimelineMark::Of::edit) {
        list_->AddCircleFilled(at, 0.6F * knob_, packed(tone::accent), 12);
      } else {
        list_->AddNgonFilled(at, 0.7F * knob_, packed(tone::good), 4);
      }
    }
  }

  const TimelineMark* mark_under_pointer() const {
    const ImVec2 pointer = ImGui::GetMousePos();
    if (pointer.y > rail() - knob_ / 2) return nullptr;
    const TimelineMark* nearest = nullptr;
    float least = knob_ + 1;
    for (const TimelineMark& mark : marks_) {
      const float distance = std::abs(x_of(mark.time) - pointer.x);
      if (distance > least) continue;
      least = distance;
      nearest = &mark;
    }
    return nearest;
  }

  Workbench& bench_;
  Session& session_;
  const RunSource& source_;
  ImRect area_;
  draw::ChartRange range_;
  std::vector<TimelineMark> marks_;
  float knob_ = pt(metric::mark);  ///< The radius of the knob, to which the rail and the marks are sized.
  ImDrawList* list_ = ImGui::GetWindowDrawList();
};

/// Says whether the moment in view is the latest, and offers the ways back to it.
void timeline_state(Workbench& bench) {
  Session& session = bench.session();
  const WithFace face(Face::small);
  const WithTallControls tall;
  if (const auto progress = session.playback.seek_progress(); progress && !session.playback.is_backwards()) {
    ImGui::ProgressBar(static_cast<float>(*progress), {available_width(), 0},
                       fmt::format("Seeking {:.0f}%", 100 * *progress).c_str());
  } else if (session.run.link() != nullptr) {
    live_button(bench);
  } else if (!session.run.can_edit()) {
    const bool is_growing = session.run.feed()->is_growing(wall_clock());
    ImGui::AlignTextToFramePadding();
    fitted_text(is_growing ? "Following the game" : "A game's trace", is_growing ? tone::good : tone::dim, 0.5F);
  } else if (session.run.is_in_past()) {
    if (button("branch", "Run on from here", {}, true, available_width())) {
      bench.later([&session] {
        session.editor.drop_future();
        session.playback.play();
      });
    }
    tip("Drop what was recorded after this moment, and run on. Any edit does that too.",
        "End goes to the latest moment instead.");
  } else if (button("save-recording", "Save recording",
                    "Save the run, with your edits and keys, as a scene that replays it bit for bit.", false,
                    available_width())) {
    bench.later([&bench] { save_recording(bench); });
  }
}

}  // namespace

std::string moment_text(double time) {
  return std::abs(time) < 1e5 ? fmt::format("{:.2f} s", time) : fmt::format("{:.1f} days", time / 86400);
}

float timeline_height() { return pt(metric::tall_control + metric::mark) + 2 * style().CellPadding.y; }

void timeline_bar(Workbench& bench) {
  const Session& session = bench.session();
  const WithTallControls tall;
  if (!begin_table("timeline", {buttons_width(1), pt(metric::short_field), column::stretch, pt(metric::field)})) return;
  ImGui::TableNextColumn();
  binding_button(bench, "backwards", Icon::play_back, session.playback.is_backwards());
  {
    const WithFace face(Face::bold);
    cell(moment_text(session.state().time()), tone::text, 1);
  }
  ImGui::TableNextColumn();
  hot_area("timeline", {available_width(), timeline_height() - 2 * style().CellPadding.y});
  const TimelineTrack track(bench);
  track.paint();
  track.handle_pointer();
  ImGui::TableNextColumn();
  timeline_state(bench);
  ImGui::EndTable();
  if (!probe::is_on()) return;
  probe::fact("last-step", session.source().last_step());
  probe::fact("seeking", session.playback.goal() != session.run.position());
  probe::fact("findings", session.diagnostics.findings().size());
  probe::fact("breakpoint", session.playback.breakpoint_hit());
}

}  // namespace feelforce::ui
