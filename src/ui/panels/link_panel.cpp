#include "ui/panels/link_panel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iterator>
#include <set>
#include <sstream>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "experiments/live_judge.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/slider.hpp"

namespace feelforce::ui {
namespace {

float half_of_width() { return (available_width() - style().ItemSpacing.x) / 2; }

std::string link_status(const LinkFeed& link) {
  if (!link.is_listening()) return "Not listening";
  if (!link.has_game()) return "Listening on " + link.endpoint();
  return link.is_growing(wall_clock()) ? "A game is connected" : "A game is connected, and quiet";
}

/// Gives the text once the user has changed it.
std::optional<std::string> link_field(const std::string& name, const std::string& content, const char* help) {
  cell(name, tone::dim);
  ImGui::TableNextColumn();
  auto typed = text_box("link " + name, content, available_width());
  tip(help);
  return typed;
}

void link_fields(OpenRun& run, LinkOptions& options) {
  if (!begin_table("link", {column::stretch, 2 * column::stretch})) return;
  if (const auto port = link_field("port", std::to_string(options.port), "The port that the game connects to.")) {
    const auto number = parse_exactly<std::uint16_t>(trimmed(*port));
    if (!number) run.report("A port is a whole number up to 65535, not " + in_quotes(*port));
    options.port = number.value_or(options.port);
  }
  if (const auto address = link_field("address", options.address,
                                      "127.0.0.1 lets in only this machine. 0.0.0.0 lets in any that can reach it."))
    options.address = trimmed(*address);
  const std::string origins = fmt::format("{}", fmt::join(options.allowed_origins, " "));
  if (const auto typed = link_field(
          "origins", origins,
          "The web pages that may connect, besides localhost: https://example.com. Put spaces between them.")) {
    std::istringstream words(*typed);
    options.allowed_origins.assign(std::istream_iterator<std::string>(words), {});
  }
  ImGui::EndTable();
}

void link_buttons(Workbench& bench, LinkFeed& link) {
  const float width = half_of_width();
  if (link.is_listening()) {
    if (button("link stop", "Stop listening", "Hang up on the game, and keep its run.", false, width)) link.stop();
  } else if (button("link listen", "Listen", "Wait for a game to connect.", true, width)) {
    bench.session().run.attempt("", [&] { link.listen(); });
  }
  ImGui::SameLine();
  ImGui::BeginDisabled(!link.trace());
  if (button("link save", "Save trace", "Save what is on the timeline, with the tuned values.", false, width))
    bench.later([&bench] { bench.files.save_live_trace(); });
  ImGui::EndDisabled();
}

void offer_tuned_values(LinkFeed& link) {
  const std::vector<TunedValues::Setting> offer = link.tuning.offer(link.notes());
  if (offer.empty() || !link.has_game()) return;
  wrapped_text("The game has come back without your values:", tone::warning);
  for (const TunedValues::Setting& each : offer)
    reading(printable(each.name), draw::short_text(each.value), tone::text);
  const float width = half_of_width();
  if (button("link resend", "Send them", "Set them in the game again.", true, width)) {
    for (const TunedValues::Setting& each : offer) link.set(each.name, each.value);
  }
  ImGui::SameLine();
  if (button("link decline", "Forget them", "Keep the game's own values.", false, width)) link.tuning.decline_offer();
}

void game_sliders(LinkFeed& link) {
  if (!begin_table("values", {column::stretch, column::stretch})) return;
  for (const DeclaredValue& value : link.notes().values()) {
    const auto due = link.tuning.due().find(value.name);
    const double shown = due == link.tuning.due().end() ? value.latest : due->second;
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    fitted_text(printable(value.name), shown == value.initial ? tone::text : tone::accent);
    tip(printable(value.name), fmt::format("The game began with {:g}.", value.initial));
    ImGui::TableNextColumn();
    const auto chosen =
        slider("game " + value.name, {.range = range_of(value)}, Value::of_number(shown), available_width());
    // It is sent now and not at the next frame, as nothing that is being drawn depends on it.
    if (chosen && chosen->is(Value::Type::number) && std::isfinite(chosen->number))
      link.set(value.name, chosen->number);
  }
  ImGui::EndTable();
}

void game_values(Workbench& bench, LinkFeed& link) {
  if (link.notes().values().empty() && link.tuning.tuned().empty()) return;
  heading("The game's values");
  offer_tuned_values(link);
  ImGui::BeginDisabled(!link.has_game());
  game_sliders(link);
  ImGui::EndDisabled();
  if (link.tuning.tuned().empty()) return;
  if (button("link copy", "Copy tuned values", link.tuning.tuned_text(), false, available_width())) {
    ImGui::SetClipboardText(link.tuning.tuned_text().c_str());
    bench.files.prompts.tell("Copied the tuned values");
  }
}

}  // namespace

void link_section(Workbench& bench) {
  LinkFeed& link = *bench.session().run.link();
  bold_text(link_status(link), link.has_game() ? tone::good : tone::text);
  probe::fact("link", link_status(link));
  if (!link.is_listening()) link_fields(bench.session().run, link.options);
  link_buttons(bench, link);
  if (!link.trace() && link.is_listening()) {
    small_print(link.has_game() ? "It has sent no row yet."
                                : "Add a recorder to your game, and start it. Its agents appear here, and each value "
                                  "that it declares becomes a slider.");
  }
  game_values(bench, link);
}

void live_button(Workbench& bench) {
  Session& session = bench.session();
  const bool has_game = session.run.link()->has_game();
  if (has_game && !session.playback.is_live()) {
    if (button("go-live", "Go live", "Return to the present. The game has run on meanwhile.", true, available_width()))
      bench.later([&session] { session.playback.go_to_latest(); });
    return;
  }
  ImGui::AlignTextToFramePadding();
  fitted_text(has_game ? "Live" : "No game", has_game ? tone::good : tone::dim, 0.5F);
}

void judged_afresh_note(const Session& session) {
  const LiveJudge* judge = session.diagnostics.judge();
  if (judge == nullptr || judge->stretches().back().number == 0) return;
  const std::deque<LiveJudge::Stretch>& stretches = judge->stretches();
  std::set<std::string> earlier;
  for (const Finding& each : stretches.size() > 1 ? stretches[stretches.size() - 2].findings : std::vector<Finding>{}) {
    if (each.is_fault()) earlier.insert(each.name);
  }
  small_print(fmt::format("Judged afresh since the change or restart at {}.{}",
                          moment_text(session.source().time_at(stretches.back().frames.first)),
                          earlier.empty() ? "" : fmt::format(" Found earlier: {}.", fmt::join(earlier, ", "))));
}

void send_cure_button(Workbench& bench, const Finding& finding, const std::string& id) {
  LinkFeed* link = bench.session().run.link();
  if (link == nullptr || !link->has_game()) return;
  const std::vector<TunedValues::Setting> cure = cure_to_send(finding, link->notes());
  if (cure.empty()) {
    std::vector<std::string> names;
    for (const GameValue& change : finding.suggestion.game_values) names.push_back(change.name);
    if (finding.suggestion.is_proved && !names.empty())
      small_print(fmt::format("To send this to the game, have it declare {} with param.", fmt::join(names, " and ")));
    return;
  }
  std::vector<std::string> settings;
  for (const TunedValues::Setting& each : cure)
    settings.push_back(fmt::format("{} = {:g}", printable(each.name), each.value));
  const std::string words = fmt::format("{}", fmt::join(settings, ", "));
  if (button("send " + id, "Send " + words, finding.suggestion.label + ". Sets it in the running game.", true,
             available_width())) {
    for (const TunedValues::Setting& each : cure) link->set(each.name, each.value);
  }
}

}  // namespace feelforce::ui
