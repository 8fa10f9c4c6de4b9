#include "cli/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>
#include <mutex>

#include "base/atomic_save.hpp"
#include "base/error.hpp"
#include "base/output_file.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "scene/catalogue.hpp"

namespace feelforce {
namespace {

/// Options of one name are one flag, which sets them all: --encoding is both a scene's and a trace's.
void declare(CLI::App& parser, const Option& option) {
  if (CLI::Option* same = parser.get_option_no_throw(option.name); same != nullptr && option.name.starts_with('-')) {
    same->each([one = std::get<std::optional<std::string>*>(option.field)](const std::string& text) { *one = text; });
    return;
  }
  CLI::Option* declared = nullptr;
  if (auto* const* flag = std::get_if<bool*>(&option.field)) {
    declared = parser.add_flag(option.name, **flag, option.help);
  } else if (auto* const* list = std::get_if<std::vector<std::string>*>(&option.field)) {
    declared = parser.add_option(option.name, **list, option.help)->allow_extra_args(false);
  } else {
    auto* one = std::get<std::optional<std::string>*>(option.field);
    declared = parser.add_option_function<std::string>(
        option.name, [one](const std::string& text) { *one = text; }, option.help);
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }
  declared->type_name(option.name.starts_with('-') ? option.value : "")->required(option.required);
}

/// Puts the default command's name in front of arguments that name none.
void name_a_command(std::vector<std::string>& arguments, const std::vector<Command>& commands) {
  const std::string first = arguments.empty() ? "" : arguments.front();
  if (first == "help") arguments = {"--help"};
  if (first == "help" || first == "-h" || first == "--help" || first == "--version") return;
  if (std::ranges::find(commands, first, &Command::name) != commands.end()) return;

  std::vector<std::string> names = builtin_scene_names();
  std::error_code ignored;
  if (is_plain_name(first) && !first.starts_with('-') && std::ranges::find(names, lower_case(first)) == names.end() &&
      !std::filesystem::exists(first, ignored)) {
    for (const Command& command : commands) names.insert(names.begin(), command.name);
    throw InputError("no command, file or built-in scene is called " + in_quotes(first) + suggestion(first, names));
  }
  arguments.insert(arguments.begin(), commands.front().name);
}

int parse_and_run(std::vector<std::string> arguments) {
  const std::vector<Command> commands = all_commands();
  CLI::App parser(
      "Debug steering behaviours, compare integrators and tune motion live.\n"
      "With no command, `feelforce [SCENE]` opens the window.\n",
      "feelforce");
  parser.set_version_flag("--version", "feelforce " FEELFORCE_VERSION);
  parser.footer(
      "SCENE is a file, or a built-in scene: see `feelforce list`. For a command's options: `feelforce run --help`.\n"
      "Exit status: 0 done; 1 the simulation blew up, or something was found or failed; 2 bad input.");
  parser.require_subcommand(1);
  // Or else, on Windows, a path that starts with a slash is taken for an option.
  parser.allow_windows_style_options(false);
  for (const Command& command : commands) {
    CLI::App& own = *parser.add_subcommand(command.name, command.help)->group("Commands")->footer("");
    for (const Option& option : command.options) declare(own, option);
  }

  name_a_command(arguments, commands);
  const std::string name = arguments.front();
  std::ranges::reverse(arguments);
  try {
    parser.parse(arguments);
  } catch (const CLI::Success& request) {
    return parser.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + ". See `feelforce " + name + " --help`.");
  }
  return std::ranges::find(commands, name, &Command::name)->run();
}

/// Says what the exception in hand was, and gives the exit status for it.
int report_exception() {
  try {
    throw;
  } catch (const ClosedPipe&) {
    return exit_fault;  // The status tells a script, and a person who typed `| head` needs no telling.
  } catch (const std::bad_alloc&) {
    tell("error: out of memory. Use fewer critters, forces or threads, or a shorter trace");
    return exit_fault;
  } catch (const std::exception& error) {
    tell(std::string("error: ") + error.what());
    platform::show_if_unheard(error.what());
    const bool is_input = dynamic_cast<const InputError*>(&error) != nullptr;
    return is_input && dynamic_cast<const DiskError*>(&error) == nullptr ? exit_bad_input : exit_fault;
  }
}

/// The thread pool's workers start one another, and one that cannot throws where nobody can catch it.
[[noreturn]] void end_after_uncaught() {
  if (!std::current_exception()) std::abort();
  static std::mutex only_one;
  only_one.lock();
  report_exception();
  tell("If memory or threads are short, try a lower --threads.");
  std::fflush(nullptr);
  std::_Exit(exit_fault);
}

}  // namespace

int run_command_line(int argc, const char* const* argv) {
  std::set_terminate(end_after_uncaught);
  constexpr bool is_windows = platform::build_name == "Windows";
  std::vector<std::string> words(argv + 1, argv + argc);
  if (is_windows) std::ranges::replace(words, std::string("/?"), std::string("--help"));
  int status = exit_done;
  try {
    platform::prepare_standard_streams();
    status = parse_and_run(words);
  } catch (const std::exception&) {
    status = report_exception();
  }
  const auto is_quoted = [](const std::string& word) { return word.starts_with('\''); };
  if (is_windows && status == exit_bad_input && std::ranges::any_of(words, is_quoted))
    tell(R"-(note: cmd takes only double quotes. Swap the two kinds, as in --score "count('prey')")-");
  return status;
}

}  // namespace feelforce
