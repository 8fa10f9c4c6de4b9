// Logs a game's agents to a trace that feelforce opens. Copy this file into your game: it needs only C++17.
//
//   feelforce::TraceRecorder trace("trace.jsonl");
//   trace.agent(time, "orc 1", position).velocity(velocity).force("seek", asked, applied);
//
// A vector is {x, y}, {x, y, z}, or any type with members x, y and perhaps z, in either letter case.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <fstream>
#include <string>
#include <string_view>
#include <type_traits>

namespace feelforce {
inline namespace v1 {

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
    // NOLINTEND(google-explicit-constructor)

    std::array<double, 3> parts;
  };

  /// One agent's row. It is written when it goes out of scope, usually at the end of the statement.
  class Row {
   public:
    Row(const Row&) = delete;
    Row& operator=(const Row&) = delete;
    ~Row() { file_ << line_ << "}\n"; }

    Row& kind(std::string_view name) { return key("kind").text(name); }
    Row& velocity(const Vector& value) { return key("velocity").vector(value); }
    Row& radius(double value) { return key("radius").number(value); }
    Row& mass(double value) { return key("mass").number(value); }
    Row& target(const Vector& point) { return key("target").vector(point); }
    Row& force(std::string_view name, const Vector& applied) {
      return key("force." + std::string(name) + ".applied").vector(applied);
    }
    /// For a force that the game may cut down: what it asked for, and what it got.
    Row& force(std::string_view name, const Vector& asked, const Vector& applied) {
      return key("force." + std::string(name) + ".asked").vector(asked).force(name, applied);
    }

   private:
    friend TraceRecorder;

    Row(std::ofstream& file, double time, std::string_view id, const Vector& position) : file_(file) {
      key("time").number(time).key("id").text(id).key("position").vector(position);
    }

    Row& raw(std::string_view json) {
      line_ += json;
      return *this;
    }

    Row& key(std::string_view name) { return raw(line_.empty() ? "{" : ",").text(name).raw(":"); }

    Row& vector(const Vector& value) {
      return raw("[").number(value.parts[0]).raw(",").number(value.parts[1]).raw(",").number(value.parts[2]).raw("]");
    }

    // Unlike printf, to_chars takes no notice of the player's locale, and its digits read back exactly.
    Row& number(double value) {
      std::array<char, 32> digits{};
      std::to_chars(digits.data(), digits.data() + digits.size() - 1, value);
      return std::isfinite(value) ? raw(digits.data()) : text(digits.data());
    }

    Row& text(std::string_view value) {
      constexpr std::string_view hex = "0123456789abcdef";
      line_ += '"';
      for (const char letter : value) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') line_ += '\\';
        if (code < 32) line_.append("\\u00").append(1, hex[code / 16U]);
        line_ += code < 32 ? hex[code % 16U] : letter;
      }
      return raw("\"");
    }

    std::ofstream& file_;
    std::string line_;
  };

  /// Starts the file afresh.
  explicit TraceRecorder(const std::string& file) : file_(file, std::ios::binary) {}

  /// Call for each agent at each frame, with the frame's time in seconds. The id is a name or a whole number.
  Row agent(double time, std::string_view id, const Vector& position) {
    // A crash then loses one frame at most, and feelforce can follow the game as it runs.
    if (time != time_) flush();
    time_ = time;
    return {file_, time, id, position};
  }
  template <class Number, class = std::enable_if_t<std::is_integral_v<Number>>>
  Row agent(double time, Number id, const Vector& position) {
    return agent(time, std::to_string(id), position);
  }

  void flush() { file_.flush(); }
  /// False if the file could not be opened, or a write has failed.
  bool ok() const { return file_.good(); }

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

  std::ofstream file_;
  double time_ = 0;
};

}  // namespace v1
}  // namespace feelforce
