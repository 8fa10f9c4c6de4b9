#include "scene/load/build_states.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/load/limits.hpp"
#include "scene/load/param_values.hpp"
#include "sim/model/force.hpp"
#include "sim/model/formula.hpp"

namespace feelforce {
namespace {

/// Whether one name is the other with a letter added, dropped or changed, or two letters swapped. "wave1" and "wave2"
/// are two states, and so are "go-a" and "go-b".
bool is_slip_for(std::string_view given, std::string_view other) {
  constexpr std::size_t longest_short_name =
      4;  // With one letter changed, as in "rest" and "nest", it is another word.
  const std::string a = lower_case(given);
  const std::string b = lower_case(other);
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  std::string rest_a(in_a, a.end());
  std::string rest_b(in_b, b.end());
  for (; !rest_a.empty() && !rest_b.empty() && rest_a.back() == rest_b.back(); rest_b.pop_back()) rest_a.pop_back();
  const std::string differing = rest_a + rest_b;
  if (differing.empty()) return given != other;
  const bool starts_word = in_a != a.begin() && (in_a[-1] == '-' || in_a[-1] == '_');
  if (starts_word || differing.find_first_of("0123456789") != std::string::npos) return false;
  if (rest_a.size() == 1 && rest_b.size() == 1) return a.size() > longest_short_name;
  return differing.size() == 1 || (rest_a.size() == 2 && rest_b == std::string{rest_a[1], rest_a[0]});
}

/// The line of an `if` with this text, at any depth in a table; 0 if there is none.
int line_of_condition(const Value& table, const std::string& condition) {
  if (table.key == "if" && table.text == condition) return table.line;
  for (const Value& item : table.items) {
    if (const int line = line_of_condition(item, condition); line > 0) return line;
  }
  return 0;
}

void refuse_slip_in(const Gate& gate, const std::set<std::string>& states, const Value& table) {
  if (!gate.compiled) return;
  for (const std::string& name : gate.compiled->states) {
    const auto meant = std::ranges::find_if(states, [&](const std::string& each) { return is_slip_for(name, each); });
    // A dead critter's state is empty.
    if (name.empty() || states.contains(name) || meant == states.end()) continue;
    throw ValueError(
        fmt::format("{}.if: no state is called {}; did you mean {}?", gate.place, in_quotes(name), in_quotes(*meant)),
        line_of_condition(table, gate.condition));
  }
}

}  // namespace

void StatesBuilder::mention(const Value* names, Mention::Role role, const std::string& where) {
  if (names == nullptr) return;
  if (names->items.size() > max_parts) throw past_limit(max_parts, "states in " + where, names->line);
  for (const Value& each : names->is(Value::Type::list) ? std::span(names->items) : std::span(names, 1)) {
    placing_errors(where, each.line, [&] {
      if (each.text != "*" || role != Mention::Role::left)
        mentions_.push_back({read_name(each, "a state's name"), role, where, each.line});
    });
  }
}

void StatesBuilder::compile(Gate& gate, const Value& table) {
  if (trimmed(gate.condition).empty()) return;
  const int line = table.find("if")->line;
  placing_errors(gate.place + ".if", line, [&] {
    if (!registry_.compile_condition) throw ValueError("this program runs no scripts");
    gate.compiled = registry_.compile_condition(gate.condition);
    for (const std::string& name : gate.compiled->names) references_.require(name);
    for (const std::string& name : gate.compiled->paths) {
      PathName path{name};
      references_.resolve(path);
      names_paths_ = true;
    }
  });
  for (const std::string& name : gate.compiled->states)
    mentions_.push_back({name, Mention::Role::compared, gate.place + ".if", line});
}

void StatesBuilder::add_force(Force& force, const Value& table) {
  force.gate.place = force.owner + "." + force.path;
  if (!force.gate.states.empty()) mention(table.find("states"), Mention::Role::acted_in, force.gate.place + ".states");
  compile(force.gate, table);
}

Transition StatesBuilder::read_transition(const Value& table, const std::string& place) {
  Transition transition;
  transition.gate.place = place;
  read_table(table, transition.params(), {"name"}, place, 2);
  if (trimmed(transition.gate.condition).empty())
    throw ValueError(place + ": if cannot be empty. For always, write \"true\"", table.line);
  if (std::ranges::count(transition.gate.states, "*") > 0) transition.gate.states.clear();
  mention(table.find("from"), Mention::Role::left, place + ".from");
  mention(table.find("to"), Mention::Role::entered, place + ".to");
  compile(transition.gate, table);
  return transition;
}

StateMachine StatesBuilder::read(const std::vector<Declared>& lineage) {
  StateMachine machine;
  const Value* first = nullptr;
  for (const Declared& level : lineage) {
    if (const Value* state = level.table->find("state")) {
      placing_errors(level.owner, state->line, [&] { read_name(*state, "state"); });
      mention(first = state, Mention::Role::entered, level.owner + ".state");
    }
    mention(level.table->find("states"), Mention::Role::listed, level.owner + ".states");
    std::vector<Transition> own;
    for (const Value& table : tables_at(*level.table, "transitions")) {
      if (own.size() == max_parts) throw past_limit(max_parts, "transitions in " + level.owner, table.line);
      own.push_back(read_transition(table, fmt::format("{}.transitions.{}", level.owner, own.size())));
    }
    machine.transitions.insert(machine.transitions.begin(), own.begin(), own.end());
  }
  const bool is_listed = std::ranges::count(mentions_, Mention::Role::listed, &Mention::role) > 0;
  if (first == nullptr && !is_listed) return machine;
  machine.names = state_names();
  machine.first = first == nullptr ? 0 : std::max(0, machine.index_of(first->text));
  return machine;
}

bool StatesBuilder::has_mention(const std::string& name, Mention::Role role) const {
  return std::ranges::any_of(mentions_, [&](const Mention& each) { return each.name == name && each.role == role; });
}

/// Those of `states`, if that is given. Otherwise each that can be entered, and each that has both a force and a way
/// out, so that a scene can be started in a later state.
std::vector<std::string> StatesBuilder::state_names() const {
  using enum Mention::Role;
  const bool is_listed = std::ranges::count(mentions_, listed, &Mention::role) > 0;
  std::vector<std::string> names;
  for (const Mention& each : mentions_) {
    const bool is_state = each.role == entered || (each.role == left && has_mention(each.name, acted_in));
    if ((is_listed ? each.role == listed : is_state) && std::ranges::count(names, each.name) == 0)
      names.push_back(each.name);
  }
  return names;
}

/// A misspelt `to` would make a state that nothing acts in and nothing leaves. That may be meant, as for "dead", unless
/// another state has nearly the same name.
void StatesBuilder::refuse_slips(const StateMachine& machine, const std::string& owner) const {
  if (std::ranges::count(mentions_, Mention::Role::listed, &Mention::role) > 0) return;
  for (const Mention& each : mentions_) {
    if (!each.where.starts_with(owner + ".")) continue;
    if (each.role != Mention::Role::entered || std::ranges::count(mentions_, each.name, &Mention::name) > 1) continue;
    const auto meant = std::ranges::find_if(mentions_, [&](const Mention& other) {
      const bool is_sure =
          machine.index_of(other.name) >= 0 || std::ranges::count(mentions_, other.name, &Mention::name) > 1;
      return is_sure && is_slip_for(each.name, other.name);
    });
    if (meant == mentions_.end()) continue;
    throw ValueError(fmt::format("{}: nothing else names the state {}; did you mean {}? If both are states, list every "
                                 "state in states = [...]",
                                 each.where, in_quotes(each.name), in_quotes(meant->name)),
                     each.line);
  }
}

void StatesBuilder::check_names(const StateMachine& machine, const std::string& owner) const {
  refuse_slips(machine, owner);
  for (const Mention& each : mentions_) {
    if (machine.index_of(each.name) >= 0) continue;
    if (each.role == Mention::Role::compared) {
      // It may be another critter's state, which is known only when all the kinds are built.
      const auto is_meant = [&](const std::string& name) { return is_slip_for(each.name, name); };
      if (std::ranges::none_of(machine.names, is_meant)) continue;
    }
    if (!machine.is_set()) {
      throw ValueError(
          fmt::format("{}: there is no first state. Give the critter or its kind one, such as state = \"{}\"",
                      each.where, each.name),
          each.line);
    }
    const std::string advice = suggestion(each.name, machine.names);
    throw ValueError(fmt::format("{}: no state is called {}{}{}", each.where, in_quotes(each.name), advice,
                                 advice.ends_with('?') ? "" : ", or list it with them in states = [...]"),
                     each.line);
  }
}

void refuse_slips_for_others_states(const Model& model, FunctionRef<const Value&(std::size_t group)> table_of) {
  std::set<std::string> states;
  for (const Group& group : model.groups)
    states.insert(group.traits->machine.names.begin(), group.traits->machine.names.end());
  for (std::size_t index = 0; index < model.groups.size(); ++index) {
    const Traits& traits = *model.groups[index].traits;
    for (const Transition& each : traits.machine.transitions) refuse_slip_in(each.gate, states, table_of(index));
    for (const auto& force : traits.forces) refuse_slip_in(force->gate, states, table_of(index));
  }
}

}  // namespace feelforce
