// The live link: a game's rows as they arrive on a port, and the values that are sent back to it.
#pragma once

#include "run/run_source.hpp"
#include "run/trace_feed.hpp"
#include "trace/link/link_server.hpp"
#include "trace/link/live_log.hpp"
#include "trace/link/tuned_values.hpp"

namespace feelforce {

class LinkFeed final : public TraceFeed {
 public:
  /// It does not listen yet. Throws InputError if the settings do not suit a link.
  explicit LinkFeed(LinkOptions where, const TraceSettings& reading = {});

  /// Hangs up on the game, and keeps the trace.
  void stop();
  /// A port of 0 in the options is changed to the one that was picked. Throws InputError.
  void listen();
  bool is_listening() const { return server_.has_value(); }
  /// "127.0.0.1:7878".
  const std::string& endpoint() const { return endpoint_; }
  bool has_game() const { return game_ == Game::connected || game_ == Game::heard; }
  /// How many games have come and gone. Whatever sent nothing that could be understood was none.
  int games_ended() const { return games_ended_; }

  /// Waits up to `wait` seconds for something to arrive, and takes in what has for as long as there is time, or until
  /// the game ends. Throws InputError if the disk is full, and has then stopped. Throws what the log's `copy_to` does.
  News receive(double now, double wait, HasTime has_time);
  News poll(double (*clock)()) override;
  bool is_growing(double now) const override;
  std::vector<std::string> files() const override { return {}; }

  /// Sends the value at once, or as soon as the game has declared it and can take it.
  void set(const std::string& name, double value);
  const GameNotes& notes() const { return log_->rows().notes; }
  LiveLog& log() { return *log_; }
  const LiveLog& log() const { return *log_; }

  LinkOptions options;  ///< Where `listen` next listens.
  TunedValues tuning;
  Notices notices;

 private:
  enum class Game {
    none,
    connected,  ///< It has sent nothing yet.
    heard,
    left_out,  ///< It is still connected, but its rows are for another engine than the run's.
  };

  void see(const LinkEvent& event);
  void see_bytes(const std::string& bytes);
  void see_end(const std::string& trouble);
  void send_what_is_due();

  std::unique_ptr<LiveLog> log_;
  std::optional<LinkServer> server_;
  std::string endpoint_;
  Game game_ = Game::none;
  int games_ended_ = 0;
  double polled_at_ = unlimited;
  double heard_at_ = -unlimited;
};

}  // namespace feelforce
