#include "experiments/fit/controller.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace feelforce::fit {

void Unknown::set_scaled(double scaled) {
  constexpr double widest_exponent = 30;  // It keeps a wandering search among numbers that a scene accepts.
  value = span > 0 ? scaled * span : std::min(most, std::exp(std::clamp(scaled, -widest_exponent, widest_exponent)));
}

std::string Controller::title() const {
  return additions.empty() ? kind : fmt::format("{}, with {}", kind, fmt::join(additions, " and "));
}

Controller Controller::without_force(int index) const {
  Controller simpler = *this;
  std::vector<Value>& forces = simpler.table.find("forces")->items;
  forces.erase(forces.begin() + index);
  simpler.additions.erase(simpler.additions.begin() + index - 1);
  std::erase_if(simpler.unknowns, [&](const Unknown& each) { return each.force == index; });
  for (Unknown& unknown : simpler.unknowns) unknown.force -= unknown.force > index ? 1 : 0;
  return simpler;
}

double Controller::complexity() const {
  return oddness + static_cast<double>(std::ranges::count(unknowns, false, &Unknown::is_start));
}

const Unknown* Controller::find(int force_index, std::string_view key) const {
  const auto found =
      std::ranges::find_if(unknowns, [&](const Unknown& each) { return each.force == force_index && each.key == key; });
  return found == unknowns.end() ? nullptr : &*found;
}

Value Controller::filled_table() const {
  Value filled = table;
  for (const Unknown& unknown : unknowns) {
    Value& holder = unknown.force < 0 ? filled : filled.find("forces")->items[static_cast<std::size_t>(unknown.force)];
    if (unknown.component < 0) {
      holder.set(unknown.key, Value::of_number(unknown.value));
    } else {
      holder.find(unknown.key)->items[static_cast<std::size_t>(unknown.component)].number = unknown.value;
    }
  }
  return filled;
}

Controller Controller::without(const Unknown& unknown) const {
  Controller simpler = *this;
  (unknown.force < 0 ? simpler.table : simpler.force(unknown.force)).erase(unknown.key);
  std::erase_if(simpler.unknowns,
                [&](const Unknown& each) { return each.force == unknown.force && each.key == unknown.key; });
  return simpler;
}

}  // namespace feelforce::fit
