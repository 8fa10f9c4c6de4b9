#include "session/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/text.hpp"

namespace feelforce {
namespace {

/// A search lists no more of one spawn's members than this. The spawn's own row selects all that it found.
constexpr std::size_t most_listed_members = 100;

class Outliner {
 public:
  Outliner(const WorldView& view, std::string_view search) : view_(view), members_(view.model.groups.size()) {
    std::istringstream words(lower_case(search));
    for (std::string word; words >> word;) words_.push_back(word);
    for (int index = 0; index < view.state.count(); ++index) members_[view.state.group[index]].push_back(index);
  }

  std::vector<OutlineRow> rows() && {
    const Model& model = view_.model;
    std::vector<std::vector<int>> placed(model.kinds.size() + 1);
    for (auto group = static_cast<int>(model.kinds.size()); group < std::ssize(model.groups); ++group) {
      const int kind = model.traits(group).kind;
      placed[kind < 0 ? model.kinds.size() : static_cast<std::size_t>(kind)].push_back(group);
    }
    for (std::size_t kind = 0; kind < model.kinds.size(); ++kind) add_kind(static_cast<int>(kind), placed[kind]);
    for (const int group : placed.back()) add_group(group, 0);
    add_scenery(model.paths, "path");
    add_scenery(model.walls, "wall");
    add_scenery(model.links, "link");
    add_scenery(model.ground, "ground");
    return std::move(rows_);
  }

 private:
  /// The words of the search that a text lacks.
  static std::vector<std::string> without_found(std::vector<std::string> words, std::string_view text) {
    const std::string lower = words.empty() ? "" : lower_case(text);
    std::erase_if(words, [&](const std::string& word) { return lower.find(word) != std::string::npos; });
    return words;
  }

  std::string text_of(const Group& group) const {
    std::string text = group.path() + " " + std::string(view_.model.kind_name(*group.traits));
    for (const ForceInfo& force : group.traits->force_infos) text += " " + force.label + " " + force.type;
    return text;
  }

  /// Returns the critters that it has found.
  std::vector<Id> add_group(int index, int depth) {
    const Group& group = view_.model.group(index);
    const std::vector<std::string> left = without_found(words_, text_of(group));
    const bool is_lone = group.origin == Group::Origin::critter;
    std::vector<OutlineRow> listed;
    OutlineRow row{group.path(), group.name, "", depth};
    // Only a word with a digit can tell members' names apart, and making the names of a crowd takes long.
    const bool reads_names = std::ranges::any_of(
        left, [](const std::string& word) { return word.find_first_of("0123456789-") != std::string::npos; });
    for (const int member : members_[index]) {
      const Critter critter = view_.critter(member);
      const std::string state(state_name(critter));
      if (is_lone) row.detail = state;
      if (!left.empty() && !without_found(left, reads_names ? critter.name() + " " + state : state).empty()) continue;
      row.critters.push_back(critter.id());
      if (!left.empty() && !is_lone && listed.size() < most_listed_members)
        listed.push_back({row.thing, critter.name(), state, depth + 1, {critter.id()}});
    }
    if (!left.empty() && row.critters.empty()) return {};
    if (group.origin == Group::Origin::spawn) row.detail = fmt::format("{} of a spawn", row.critters.size());
    rows_.push_back(row);
    rows_.insert(rows_.end(), listed.begin(), listed.end());
    return row.critters;
  }

  void add_kind(int kind, const std::vector<int>& groups) {
    const bool is_unused = groups.empty() && members_[kind].empty();
    if (is_unused && view_.model.kinds[static_cast<std::size_t>(kind)].is_builtin) return;
    const std::size_t place = rows_.size();
    add_group(kind, 0);
    // A kind that was not found itself still heads what was found of it.
    const bool was_found = rows_.size() > place;
    if (!was_found) rows_.push_back({view_.model.group(kind).path(), view_.model.group(kind).name});
    rows_[place].detail = "kind";
    for (const int group : groups) {
      const std::vector<Id> found = add_group(group, 1);
      rows_[place].critters.insert(rows_[place].critters.end(), found.begin(), found.end());
    }
    if (!was_found && rows_.size() == place + 1) rows_.pop_back();
  }

  template <class Item>
  void add_scenery(const std::vector<Item>& items, const std::string& sort) {
    for (std::size_t at = 0; at < items.size(); ++at) {
      const bool has_name = !items[at].name.empty();
      const std::string name = has_name ? items[at].name : fmt::format("{} {}", sort, at);
      if (!without_found(words_, name + " " + sort).empty()) continue;
      // A wall is selected by its number, whether or not it has a name.
      rows_.push_back(
          {sort + "." + (has_name && sort != "wall" ? name : std::to_string(at)), name, has_name ? sort : ""});
    }
  }

  const WorldView& view_;
  std::vector<std::string> words_;
  Column<std::vector<int>> members_;  ///< For each group, the indices of its living critters.
  std::vector<OutlineRow> rows_;
};

}  // namespace

std::vector<OutlineRow> outline_of(const WorldView& view, std::string_view search) {
  return Outliner(view, search).rows();
}

}  // namespace feelforce
