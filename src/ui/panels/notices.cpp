// Cards over the world for what must be seen at once: errors, refusals, unsaved edits and the player's score.
#include <algorithm>

#include "base/browser.hpp"
#include "session/blow_up_cures.hpp"
#include "ui/panels/comparing.hpp"
#include "ui/tools/bindings.hpp"
#include "ui/tools/player.hpp"

namespace feelforce::ui {
namespace {

constexpr double message_seconds = 6;
constexpr double news_seconds = 2.5;

/// Places cards one under another from the top of the world.
class CardStack {
 public:
  explicit CardStack(const ImRect& world)
      : room_(world.Min + style().WindowPadding, world.Max - style().WindowPadding) {}

  /// `align` is 0 for the left and 0.5 for the middle.
  void add(const char* id, draw::Rgba tint, FunctionRef<void()> contents, float align = 0.5F,
           ImGuiWindowFlags flags = ImGuiWindowFlags_NoInputs) {
    begin_card(id, {ImLerp(room_.Min.x, room_.Max.x, align), room_.Min.y}, {align, 0}, tint, flags);
    ImGui::PushTextWrapPos(
        std::min(room_.GetWidth() - style().WindowPadding.x, pt(metric::paragraph + metric::long_field)));
    contents();
    ImGui::PopTextWrapPos();
    room_.Min.y += ImGui::GetWindowHeight() + style().ItemSpacing.y;
    ImGui::End();
  }

  /// A card of text alone, unless `words` is empty.
  void add_text(const char* id, draw::Rgba tint, const std::string& words, float align = 0.5F) {
    if (!words.empty())
      add(
          id, tint, [&] { text(words); }, align);
  }

 private:
  ImRect room_;
};

std::string score_line(const Session& session) {
  const Player player = find_player(session);
  if (!player.has_listener) return "";
  const std::string score = "Score " + draw::short_text(session.state().score);
  if (session.run.is_in_past()) return score + "   ·   Replaying: \"Run on from here\" gives you the keys";
  if (player.index < 0) return score + "   ·   Game over: " + binding_named("restart").keys().at(0) + " restarts";
  const double health = session.view().critter(player.index).health();
  return health == unlimited ? score : score + "   ·   Health " + draw::short_text(health);
}

/// The newest message, for a few seconds after it comes.
std::string fresh_message(const Session& session) {
  static int reports_seen = 0;
  static double seen_at = 0;
  if (std::exchange(reports_seen, session.run.messages.total()) != session.run.messages.total()) {
    seen_at = ImGui::GetTime();
    keep_refused_text();
  }
  return ImGui::GetTime() - seen_at < message_seconds ? session.run.messages.latest() : "";
}

void describe_load_error(const Files& files) {
  constexpr std::size_t longest_error = 900;  // In bytes. More would not fit on a small screen.
  bold_text(files.scene_file.name() + " does not load", tone::bad);
  text(files.scene_file.problem().substr(0, longest_error));
  const WithFace face(Face::small);
  const std::string until = browser::is_host ? "you mend it and drop it here again." : "you mend it.";
  text((files.scene_file.has_loaded() ? "The last good version runs on until " : "It will load when ") + until,
       tone::dim);
}

void describe_fault(Workbench& bench) {
  Session& session = bench.session();
  const std::string& fault = session.playback.fault();
  const auto sane = session.playback.step_before_explosion();
  text(fault.empty() ? "The motion is exploding: it has grown a thousandfold, and keeps doubling."
                     : "Stopped: " + fault);
  if (!sane)
    return text("Paused just before it. Rewind to see how it came about, or change a value and press " +
                binding_named("restart").keys().at(0) + ".");
  const bool is_at_sane = session.run.position() == *sane;
  if (is_at_sane) text("This is the last state that looks sane. Step forwards to see how it begins.", tone::dim);
  const WithTallControls tall;
  for (const Suggestion& cure : blow_up_cures(session)) {
    if (button("cure " + cure.label, cure.label, "Make this change, and run again", true)) {
      bench.later([&session, edits = cure.edits] { take_blow_up_cure(session, edits); });
    }
    ImGui::SameLine();
  }
  const std::int64_t other = is_at_sane ? session.source().last_step() : *sane;
  if (button(is_at_sane ? "explosion" : "last sane", is_at_sane ? "Show the explosion" : "Last sane state",
             "Go to " + moment_text(session.source().time_at(other)))) {
    bench.later([&session, other] { session.playback.seek(other); });
  }
}

void offer_draft(Workbench& bench) {
  const Draft& draft = *bench.files.offer;
  bold_text("Unsaved edits to " + std::filesystem::path(draft.source.name).filename().string());
  text(draft.was_set_aside ? "You made them before you went to another scene."
                           : "feelforce was closed before they were saved.");
  const WithTallControls tall;
  if (dialog_button("offer=Restore", "Restore", true)) bench.later([&bench, draft] { bench.files.restore(draft); });
  ImGui::SameLine();
  if (dialog_button("offer=Discard", "Discard")) bench.later([&bench, draft] { bench.files.discard(draft); });
  ImGui::SameLine();
  if (dialog_button("offer=Later", "Later")) bench.later([&bench] { bench.files.offer.reset(); });
  tip("They stay in the File menu.");
}

/// Tells of a save or a reload, at the bottom of the world.
void news_card(Files& files, const ImRect& world) {
  static std::string news;
  static double told_at = 0;
  if (std::string fresh = files.prompts.take_news(); !fresh.empty()) {
    news = std::move(fresh);
    told_at = ImGui::GetTime();
  }
  probe::fact("news", news);
  if (news.empty() || ImGui::GetTime() - told_at > news_seconds) return;
  begin_card("news", {world.GetCenter().x, world.Max.y - style().WindowPadding.y}, {0.5F, 1}, tone::good,
             ImGuiWindowFlags_NoInputs);
  text(news);
  ImGui::End();
}

}  // namespace

void notices(Workbench& bench, const ImRect& world) {
  const Session& session = bench.session();
  CardStack cards({world.Min + ImVec2{0, twin_tags_height(bench)}, world.Max});
  cards.add_text("score", tone::dim, score_line(session), 0);
  if (!session.playback.fault().empty() || session.playback.last_sane_step()) {
    cards.add(
        "fault", tone::bad, [&] { describe_fault(bench); }, 0.5F, 0);
  }
  if (!session.playback.breakpoint_hit().empty())
    cards.add_text("breakpoint", tone::accent, "Breakpoint: " + session.playback.breakpoint_hit());
  if (const std::string message = fresh_message(session); message != session.playback.fault()) {
    const bool is_good = !message.empty() && !session.run.messages.kept().back().is_warning;
    cards.add_text("message", is_good ? tone::good : tone::warning, message);
  }
  if (!bench.files.scene_file.problem().empty()) {
    ImGui::GetWindowDrawList()->AddRect(world.Min, world.Max, packed(tone::bad), 0, 0, style().ItemInnerSpacing.x);
    cards.add("problem", tone::bad, [&] { describe_load_error(bench.files); });
  }
  if (bench.files.offer)
    cards.add(
        "offer", tone::accent, [&] { offer_draft(bench); }, 0.5F, 0);
  news_card(bench.files, world);
}

}  // namespace feelforce::ui
