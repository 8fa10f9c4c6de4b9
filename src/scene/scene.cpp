#include "scene/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "scene/catalogue.hpp"
#include "scene/edit/edit_document.hpp"
#include "scene/edit/edit_state.hpp"
#include "scene/load/build_model.hpp"
#include "scene/load/limits.hpp"
#include "scene/load/param_values.hpp"
#include "scene/load/toml.hpp"
#include "scene/load/value_of.hpp"
#include "scene/load/warnings.hpp"
#include "sim/model/carry_over.hpp"

namespace feelforce {
namespace {

/// Checked before anything else, since a newer scene may have keys that mean nothing here.
void check_format(const Value& document) {
  const Value* given = document.find("format");
  if (given == nullptr) return;
  std::int64_t format = 0;
  read_param(param::count("format", format, {1, 1e9}, ""), *given, 2);
  if (format > scene_format) {
    throw ValueError(
        fmt::format("this scene has format {}, and this feelforce reads formats up to {}. Use a newer feelforce",
                    format, scene_format),
        given->line);
  }
}

/// The sections that are read together, and again if any of them is edited.
const SharedDocument::Keys presentation_keys{"title", "about", "view", "twin"};
const SharedDocument::Keys check_keys{"expect", "check", "recording"};

void check_top_level_keys(const SharedDocument& document) {
  static const std::vector<std::string> known{"format", "sim",       "world",  "view",    "kind",  "critter", "spawn",
                                              "wall",   "path",      "ground", "terrain", "event", "twin",    "expect",
                                              "check",  "recording", "link",   "title",   "about"};
  for (const std::string_view key : document.keys()) {
    if (std::ranges::find(known, key) == known.end()) read_table(document.excerpt({key}), {}, known, "", 2);
  }
}

void check_force_colours(const Value& colours) {
  if (!colours.is(Value::Type::table)) {
    throw ValueError("view.colours must give a number for each force, such as { seek = 1, flee = 2 }", colours.line);
  }
  std::int64_t number = 0;
  for (const Value& colour : colours.items) read_param(param::count("colours", number, {1, 1e6}, ""), colour, 2);
}

Presentation read_presentation(const Value& document, int dimensions) {
  Presentation presentation;
  read_table(document, {param::text("title", presentation.title, ""), param::text("about", presentation.about, "")},
             {"view", "twin"}, "", 2);
  for (const Value& table : tables_at(document, "twin")) {
    if (presentation.twins.size() == max_twins) throw past_limit(max_twins, "twins", table.line);
    TwinPlan& twin = presentation.twins.emplace_back(TwinPlan{.line = table.line});
    read_table(table, {param::text("name", twin.name, "")}, {"set", "unset"}, "twin", 2);
    if (const Value* set = table.find("set")) twin.edits = read_edits(*set);
    if (const Value* unset = table.find("unset")) {
      for (const std::string& path : read_words(*unset, "twin")) twin.edits.push_back({path, {}});
    }
  }
  if (const Value* view = document.find("view")) {
    read_table(*view, presentation.view_params(), {"plots", "over", "colours"}, "view", dimensions);
    if (const Value* colours = view->find("colours")) check_force_colours(*colours);
    if (const Value* over = view->find("over")) presentation.over = read_ghost(*over);
    if (const Value* plots = view->find("plots")) presentation.plots = read_plots(*plots);
  }
  return presentation;
}

std::string edit_text(const Edit& edit) {
  constexpr std::size_t longest = 300;  // A value may be a whole table.
  const bool is_removal = edit.value.is(Value::Type::none);
  const std::string text = is_removal ? "removing " + edit.path : "setting " + edit.path + " = " + to_text(edit.value);
  return printable(utf8_prefix(text, longest));
}

std::span<const AngleNote> angle_notes_of(const BuiltModel& built, int group) {
  return group < 0 ? std::span<const AngleNote>() : built.traits(static_cast<std::size_t>(group))->angle_notes;
}

bool has_same_values(const Params& one, const Params& other) {
  const auto value = [](const Param& param) { return value_of(param, 3); };
  return std::ranges::equal(one, other, {}, value, value);
}

}  // namespace

struct Scene::Version {
  using Files = std::map<std::string, std::string>;

