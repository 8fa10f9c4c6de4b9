#include "run/link_feed.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "trace/read/game_statements.hpp"

namespace feelforce {
namespace {

/// A game that has sent no new row for so many seconds is paused, and its last frames are shown.
constexpr double quiet_link_seconds = 0.5;

}  // namespace

LinkFeed::LinkFeed(LinkOptions where, const TraceSettings& reading)
    : TraceFeed("live-game", reading),
      options(std::move(where)),
      log_(std::make_unique<LiveLog>(name(), reading, options, notices)) {}

void LinkFeed::listen() {
  if (server_) return;
  endpoint_ = server_.emplace(options).endpoint();
  options.port = server_->port();
  notices.tell("Listening on " + endpoint_);
  if (!server_->is_loopback())
    notices.warn("other machines can connect to this address, with no password and no encryption");
}

void LinkFeed::stop() {
  server_.reset();
  if (!has_game()) return;
  game_ = Game::none;
  // The line that is cut off here is no fault of the game's.
  log_->drop_unfinished_line();
  log_->end_stream();
}

TraceFeed::News LinkFeed::poll(double (*clock)()) {
  const double began = clock();
  // Half of the time since the last poll, so that a slow or hidden window keeps up, and a flood cannot freeze it.
  constexpr double least_seconds = 0.008;
  constexpr double most_seconds = 0.05;
  const double budget = std::clamp((began - std::exchange(polled_at_, began)) / 2, least_seconds, most_seconds);
  return receive(began, 0, [&] { return clock() < began + budget; });
}

bool LinkFeed::is_growing(double now) const { return has_game() && now - heard_at_ < quiet_link_seconds; }

TraceFeed::News LinkFeed::receive(double now, double wait, HasTime has_time) {
  try {
    for (std::optional<LinkEvent> event; server_ && (event = server_->next(std::exchange(wait, 0)));) {
      const int rows = log_->rows().count();
      see(*event);
      if (log_->rows().count() != rows) heard_at_ = now;
      send_what_is_due();
      if (event->kind == LinkEvent::Kind::ended || !has_time()) break;
    }
    send_what_is_due();
    log_->update(is_growing(now));
  } catch (const InputError& error) {
    server_.reset();
    game_ = Game::none;
    throw InputError(fmt::format("the live link has stopped: {}", error.what()));
  }
  return show(log_->trace());
}

void LinkFeed::see(const LinkEvent& event) {
  switch (event.kind) {
    case LinkEvent::Kind::connected:
      game_ = Game::connected;
      log_->start_stream();
      tuning.start_offering();
      notices.start_counting_again();
      return notices.tell("A game has connected from " + event.text);
    case LinkEvent::Kind::bytes:
      return see_bytes(event.text);
    case LinkEvent::Kind::ended:
      if (has_game()) see_end(event.text);
      game_ = Game::none;
      return;
    case LinkEvent::Kind::refused:
      return notices.warn(event.text);
  }
}

void LinkFeed::see_bytes(const std::string& bytes) {
  if (game_ == Game::connected) {
    game_ = log_->is_for_another_engine(bytes) ? Game::left_out : Game::heard;
    if (game_ == Game::left_out) {
      notices.warn(
          "this game has another engine than the run so far, so its rows are left out. Save the trace if you want "
          "it, and choose File, Listen afresh");
    }
  }
  if (game_ == Game::heard) log_->add(bytes);
}

void LinkFeed::see_end(const std::string& trouble) {
  log_->end_stream();
  if (!trouble.empty()) notices.warn("the connection broke: " + trouble);
  if (log_->has_understood_stream()) ++games_ended_;
  notices.tell(log_->has_understood_stream() ? "The game has disconnected"
                                             : "It has gone, and sent no row. Still listening");
}

void LinkFeed::set(const std::string& name, double value) {
  tuning.choose(name, value);
  send_what_is_due();
}

void LinkFeed::send_what_is_due() {
  while (has_game() && server_->can_send()) {
    const std::optional<TunedValues::Setting> setting = tuning.take_due(notes());
    if (!setting) return;
    const DeclaredValue& declared = *notes().find(setting->name);
    if (setting->value < declared.min.value_or(-unlimited) || setting->value > declared.max.value_or(unlimited))
      notices.warn(fmt::format("the game is sent {} = {:g}, which is outside the range that it declared",
                               in_quotes(setting->name), setting->value));
    server_->send(set_line(setting->name, setting->value));
    log_->note_set(setting->name, setting->value);
  }
}

}  // namespace feelforce
