#include "scene/lineage.hpp"

#include <algorithm>

#include "scene/param_values.hpp"
#include "scene/text.hpp"
#include "scene/toml.hpp"
#include "sim/error.hpp"

namespace feelforce {
namespace {

/// The most forces or rules in one list.
constexpr std::size_t max_parts = 256;

const Value* kind_table(const Value& document, const std::string& name) {
  const Value* kinds = document.find("kind");
  if (kinds == nullptr) return nullptr;
  const Value* exact = kinds->find(name);
  return exact == nullptr && lower_case(name) == "bullet" ? kinds->find("bullet") : exact;
}

void merge_part(std::vector<Declared>& merged, const Declared& part) {
  const auto named = [&](std::string_view name) {
    return std::ranges::find_if(merged, [&](const Declared& each) { return part_name(*each.table) == name; });
  };
  const std::string name = part_name(*part.table);
  const auto same = named(name);
  if (same != merged.end() && same->owner == part.owner) {
    throw ValueError(part.owner + ": two in one list are called " + in_quotes(name) + "; give one a name of its own",
                     part.table->line);
  }
  const Value* before = part.table->find("before");
  if (before == nullptr) {
    (same == merged.end() ? merged.emplace_back() : *same) = part;
    return;
  }
  if (same != merged.end()) merged.erase(same);
  const auto next = named(before->text);
  if (next == merged.end()) {
    std::vector<std::string> names(merged.size());
    std::ranges::transform(merged, names.begin(), [](const Declared& each) { return part_name(*each.table); });
    throw ValueError(part.owner + ": before names " + in_quotes(before->text) + ", which is not in the list so far" +
                         suggestion(before->text, names),
                     before->line);
  }
  merged.insert(next, part);
}

}  // namespace

std::vector<Declared> lineage_of(const Value& document, const Declared& own) {
  std::vector<Declared> lineage{own};
  std::string chain = own.owner;
  const Value* link = own.table->find(own.owner.starts_with("kind.") ? "parent" : "kind");
  while (const Value* parent = link == nullptr ? nullptr : kind_table(document, link->text)) {
    chain += " -> " + parent->key;
    if (std::ranges::find(lineage, parent, &Declared::table) != lineage.end()) {
      throw ValueError("a kind is its own ancestor, through parent: " + chain, link->line);
    }
    if (lineage.size() > max_nesting) {
      throw ValueError(own.owner + ": more than " + std::to_string(max_nesting) + " parents, which is the limit",
                       link->line);
    }
    lineage.push_back({parent, "kind." + parent->key});
    link = parent->find("parent");
  }
  std::ranges::reverse(lineage);
  return lineage;
}

std::string part_name(const Value& table) {
  const Value* name = table.find("name");
  return name != nullptr ? name->text : lower_case(table.text_at("type"));
}

std::vector<Declared> merged_parts(const std::vector<Declared>& lineage, std::string_view list) {
  std::vector<Declared> merged;
  for (const Declared& level : lineage) {
    for (const Value& table : tables_at(*level.table, list)) {
      if (merged.size() == max_parts) {
        throw ValueError(
            level.owner + ": more than " + std::to_string(max_parts) + " " + std::string(list) + ", which is the limit",
            table.line);
      }
      merge_part(merged, {&table, level.owner});
    }
  }
  return merged;
}

}  // namespace feelforce
