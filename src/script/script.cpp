#include "script/script.hpp"

#include <filesystem>

#include "base/error.hpp"
#include "script/critters.hpp"
#include "script/paths.hpp"
#include "script/scripts.hpp"
#include "script/world_api.hpp"

namespace feelforce {
namespace {

constexpr std::array<const char*, 4> entry_names{"force", "decide", "potential", "policy"};

/// Scenes get passed around, and one must not be able to make the program read any file that it likes.
void check_script_name(const std::string& file) {
  const std::filesystem::path path = std::filesystem::path(file);
  if (path.has_root_path() || std::find(path.begin(), path.end(), "..") != path.end()) {
    throw ValueError(in_quotes(file) + " may lead out of the scene's folder. A script must be in that folder or " +
                     "below it, so that a scene from someone else cannot read your files");
  }
  if (!lower_case(file).ends_with(".lua") || file.find('\0') != std::string::npos) {
    throw ValueError("a script's name must end in .lua, not " + in_quotes(file));
  }
}

}  // namespace

ScriptInstance::ScriptInstance(std::string_view text, ScriptDeclaration* declaration) {
  open_critters(lua());
  open_paths(lua());
  open_notes(lua());
  const std::array<void (*)(lua_State*), 3> makers{push_world_view, push_params_view, push_memory_view};
  for (std::size_t k = 0; k < views_.size(); ++k) {
    makers[k](lua());
    views_[k] = luaL_ref(lua(), LUA_REGISTRYINDEX);
  }
  compile(text);
  call(0, 0);
  if (declaration != nullptr) *declaration = read_declaration(lua(), text);
  for (std::size_t k = 0; k < entries_.size(); ++k) {
    const int top = lua_gettop(lua());
    lua_pushglobaltable(lua());
    lua_pushstring(lua(), entry_names[k]);
    entries_[k] = lua_rawget(lua(), -2) == LUA_TFUNCTION ? luaL_ref(lua(), LUA_REGISTRYINDEX) : LUA_NOREF;
    lua_settop(lua(), top);
  }
  freeze();
}

void ScriptInstance::push(Entry entry) const {
  lua_rawgeti(lua(), LUA_REGISTRYINDEX, entries_[static_cast<std::size_t>(entry)]);
}

void ScriptInstance::call_for(Entry entry, CallContext& its_context, int results) {
  context = &its_context;
  push(entry);
  push_critter(lua(), its_context.self);
  for (const int view : views_) lua_rawgeti(lua(), LUA_REGISTRYINDEX, view);
  call(4, results);
  context = nullptr;
}

Script::Script(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
  try {
    auto first = std::make_unique<ScriptInstance>(text_, &declaration_);
    for (std::size_t k = 0; k < defined_.size(); ++k)
      defined_[k] = first->defines(static_cast<ScriptInstance::Entry>(k));
    pool_.add(std::move(first));
  } catch (const LuaFailure& failure) {
    throw ValueError(failure.in(name_));
  }
}

void Script::run(FunctionRef<void(ScriptInstance&)> work, FunctionRef<std::string()> who) const {
  try {
    pool_.lend([&] { return std::make_unique<ScriptInstance>(text_, nullptr); }, work);
  } catch (const LuaFailure& failure) {
    throw ScriptError(failure.in(name_) + " (" + who() + ")");
  }
}

std::shared_ptr<const Script> ScriptCache::open(const std::string& file, ReadFile read) {
  check_script_name(file);
  const std::pair key(file, read(file));
  const std::scoped_lock lock(mutex_);
  if (auto script = by_name_and_text_[key].lock()) return script;
  std::erase_if(by_name_and_text_, [](const auto& entry) { return entry.second.expired(); });
  auto script = std::make_shared<const Script>(file, key.second);
  by_name_and_text_[key] = script;
  return script;
}

}  // namespace feelforce
