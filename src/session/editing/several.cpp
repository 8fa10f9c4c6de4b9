#include "session/editing/several.hpp"

#include <algorithm>

#include "scene/load/groups.hpp"
#include "sim/model/force.hpp"

namespace feelforce {
namespace {

std::vector<SharedSection> sections_of_table(const Scene& scene, const Group& group) {
  const std::string_view kind = scene.model().kind_name(*group.traits);
  const ParamInfo kind_info{.name = "kind", .type = ParamType::kind, .help = "Whose values and forces they inherit."};
  std::vector<SharedSection> sections{{"", {{{group.path() + ".kind", kind_info, Value::of_text(std::string(kind))}}}}};
  for (const Control& control : controls_of(scene, group.path())) {
    const std::string_view key = split_path(control.info.name).front();
    if (std::ranges::count(start_keys(group.origin), key) == 0) sections.front().controls.push_back({control});
  }
  for (const auto& force : group.traits->forces) {
    if (force->owner.empty()) continue;
    SharedSection& section = sections.emplace_back(SharedSection{force->label});
    for (Control control : controls_of(scene, *force)) {
      control.path.replace(0, force->owner.size(), group.path());
      if (control.info.type == ParamType::states) control.info.choices = group.traits->machine.names;
      section.controls.push_back({control});
    }
  }
  return sections;
}

/// Drops the controls that `other` lacks, and adds its paths to the rest.
void narrow_to(SharedSection& shared, const SharedSection& other) {
  std::vector<SharedControl> kept;
  for (SharedControl& control : shared.controls) {
    const auto same = std::ranges::find_if(other.controls, [&](const Control& each) {
      return each.info.name == control.info.name && each.info.type == control.info.type &&
             each.info.unit == control.info.unit;
    });
    if (same == other.controls.end()) continue;
    control.other_paths.push_back(same->path);
    control.is_mixed = control.is_mixed || !(same->value == control.value);
    kept.push_back(std::move(control));
  }
  shared.controls = std::move(kept);
}

}  // namespace

std::vector<SharedSection> shared_controls(const Scene& scene, const std::vector<std::string>& tables) {
  std::optional<std::vector<SharedSection>> shared;
  for (const std::string& table : tables) {
    const int group = scene.model().find_group(table);
    if (group < 0) continue;
    std::vector<SharedSection> own = sections_of_table(scene, scene.model().group(group));
    if (!shared) {
      shared = std::move(own);
      continue;
    }
    for (SharedSection& section : *shared) {
      const auto same = std::ranges::find(own, section.title, &SharedSection::title);
      narrow_to(section, same == own.end() ? SharedSection() : *same);
    }
    std::erase_if(*shared, [](const SharedSection& section) { return section.controls.empty(); });
  }
  return shared.value_or(std::vector<SharedSection>());
}

}  // namespace feelforce
