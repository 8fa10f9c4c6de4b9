// Logs a game's agents to a trace that feelforce opens. Copy this file into your game: it needs only C++17.
//
//   feelforce::TraceRecorder trace("trace.jsonl");
//   trace.agent(time, "orc 1", position).velocity(velocity).force("seek", asked, applied);
//
// A vector is {x, y}, {x, y, z}, three floats, or any type with members x, y and perhaps z, in either letter case.
//
// For the live link, define FEELFORCE_LINK before including this file. That brings in the system's socket headers.
//
//   feelforce::TraceRecorder trace(feelforce::live_link(), "unreal");
#pragma once

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <cmath>
#include <fstream>
#include <locale>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>

#if defined(FEELFORCE_LINK) && defined(_WIN32)
#ifndef _WINSOCKAPI_
#include <winsock2.h>
#endif
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif
#elif defined(FEELFORCE_LINK)
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

namespace feelforce {
inline namespace v1 {

/// Where a recorder's lines go. No call waits, unless it says so.
class TraceOutput {
 public:
  virtual ~TraceOutput() = default;
  /// Returns whether there is now somewhere to write.
  virtual bool open() = 0;
  /// Takes what it can from the front of `waiting`, and adds what has come to `received`. False if it has closed.
  virtual bool exchange(std::string& waiting, std::string& received) = 0;
  /// Waits a moment for room to write.
  virtual void await_room() {}
};

namespace recording {

using Clock = std::chrono::steady_clock;

class File final : public TraceOutput {
 public:
  explicit File(const std::string& name) : file_(name, std::ios::binary) {}

  bool open() override { return file_.good(); }
  bool exchange(std::string& waiting, std::string& /*received*/) override {
    if (file_.write(waiting.data(), static_cast<std::streamsize>(waiting.size())).flush()) waiting.clear();
    return file_.good();
  }

 private:
  std::ofstream file_;
};

/// One line of JSON, without its closing brace.
struct Line {
  std::string json;

  Line& raw(std::string_view more) {
    json += more;
    return *this;
  }

  Line& key(std::string_view name) { return raw(json.empty() ? "{" : ",").text(name).raw(":"); }

  // Unlike printf, to_chars takes no notice of the player's locale, and its digits read back exactly.
  Line& number(double value) {
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size() - 1, value);
    return std::isfinite(value) ? raw(digits.data()) : text(digits.data());
  }

  template <std::size_t Count>
  Line& list(const std::array<double, Count>& parts) {
    for (std::size_t at = 0; at < Count; ++at) raw(at == 0 ? "[" : ",").number(parts[at]);
    return raw("]");
  }

  Line& text(std::string_view value) {
    constexpr std::string_view hex = "0123456789abcdef";
    json += '"';
    for (const char letter : value) {
      const auto code = static_cast<unsigned char>(letter);
      if (letter == '"' || letter == '\\') json += '\\';
      if (code < 32) json.append("\\u00").append(1, hex[code / 16U]);
      json += code < 32 ? hex[code % 16U] : letter;
    }
    return raw("\"");
  }
};

/// The lines on their way out, and the values that the viewer may set.
class Stream {
 public:
  Stream(std::unique_ptr<TraceOutput> output, std::string_view engine) : output_(std::move(output)), engine_(engine) {
    flush();
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() {
    const auto deadline = Clock::now() + std::chrono::seconds(1);
    if (is_open_) flush();
    while (!waiting_.empty() && Clock::now() < deadline) {
      output_->await_room();
      flush();
    }
  }

  /// Returns whether the row is to be written. Frames are kept or dropped whole.
  bool admit_row(double time) {
    // A crash then loses one frame at most, and feelforce can follow the game as it runs.
    if (time != time_ || waiting_.size() > 2 * most_waiting) flush();
    time_ = time;
    if (!keeps_rows_) ++dropped_;
    return keeps_rows_;
  }

  void write(const Line& line) { waiting_.append(line.json).append("}\n"); }

  void flush() {
    if (!is_open_) open();
    if (has_room()) declare();
    if (is_open_ && !output_->exchange(waiting_, received_)) forget_viewer();
    obey();
    keeps_rows_ = has_room();
  }

  double param(std::string_view name, double value, double low, double high) {
    auto found = params_.find(name);
    if (found == params_.end()) found = params_.emplace(name, Param{value, value, low, high}).first;
    Param& known = found->second;
    // A game that keeps the value in a float hands it back rounded.
    if (value != known.given && static_cast<float>(value) != static_cast<float>(known.value)) known.value = value;
    known.given = value;
    return known.value;
  }

  bool is_open() const { return is_open_; }
  long long dropped() const { return dropped_; }

 private:
  /// While this many bytes wait for a slow viewer, frames are dropped.
  static constexpr std::size_t most_waiting = 4U << 20U;

  struct Param {
    double given, value, low, high;
    double declared = std::nan("");
  };

  bool has_room() const { return is_open_ && waiting_.size() < most_waiting; }

  void open() {
    is_open_ = output_->open();
    if (is_open_ && !engine_.empty()) write(Line{}.key("engine").text(engine_));
  }

  void forget_viewer() {
    constexpr std::string_view row_start = R"({"time":)";
    for (auto at = waiting_.find(row_start); at != std::string::npos; at = waiting_.find(row_start, at + 1)) ++dropped_;
    waiting_.clear();
    received_.clear();
    is_open_ = false;
    told_dropped_ = 0;
    for (auto& named : params_) named.second.declared = std::nan("");
  }

  void declare() {
    for (auto& [name, known] : params_) {
      if (known.declared == known.value || !std::isfinite(known.value)) continue;
      known.declared = known.value;
      Line line;
      line.key("param").text(name).key("value").number(known.value);
      write(line.key("min").number(known.low).key("max").number(known.high));
    }
    if (told_dropped_ != dropped_) write(Line{}.key("dropped").raw(std::to_string(dropped_)));
    told_dropped_ = dropped_;
  }

  /// What follows the key and its colon in a line of JSON. Empty if it has no such key.
  static std::string_view after_key(std::string_view line, std::string_view quoted_key) {
    for (auto at = line.find(quoted_key); at != std::string_view::npos; at = line.find(quoted_key, at + 1)) {
      const auto colon = line.find_first_not_of(' ', at + quoted_key.size());
      if (colon == std::string_view::npos || line[colon] != ':') continue;
      return line.substr((std::min)(line.find_first_not_of(' ', colon + 1), line.size()));
    }
    return {};
  }

  void obey() {
    for (auto end = received_.find('\n'); end != std::string::npos; end = received_.find('\n')) {
      obey(std::string_view(received_).substr(0, end));
      received_.erase(0, end + 1);
    }
    if (received_.size() > most_waiting) received_.clear();
  }

  void obey(std::string_view line) {
    std::istringstream digits{std::string(after_key(line, R"("value")"))};
    digits.imbue(std::locale::classic());
    double value = 0;
    if (!(digits >> value)) return;
    for (auto& [name, known] : params_) {
      if (after_key(line, R"("set")").rfind(Line{}.text(name).json, 0) == 0) known.value = value;
    }
  }

  std::unique_ptr<TraceOutput> output_;
  std::string engine_, waiting_, received_;
  std::map<std::string, Param, std::less<>> params_;
  double time_ = std::nan("");
  bool is_open_ = false;
  bool keeps_rows_ = false;
  long long dropped_ = 0;
  long long told_dropped_ = 0;
};

}  // namespace recording

/// Writes JSON Lines. Use it from one thread at a time. It reports failure through `ok`, and never stops the game.
class TraceRecorder {
 public:
  struct Vector {
    // NOLINTBEGIN(google-explicit-constructor): made from the game's own vectors at the call
    Vector(double along_x, double along_y, double along_z = 0) : parts{along_x, along_y, along_z} {}
    template <class V, decltype(void(V::x), 0) = 0>
    Vector(const V& v) : Vector(v.x, v.y, third(v, 0)) {}
    template <class V, decltype(void(V::X), 0L) = 0>
    Vector(const V& v) : Vector(v.X, v.Y, third(v, 0)) {}
    /// Three floats, as Recast and Detour keep them.
    Vector(const float* v) : Vector(v[0], v[1], v[2]) {}
    // NOLINTEND(google-explicit-constructor)

    std::array<double, 3> parts;
  };

  /// One agent's row. It is written when it goes out of scope, usually at the end of the statement.
  class Row {
   public:
    Row(const Row&) = delete;
    Row& operator=(const Row&) = delete;
    ~Row() {
      if (stream_ != nullptr && stream_->is_open()) stream_->write(line_);
    }

    Row& kind(std::string_view name) { return text("kind", name); }
    Row& state(std::string_view name) { return text("state", name); }
    Row& velocity(const Vector& vector) { return value("velocity", vector); }
    Row& radius(double number) { return value("radius", number); }
    Row& mass(double number) { return value("mass", number); }
    Row& target(const Vector& point) { return value("target", point); }
    /// The parts of a quaternion.
    Row& rotation(double x, double y, double z, double w) {
      if (stream_ != nullptr) line_.key("rotation").list(std::array<double, 4>{x, y, z, w});
      return *this;
    }
    Row& force(std::string_view name, const Vector& applied) {
      return stream_ == nullptr ? *this : value("force." + std::string(name) + ".applied", applied);
    }
    /// For a force that the game may cut down: what it asked for, and what it got.
    Row& force(std::string_view name, const Vector& asked, const Vector& applied) {
      return stream_ == nullptr ? *this : value("force." + std::string(name) + ".asked", asked).force(name, applied);
    }

    /// Any other column, such as max_speed, angle or health.
    Row& value(std::string_view column, double number) {
      if (stream_ != nullptr) line_.key(column).number(number);
      return *this;
    }
    Row& value(std::string_view column, const Vector& vector) {
      if (stream_ != nullptr) line_.key(column).list(vector.parts);
      return *this;
    }
    Row& text(std::string_view column, std::string_view words) {
      if (stream_ != nullptr) line_.key(column).text(words);
      return *this;
    }

   private:
    friend TraceRecorder;

    Row(recording::Stream& stream, double time, std::string_view id, const Vector& position)
        : stream_(stream.admit_row(time) ? &stream : nullptr) {
      value("time", time).text("id", id).value("position", position);
    }

    recording::Stream* stream_;  ///< Null if the row is dropped.
    recording::Line line_;
  };

  /// Starts the file afresh. `engine` is a name that `feelforce --engine` takes.
  explicit TraceRecorder(const std::string& file, std::string_view engine = "")
      : TraceRecorder(std::make_unique<recording::File>(file), engine) {}
  /// When it is destroyed, it waits at most a second for a slow viewer.
  explicit TraceRecorder(std::unique_ptr<TraceOutput> output, std::string_view engine = "")
      : stream_(std::make_unique<recording::Stream>(std::move(output), engine)) {}

  /// Call for each agent at each frame, with the frame's time in seconds. The id is a name or a whole number.
  Row agent(double time, std::string_view id, const Vector& position) { return {*stream_, time, id, position}; }
  template <class Number, class = std::enable_if_t<std::is_integral_v<Number>>>
  Row agent(double time, Number id, const Vector& position) {
    return agent(time, std::to_string(id), position);
  }

  /// Call at each frame. Gives `value`, or what its slider was set to since the game last changed it.
  template <class Number, class = std::enable_if_t<std::is_floating_point_v<Number>>>
  Number param(std::string_view name, Number value, double low, double high) {
    return static_cast<Number>(stream_->param(name, value, low, high));
  }

  /// Sends the rows so far and takes in sliders' values. A new frame's first row does this too.
  void flush() { stream_->flush(); }
  /// False if the file could not be opened, a write has failed, or the link has no viewer.
  bool ok() const { return stream_->is_open(); }
  /// How many rows were not sent.
  long long dropped() const { return stream_->dropped(); }

 private:
  template <class V>
  static auto third(const V& v, int /*preferred*/) -> decltype(static_cast<double>(v.z)) {
    return v.z;
  }
  template <class V>
  static auto third(const V& v, int /*preferred*/) -> decltype(static_cast<double>(v.Z)) {
    return v.Z;
  }
  template <class V>
  static double third(const V& /*v*/, long /*otherwise*/) {
    return 0;
  }

  std::unique_ptr<recording::Stream> stream_;
};

#ifdef FEELFORCE_LINK
namespace recording {

/// A TCP connection that never blocks, and is tried again once a second.
class Link final : public TraceOutput {
 public:
  Link(int port, const std::string& address) {
    start_sockets();
    viewer_.sin_family = AF_INET;
    viewer_.sin_port = htons(static_cast<unsigned short>(port));
    viewer_.sin_addr.s_addr = inet_addr(address.c_str());
  }
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() override { close(); }

  bool open() override {
    if (Clock::now() < next_try_) return false;
    next_try_ = Clock::now() + std::chrono::seconds(1);
    socket_ = ::socket(AF_INET, SOCK_STREAM, 0);
    if (socket_ == no_socket) return false;
    stop_blocking();
    switch_on(IPPROTO_TCP, TCP_NODELAY);
#ifdef SO_NOSIGPIPE
    switch_on(SOL_SOCKET, SO_NOSIGPIPE);
#endif
    return ::connect(socket_, reinterpret_cast<const sockaddr*>(&viewer_), sizeof viewer_) == 0 || is_busy() || close();
  }

  bool exchange(std::string& waiting, std::string& received) override {
    const Readiness ready = readiness(0);
    if (ready.to_read) {
      std::array<char, 4096> inbox{};
      const auto count = ::recv(socket_, inbox.data(), static_cast<Size>(inbox.size()), 0);
      if (count <= 0) return close();
      received.append(inbox.data(), static_cast<std::size_t>(count));
    }
    if (!ready.to_write || waiting.empty()) return true;
    const auto sent = ::send(socket_, waiting.data(), static_cast<Size>(waiting.size()), send_flags);
    if (sent < 0) return is_busy() || close();
    waiting.erase(0, static_cast<std::size_t>(sent));
    return true;
  }

  void await_room() override { readiness(10); }

 private:
  /// A socket that has failed is ready to read, and the read then fails.
  struct Readiness {
    bool to_read, to_write;
  };

#ifdef _WIN32
  using Socket = SOCKET;
  using Size = int;
  static constexpr Socket no_socket = INVALID_SOCKET;
  static constexpr int send_flags = 0;

  static void start_sockets() {
    WSADATA unused;
    WSAStartup(MAKEWORD(2, 2), &unused);
  }
  static bool is_busy() { return WSAGetLastError() == WSAEWOULDBLOCK; }
  void close_socket() const { closesocket(socket_); }
  void stop_blocking() const {
    u_long on = 1;
    ioctlsocket(socket_, static_cast<long>(FIONBIO), &on);
  }
  Readiness readiness(int milliseconds) const {
    fd_set reading{1, { socket_ }}, writing = reading, failing = reading;
    timeval patience{0, milliseconds * 1000L};
    ::select(0, &reading, &writing, &failing, &patience);
    return {reading.fd_count + failing.fd_count > 0, writing.fd_count > 0};
  }
#else
  using Socket = int;
  using Size = std::size_t;
  static constexpr Socket no_socket = -1;
#ifdef MSG_NOSIGNAL
  static constexpr int send_flags = MSG_NOSIGNAL;
#else
  static constexpr int send_flags = 0;
#endif

  static void start_sockets() {}
  static bool is_busy() { return errno == EINPROGRESS || errno == EAGAIN || errno == EINTR; }
  void close_socket() const { ::close(socket_); }
  void stop_blocking() const { fcntl(socket_, F_SETFL, O_NONBLOCK); }
  Readiness readiness(int milliseconds) const {
    pollfd watched{socket_, POLLIN | POLLOUT, 0};
    ::poll(&watched, 1, milliseconds);
    return {(watched.revents & ~POLLOUT) != 0, (watched.revents & POLLOUT) != 0};
  }
#endif

  void switch_on(int level, int option) const {
    const int on = 1;
    setsockopt(socket_, level, option, reinterpret_cast<const char*>(&on), sizeof on);
  }

  /// Returns false, for a caller that is reporting the failure.
  bool close() {
    if (socket_ != no_socket) close_socket();
    socket_ = no_socket;
    return false;
  }

  sockaddr_in viewer_{};
  Socket socket_ = no_socket;
  Clock::time_point next_try_ = (Clock::time_point::min)();
};

}  // namespace recording

/// The live link to `feelforce listen`. The address is in numbers, since looking up a name could stall the game.
inline std::unique_ptr<TraceOutput> live_link(int port = 7878, const std::string& address = "127.0.0.1") {
  return std::make_unique<recording::Link>(port, address);
}
#endif

}  // namespace v1
}  // namespace feelforce
