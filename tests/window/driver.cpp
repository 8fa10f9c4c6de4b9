#include "driver.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

namespace feelforce::testing {
namespace {

bool comes_to_hold(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(4));
  }
  return true;
}

/// Xvfb picks a display that is free, and writes its number when it is ready.
std::string await_display(const ScratchFolder& folder) {
  std::string number;
  const bool started = comes_to_hold([&] {
    std::istringstream log(folder.read("xvfb.log"));
    while (std::getline(log, number)) {
      if (!log.eof() && !number.empty() && number.find_first_not_of("0123456789") == std::string::npos) return true;
    }
    return false;
  });
  if (!started) throw std::runtime_error("Xvfb did not start: " + folder.read("xvfb.log"));
  return "DISPLAY=:" + number;
}

/// scripts/windows names a script that starts feelforce.exe.
std::string driven_program() {
  const char* named = std::getenv("FEELFORCE_PROGRAM");
  return named != nullptr ? named : FEELFORCE_PROGRAM;
}

std::vector<std::string> preceded_by(const std::string& first, std::vector<std::string> words) {
  words.insert(words.begin(), first);
  return words;
}

}  // namespace

Process::Process(const std::vector<std::string>& settings, const std::vector<std::string>& command,
                 const std::filesystem::path& log) {
  // Mesa never frees some of its memory, and is unloaded before LeakSanitizer could tell that it was Mesa's.
  std::vector<std::string> words{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "ASAN_OPTIONS=detect_leaks=0"};
  words.insert(words.end(), settings.begin(), settings.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + command[0]);
  if (id_ > 0) return;
  const int file = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  dup2(file, STDOUT_FILENO);
  dup2(file, STDERR_FILENO);
  execvp(pointers[0], pointers.data());
  _exit(127);
}

Process::~Process() {
  if (is_running()) kill(id_, SIGTERM);
  wait();
}

bool Process::is_running() {
  if (id_ > 0 && waitpid(id_, &status_, WNOHANG) == id_) id_ = -1;
  return id_ > 0;
}

int Process::wait() {
  if (id_ > 0) waitpid(id_, &status_, 0);
  id_ = -1;
  return WIFEXITED(status_) ? WEXITSTATUS(status_) : -1;
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "feelforce-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

std::string ScratchFolder::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path / name, std::ios::binary).rdbuf();
  return text.str();
}

std::string ScratchFolder::write(const std::string& name, const std::string& text) const {
  std::ofstream(path / name, std::ios::binary) << text;
  return path / name;
}

Display::Display()
    : server_({},
              {"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset", "-nolisten", "tcp", "-fbdir",
               folder_.path},
              folder_.path / "xvfb.log"),
      setting_(await_display(folder_)) {}

Image Display::image() const {
  // Xvfb keeps its screen in this file, in xwd's format: a header of big-endian 32-bit fields, a colour map with 12
  // bytes to an entry, and then the pixels, each of which is blue, green, red and a spare byte.
  const std::string dump = folder_.read("Xvfb_screen0");
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(dump.at(at)); };
  const auto field = [&](std::size_t index) {
    std::size_t value = 0;
    for (std::size_t at = 4 * index; at < 4 * index + 4; ++at) value = value * 256 + byte(at);
    return value;
  };
  enum { header_size = 0, width = 4, colour_count = 19 };
  Image image{static_cast<int>(field(width))};
  for (std::size_t at = field(header_size) + 12 * field(colour_count); at + 4 <= dump.size(); at += 4) {
    image.pixels.push_back({byte(at + 2), byte(at + 1), byte(at)});
  }
  return image;
}

WindowDriver::WindowDriver(const std::vector<std::string>& arguments, const std::filesystem::path& config)
    : program_({display_.setting(), "FEELFORCE_SCALE=1", "FEELFORCE_PROBE=" + (folder_.path / "probe").string(),
                "FEELFORCE_CONFIG=" + (config.empty() ? folder_.path / "config" : config).string()},
               preceded_by(driven_program(), arguments), folder_.path / "program.log") {
  fact("frame");
  // With no window manager, nothing else gives it the keyboard. Wine has hidden windows, and leaves room for a frame.
  send({"search", "--onlyvisible", "--class", "feelforce", "windowmove", "0", "0", "windowfocus"});
  move_to({640, 715});
}