  BuiltModel built;
  std::shared_ptr<const Presentation> presentation = std::make_shared<const Presentation>();
  std::shared_ptr<const Checks> checks = std::make_shared<const Checks>();
  std::shared_ptr<const std::vector<Event>> events = std::make_shared<const std::vector<Event>>();
  std::shared_ptr<const Files> files = std::make_shared<const Files>();
  /// On the angles that events and twins set, from when they were tried.
  std::shared_ptr<std::vector<AngleNote>> later_notes = std::make_shared<std::vector<AngleNote>>();

  // These cost as much as the whole scene, so they are made when first asked for.
  std::once_flag has_document, has_warnings;
  Value document;
  std::vector<std::string> warnings;
};

Scene::Scene(Source source, std::shared_ptr<const Registry> registry, std::span<const Edit> overrides)
    : source_(std::make_shared<Source>(std::move(source))),
      registry_(std::move(registry)),
      version_(std::make_shared<Version>()) {
  locating_errors([&] {
    Value parsed = parse_toml(as_utf8(source_->text));
    check_format(parsed);
    SharedDocument document;
    document.replace_all(std::move(parsed));
    edit(std::move(document), overrides);
    check_events();
    check_twins();
  });
}

Scene Scene::edited(std::span<const Edit> edits) const {
  Scene next = *this;
  locating_errors([&] { next.edit(version_->built.document, edits); });
  return next;
}

Scene Scene::with_document(const Value& document) const {
  SharedDocument shared = version_->built.document;
  shared.replace_all(document);
  Scene next = *this;
  locating_errors([&] { next.build(shared); });
  return next;
}

bool Scene::has_same_section(const Scene& other, std::string_view key) const {
  return version_->built.document.section(key).says_same_as(other.version_->built.document.section(key));
}

SceneChanges changes_between(const Scene& before, const Scene& after) {
  if (before.is_same_version(after)) return {};
  const auto differ = [&](const SharedDocument::Keys& keys) {
    return !std::ranges::all_of(keys, [&](std::string_view key) { return before.has_same_section(after, key); });
  };
  SceneChanges changes{
      .settings = differ({"sim"}) && !has_same_values(Settings(before.model().settings).params({}),
                                                      Settings(after.model().settings).params({})),
      .scenery = differ({"world", "wall", "path", "ground", "terrain"}),
      .presentation = differ(presentation_keys),
      .checks = differ(check_keys),
      .events = differ({"event"}),
  };
  const auto fingerprint = [](const Scene& scene, int group) {
    return scene.version_->built.traits(static_cast<std::size_t>(group))->fingerprint;
  };
  for (const GroupMatch& match : differing_groups(before.model(), after.model())) {
    if (match.from < 0 || match.to < 0 || fingerprint(before, match.from) != fingerprint(after, match.to)) {
      changes.groups.insert((match.to < 0 ? before.model().group(match.from) : after.model().group(match.to)).path());
    } else if (before.model().traits(match.from).colour.rgb != after.model().traits(match.to).colour.rgb) {
      changes.presentation = true;
    }
  }
  return changes;
}

const Value& Scene::document() const {
  const SharedDocument& shared = version_->built.document;
  std::call_once(version_->has_document, [&] { version_->document = shared.excerpt(shared.keys()); });
  return version_->document;
}

const Value* Scene::written(std::string_view path) const {
  const SharedDocument& shared = version_->built.document;
  return shared.section(path).indices ? document().find(path) : written_at(shared, path);
}

const Presentation& Scene::presentation() const { return *version_->presentation; }
const Checks& Scene::checks() const { return *version_->checks; }
const std::vector<Event>& Scene::events() const { return *version_->events; }
const std::map<std::string, std::string>& Scene::files() const { return *version_->files; }

bool Scene::reads_degrees() const { return version_->built.reads_degrees; }

const std::vector<std::string>& Scene::warnings() const {
  std::call_once(version_->has_warnings, [&] {
    for (const Warning& each : find_warnings(version_->built, *version_->later_notes))
      version_->warnings.push_back(located(each.cause, each.line));
  });
  return version_->warnings;
}

std::string Scene::located(const std::string& cause, int line) const {
  return printable(source_->name) + (line > 0 ? ":" + std::to_string(line) : "") + ": " + cause;
}

void Scene::locating_errors(FunctionRef<void()> action) const {
  try {
    action();
  } catch (const ValueError& error) {
    throw InputError(located(error.what(), error.line()));
  }
}

void Scene::edit(SharedDocument document, std::span<const Edit> edits) {
  for (const Edit& each : edits) {
    placing_errors(edit_text(each), 0, [&] { edit_document(document, each, registry_->builtin_kinds); });
  }
  try {
    build(document);
  } catch (const ValueError& error) {
    if (error.line() > 0 || edits.empty()) throw;
    throw ValueError(fmt::format("{} ({})", error.what(), edits.size() == 1 ? edit_text(edits[0]) : "from a setting"));
  }
}

void Scene::build(const SharedDocument& document) {
  const Version& old = *version_;
  const auto changed = [&](const SharedDocument::Keys& keys) { return !document.shares(old.built.document, keys); };
  auto next = std::make_shared<Version>();
  std::tie(next->presentation, next->checks, next->events, next->files) =
      std::tie(old.presentation, old.checks, old.events, old.files);
  const auto read_file = [&](const std::string& name) {
    if (!next->files->contains(name)) {
      auto more = std::make_shared<Version::Files>(*next->files);
      more->emplace(name, read_beside(*source_, name));
      next->files = more;
    }
    return next->files->at(name);
  };
  check_top_level_keys(document);
  if (!changed({"event", "twin"})) next->later_notes = old.later_notes;
  if (changed({"event"}))
    next->events = std::make_shared<const std::vector<Event>>(read_events(document.excerpt({"event"})));
  if (changed(check_keys)) next->checks = std::make_shared<const Checks>(read_checks(document.excerpt(check_keys)));
  next->built = build_model(document, old.built, {*registry_, read_file});
  if (changed(presentation_keys) || changed({"world"})) {
    next->presentation = std::make_shared<const Presentation>(
        read_presentation(document.excerpt(presentation_keys), next->built.model.world.dimensions()));
  }
  version_ = std::move(next);
  model_ = &version_->built.model;
}

/// Edits `trial`, and keeps the files that it read and its new notes for this version, which is still being loaded.
void Scene::try_edits(Scene& trial, std::span<const Edit> edits) {
  const std::shared_ptr<const Version> before = trial.version_;
  trial.edit(before->built.document, edits);
  version_->files = trial.version_->files;
  for (const GroupMatch& match : differing_groups(before->built.model, trial.model())) {
    for (const AngleNote& note : angle_notes_of(trial.version_->built, match.to)) {
      if (std::ranges::count(angle_notes_of(before->built, match.from), note) == 0)
        version_->later_notes->push_back(note);
    }
  }
}

void Scene::check_twins() {
  for (const TwinPlan& twin : presentation().twins) {
    try {
      Scene trial = *this;
      try_edits(trial, twin.edits);
    } catch (const ValueError& error) {
      throw ValueError(std::string("twin: ") + error.what(), twin.line);
    }
  }
}

/// Tries every event now, so that a slip in one is an error at its line and not a surprise in mid-run.
void Scene::check_events() {
  Scene trial = *this;
  for (const Event& event : events()) {
    try {
      std::vector<Edit> of_scene;
      for (const Edit& edit : event.edits) {
        if (needs_restart(edit.path)) throw ValueError(printable(edit.path) + " cannot change while the scene runs");
        if (split_path(edit.path)[0] == "event") throw ValueError("an event cannot change the events");
        if (!edits_state(edit.path)) of_scene.push_back(edit);
      }
      if (!of_scene.empty()) try_edits(trial, of_scene);
      for (const Edit& edit : event.edits) {
        if (!edits_state(edit.path)) continue;
        std::ranges::copy(StateEdit(trial.model(), edit).angle_notes(), std::back_inserter(*version_->later_notes));
      }
    } catch (const ValueError& error) {
      throw ValueError(fmt::format("event at {:g} s: {}", event.at, error.what()), event.line);
    }
  }
}

}  // namespace feelforce
