// The values that the user has chosen for a game, and which of them it is still to be sent.
#pragma once

#include <map>

#include "sim/model/param.hpp"
#include "trace/store/game_notes.hpp"

namespace feelforce {

/// The declared value of this name, or else the only one that differs from it just in case and punctuation, as maxForce
/// does from max_force. Null if there is none.
const DeclaredValue* find_loosely(const GameNotes& notes, std::string_view name);

/// For a slider: what the game declared, and for an end that it left out, one that suits the value that it began with.
Range range_of(const DeclaredValue& value);

class TunedValues {
 public:
  struct Setting {
    std::string name;
    double value = 0;
  };

  /// It is due as soon as the game has declared the name. Only the latest for a name waits, however slow the game is.
  void choose(const std::string& name, double value) { due_[name] = value; }
  /// The next to send, under the game's name for it. It counts as tuned from then on.
  std::optional<Setting> take_due(const GameNotes& notes);
  /// Those that have not been sent.
  const std::map<std::string, double>& due() const { return due_; }

  /// What has been sent, over all connections.
  const std::map<std::string, double>& tuned() const { return tuned_; }
  /// A line for each, such as "max_force = 10".
  std::string tuned_text() const;
  /// Those tuned values that the game was sent, and has not declared since.
  std::vector<Setting> unconfirmed(const GameNotes& notes) const;

  /// A game has connected anew, and may have lost what it was sent.
  void start_offering();
  /// The values tuned before that, which the game now declares otherwise.
  std::vector<Setting> offer(const GameNotes& notes) const;
  void decline_offer();

 private:
  std::map<std::string, double> due_, tuned_, offered_;
};

}  // namespace feelforce