void WindowDriver::use_layout(const std::string& layout, const std::string& variant) {
  Process tool({display_.setting()}, {"setxkbmap", "-layout", layout, "-variant", variant}, folder_.path / "xkb.log");
  if (tool.wait() != 0) throw std::runtime_error("setxkbmap failed: " + folder_.read("xkb.log"));
  send({"key", "shift"});
}

void WindowDriver::start_window_manager() {
  const std::string ready = folder_.path / "managed";
  manager_.emplace(std::vector{display_.setting(), "HOME=" + folder_.path.string()},
                   std::vector<std::string>{"openbox", "--sm-disable", "--startup", "touch " + ready},
                   folder_.path / "openbox.log");
  wait_until("the window manager", [&] { return std::filesystem::exists(ready); });
  send({"search", "--name", "feelforce", "windowactivate", "--sync"});
}

int WindowDriver::wait_for_exit() {
  if (!comes_to_hold([&] { return !program_.is_running(); })) throw std::runtime_error("the program did not end");
  return program_.wait();
}

void WindowDriver::read_probe() {
  places_.clear();
  facts_.clear();
  std::istringstream lines(folder_.read("probe"));
  std::string sort;
  std::string name;
  std::string value;
  while (std::getline(lines, sort, '\t') && std::getline(lines, name, '\t') && std::getline(lines, value)) {
    if (sort == "fact") {
      facts_[name] = value;
      continue;
    }
    Spot corner;
    Spot size;
    std::istringstream(value) >> corner.x >> corner.y >> size.x >> size.y;
    places_[name] = {corner.x + size.x / 2, corner.y + size.y / 2};
  }
}

void WindowDriver::wait_until(const std::string& what, const std::function<bool()>& holds) {
  const bool held = comes_to_hold([&] {
    if (!program_.is_running()) throw std::runtime_error("the program ended: " + folder_.read("program.log"));
    read_probe();
    return holds();
  });
  if (!held) throw std::runtime_error("gave up waiting for " + what);
}

std::string WindowDriver::fact(const std::string& name) {
  wait_until("the fact " + name, [&] { return facts_.contains(name); });
  return facts_.at(name);
}

std::uint16_t WindowDriver::link_port() {
  const std::string status = fact("link");
  return static_cast<std::uint16_t>(std::stoi(status.substr(status.rfind(':') + 1)));
}

Spot WindowDriver::place(const std::string& control) {
  wait_until("the control " + control, [&] { return shows(control); });
  return places_.at(control);
}

void WindowDriver::xdotool(std::vector<std::string> words) {
  Process tool({display_.setting()}, preceded_by("xdotool", std::move(words)), folder_.path / "xdotool.log");
  if (tool.wait() != 0) throw std::runtime_error("xdotool failed: " + folder_.read("xdotool.log"));
}

void WindowDriver::send(std::vector<std::string> words) {
  xdotool(std::move(words));
  // One frame may be under way, the next takes the event in, and the one after makes the change.
  const double settled = number("frame") + 4;
  wait_until("the next frames", [&] { return std::stod(facts_.at("frame")) >= settled; });
}

void WindowDriver::move_to(Spot spot) {
  send({"mousemove", "--", std::to_string(std::lround(spot.x)), std::to_string(std::lround(spot.y))});
}

void WindowDriver::click(const std::string& control) {
  move_to(place(control));
  send({"mousedown", "1"});
  send({"mouseup", "1"});
}

void WindowDriver::drag(Spot from, Spot by, int button) {
  move_to(from);
  send({"mousedown", std::to_string(button)});
  move_to({from.x + by.x / 2, from.y + by.y / 2});
  move_to({from.x + by.x, from.y + by.y});
  send({"mouseup", std::to_string(button)});
}

void WindowDriver::wheel(int notches) {
  send({"click", "--repeat", std::to_string(std::abs(notches)), "--delay", "1", notches > 0 ? "4" : "5"});
}

void WindowDriver::choose(const std::string& control, const std::string& entry) {
  click(control);
  click(control + "=" + entry);
}

void WindowDriver::enter(const std::string& control, const std::string& text) {
  click(control);
  wait_until("a text box", [&] { return facts_.at("typing") == "true"; });
  send({"type", "--", text});
  send({"keydown", "Return"});
  send({"keyup", "Return"});
}

}  // namespace feelforce::testing
