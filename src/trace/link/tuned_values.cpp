#include "trace/link/tuned_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace feelforce {
namespace {

std::string loose_name(std::string_view name) {
  std::string loose = lower_case(name);
  std::erase_if(loose, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
  return loose;
}

/// A game may keep the value in single precision.
bool is_same_in_game(double a, double b) { return std::abs(a - b) <= 1e-6 * std::abs(a); }

}  // namespace

const DeclaredValue* find_loosely(const GameNotes& notes, std::string_view name) {
  if (const DeclaredValue* exact = notes.find(name)) return exact;
  const auto is_alike = [loose = loose_name(name)](const DeclaredValue& value) {
    return loose_name(value.name) == loose;
  };
  const std::vector<DeclaredValue>& values = notes.values();
  return std::ranges::count_if(values, is_alike) == 1 ? &*std::ranges::find_if(values, is_alike) : nullptr;
}

Range range_of(const DeclaredValue& value) {
  constexpr double times_initial = 10;  // A faulty value is often several times too small.
  constexpr double widest = 1e100;      // Keeps a slider's sums finite.
  const double reach = value.initial == 0 ? 1 : times_initial * std::abs(value.initial);
  const double low = std::clamp(value.min.value_or(value.initial < 0 ? -reach : 0), -widest, widest);
  const double high = std::clamp(value.max.value_or(reach), -widest, widest);
  return {low, high > low ? high : low + std::max(1.0, std::abs(low))};
}

std::optional<TunedValues::Setting> TunedValues::take_due(const GameNotes& notes) {
  for (auto each = due_.begin(); each != due_.end(); ++each) {
    const DeclaredValue* declared = find_loosely(notes, each->first);
    if (declared == nullptr) continue;
    Setting setting{declared->name, each->second};
    due_.erase(each);
    offered_.erase(setting.name);
    tuned_[setting.name] = setting.value;
    return setting;
  }
  return std::nullopt;
}

std::string TunedValues::tuned_text() const {
  std::string text;
  for (const auto& [name, value] : tuned_) text += fmt::format("{} = {}\n", printable(name), value);
  return text;
}

std::vector<TunedValues::Setting> TunedValues::unconfirmed(const GameNotes& notes) const {
  std::vector<Setting> settings;
  for (const DeclaredValue& value : notes.values()) {
    if (tuned_.contains(value.name) && !is_same_in_game(value.latest, value.declared))
      settings.push_back({value.name, value.latest});
  }
  return settings;
}

void TunedValues::start_offering() { offered_ = tuned_; }

std::vector<TunedValues::Setting> TunedValues::offer(const GameNotes& notes) const {
  std::vector<Setting> settings;
  for (const auto& [name, value] : offered_) {
    const DeclaredValue* declared = notes.find(name);
    if (declared != nullptr && !is_same_in_game(value, declared->latest)) settings.push_back({name, value});
  }
  return settings;
}

void TunedValues::decline_offer() {
  for (const auto& [name, value] : std::exchange(offered_, {})) tuned_.erase(name);
}

}  // namespace feelforce
