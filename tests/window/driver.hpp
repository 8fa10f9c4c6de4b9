// Runs the real program on a display of its own, and works it with real mouse and key events.
#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace feelforce::testing {

struct Spot {
  double x = 0;
  double y = 0;
};

using Rgb = std::array<unsigned char, 3>;

struct Image {
  int width = 0;
  std::vector<Rgb> pixels;  ///< Row by row, from the top.

  Rgb at(int column, int row) const {
    return pixels.at(static_cast<std::size_t>(std::ptrdiff_t{row} * width + column));
  }
};

/// A child process, which is ended when this goes.
class Process {
 public:
  /// `settings` are NAME=VALUE for its environment. Its output and errors go to `log`.
  Process(const std::vector<std::string>& settings, const std::vector<std::string>& command,
          const std::filesystem::path& log);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  bool is_running();
  /// Its exit status, or -1 if a signal ended it.
  int wait();

 private:
  pid_t id_ = -1;
  int status_ = -1;
};

/// A new folder, which is removed when this goes.
struct ScratchFolder {
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string read(const std::string& name) const;
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& text) const;

  std::filesystem::path path;
};

/// A virtual screen of 1280 by 720.
class Display {
 public:
  Display();

  /// For a process's environment.
  const std::string& setting() const { return setting_; }
  /// What is on the screen now.
  Image image() const;

 private:
  ScratchFolder folder_;
  Process server_;
  std::string setting_;
};

/// Controls and facts have the names that the window writes to its probe file. Every action returns once the window
/// has drawn its effect, and throws if the program has died or something does not come within half a minute.
class WindowDriver {
 public:
  /// Without `config`, the window has a new config folder.
  explicit WindowDriver(const std::vector<std::string>& arguments, const std::filesystem::path& config = {});

  std::string fact(const std::string& name);
  const std::map<std::string, std::string>& facts() const { return facts_; }
  double number(const std::string& name) { return std::stod(fact(name)); }
  /// Where the live link listens.
  std::uint16_t link_port();
  bool shows(const std::string& control) const { return places_.contains(control); }
  /// The middle of everything that is showing, by name.
  const std::map<std::string, Spot>& places() const { return places_; }
  Spot place(const std::string& control);
  Image screen() const { return display_.image(); }
  void wait_until(const std::string& what, const std::function<bool()>& holds);

  void move_to(Spot spot);
  void click(const std::string& control);
  void drag(Spot from, Spot by, int button = 1);
  void wheel(int notches);
  /// Opens a drop-down list and clicks one of its entries.
  void choose(const std::string& control, const std::string& entry);
  /// Clicks a number and types over it.
  void enter(const std::string& control, const std::string& text);
  /// By xdotool's name for it: "space", "ctrl+d".
  void press(const std::string& key) { send({"key", key}); }
  /// Any xdotool command.
  void send(std::vector<std::string> words);
  /// The same, but it waits for no frame.
  void xdotool(std::vector<std::string> words);

  /// By setxkbmap's names for them: "us", "colemak".
  void use_layout(const std::string& layout, const std::string& variant);
  /// Without one, the window cannot be minimised or asked to close.
  void start_window_manager();
  /// Gives the program's exit status.
  int wait_for_exit();

 private:
  void read_probe();

  ScratchFolder folder_;
  Display display_;
  std::optional<Process> manager_;
  Process program_;
  std::map<std::string, Spot> places_;
  std::map<std::string, std::string> facts_;
};

}  // namespace feelforce::testing
