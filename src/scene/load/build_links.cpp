#include "scene/load/build_links.hpp"

#include <bit>

#include "base/random.hpp"
#include "base/text.hpp"
#include "scene/load/limits.hpp"
#include "scene/load/param_values.hpp"

namespace feelforce {
namespace {

/// A grid of 500 by 500 with its diagonals.

class LinkResolver {
 public:
  LinkResolver(const Model& model, References& references) : model_(model), references_(references) {}

  void add(const Link& link) {
    if (!link.spawn.empty()) return add_net(link);
    const CritterName one = placed_critter(link.between[0]);
    const CritterName other = placed_critter(link.between[1]);
    if (one == other) throw ValueError("both ends are " + in_quotes(link.between[0]));
    tie(link, one, other, 0);
  }

  std::map<int, std::vector<LinkEnd>> ends;

 private:
  CritterName placed_critter(const std::string& name) {
    const CritterName found = references_.critter(name);
    if (model_.group(found.group).origin != Group::Origin::kind) return found;
    throw ValueError(in_quotes(name) + " is made while the scene runs; a link needs a [[critter]] or a spawn's member");
  }

  /// Ties each member of a spawn to the next in its row and its column, and perhaps across the diagonals.
  void add_net(const Link& link) {
    const int group = model_.find_group("spawn." + link.spawn);
    if (group < 0) throw ValueError("there is no spawn called " + in_quotes(link.spawn));
    const Start& start = model_.group(group).start;
    if (start.is_scattered) throw ValueError("the spawn " + in_quotes(link.spawn) + " needs a position and a spacing");
    const std::int64_t columns = start.columns > 0 ? start.columns : start.count;
    const auto tie_members = [&](std::int64_t one, std::int64_t other) {
      if (other >= start.count) return;
      tie(link, {group, static_cast<std::uint32_t>(one)}, {group, static_cast<std::uint32_t>(other)},
          length(start.place_of(other) - start.place_of(one)));
    };
    for (std::int64_t member = 0; member < start.count; ++member) {
      const bool is_first = member % columns == 0;
      const bool is_last = member % columns == columns - 1;
      if (!is_last) tie_members(member, member + 1);
      tie_members(member, member + columns);
      if (link.has_diagonals && !is_first) tie_members(member, member + columns - 1);
      if (link.has_diagonals && !is_last) tie_members(member, member + columns + 1);
    }
  }

  void tie(const Link& link, CritterName one, CritterName other, double default_length) {
    if (++count_ > max_links) throw past_limit(max_links, "links", 0);
    SpringLaw law = link.law;
    if (law.rest_length == unlimited) law.rest_length = default_length;
    ends[one.group].push_back({one.number, other, law});
    ends[other.group].push_back({other.number, one, law});
  }

  const Model& model_;
  References& references_;
  std::size_t count_ = 0;
};

}  // namespace

void read_link_ends(const Value& table, const std::string& where, Link& link) {
  const Value* between = table.find("between");
  const Value* spawn = table.find("spawn");
  if ((between == nullptr) == (spawn == nullptr)) throw ValueError(where + ": give between or spawn", table.line);
  link.line = table.line;
  if (spawn != nullptr) {
    link.spawn = read_name(*spawn, where + ": spawn");
    return;
  }
  if (!between->is(Value::Type::list) || between->items.size() != 2) {
    throw ValueError(where + R"(: between must name two critters, such as ["a", "b"])", between->line);
  }
  link.between = {read_name(between->items[0], where + ": between"), read_name(between->items[1], where + ": between")};
}

std::map<int, std::vector<LinkEnd>> link_ends(const Model& model, References& references) {
  LinkResolver resolver(model, references);
  for (std::size_t index = 0; index < model.links.size(); ++index) {
    const Link& link = model.links[index];
    placing_errors("link." + (link.name.empty() ? std::to_string(index) : link.name), link.line,
                   [&] { resolver.add(link); });
  }
  return std::move(resolver.ends);
}

std::uint64_t fingerprint_of(std::span<const LinkEnd> ends) {
  std::uint64_t hash = 0;
  for (const LinkEnd& end : ends) {
    hash = mix(mix(mix(hash, end.number), static_cast<std::uint64_t>(end.other.group)), end.other.number);
    hash = mix(hash, end.law.damps_sideways ? 1U : 0U);
    for (const double value : {end.law.stiffness, end.law.rest_length, end.law.damping}) {
      hash = mix(hash, std::bit_cast<std::uint64_t>(value));
    }
  }
  return hash;
}

}  // namespace feelforce
