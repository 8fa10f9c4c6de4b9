// A force of your own, in C++. Scenes name it like any other, and the sandbox gives it sliders and an arrow.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelforce/types.hpp"

namespace feelforce {
inline namespace v1 {

/// A key that a scene may set on the force. Every force also has `intensity`, which multiplies it, and `enabled`.
struct Parameter {
  enum class Type {
    number,
    vector,
    flag,
    target,  ///< A critter's name, a point or { nearest = "kind" }. A scene must give it.
    kind,    ///< Whom `each_neighbour` visits; everyone, if a scene names no kind.
  };

  std::string name;
  std::string help;
  Type type = Type::number;
  Vec3 initial;  ///< The default. That of a number or flag is x.
  std::string unit;
  double low = 0;  ///< The slider's ends.
  double high = 1;

  static Parameter number(const char* name, double initial, const char* unit, double low, double high,
                          const char* help) {
    return {name, help, Type::number, {initial, 0, 0}, unit, low, high};
  }
  /// Each component's slider goes `reach` either way.
  static Parameter vector(const char* name, Vec3 initial, const char* unit, double reach, const char* help) {
    return {name, help, Type::vector, initial, unit, -reach, reach};
  }
  static Parameter flag(const char* name, bool initial, const char* help) {
    return {name, help, Type::flag, {initial ? 1.0 : 0.0, 0, 0}, "", 0, 1};
  }
  static Parameter target(const char* name, const char* help) { return {name, help, Type::target, {}, "", 0, 1}; }
  static Parameter kind(const char* name, const char* help) { return {name, help, Type::kind, {}, "", 0, 1}; }
};

/// What a formula knows, for the length of one call. Asking for a parameter that was not declared throws Error.
class Senses {
 public:
  /// The critter that the force acts on.
  virtual const Body& self() const = 0;
  virtual double time() const = 0;

  virtual double number(std::string_view parameter) const = 0;
  virtual Vec3 vector(std::string_view parameter) const = 0;
  virtual bool flag(std::string_view parameter) const = 0;
  /// From the critter to its target, the short way round if the world wraps. Empty if the target has died.
  virtual std::optional<Vec3> offset_to(std::string_view target_parameter) const = 0;
  /// Visits each other critter whose centre is within `radius`, with the offset to it.
  virtual void each_neighbour(std::string_view kind_parameter, double radius,
                              const std::function<void(const Body& other, Vec3 offset)>& visit) const = 0;

  /// In [0, 1). The draws follow from the seed, the step and the critter, so a run repeats.
  virtual double random() const = 0;
  /// Marks a point, which the sandbox draws while the critter is selected.
  virtual void note(const char* label, Vec3 point) const = 0;

 protected:
  ~Senses() = default;
};

struct CustomForce {
  /// What a scene writes as `type`: lower-case letters, digits, "-" and "_".
  std::string type;
  std::string help;
  std::vector<Parameter> parameters;
  /// The force in newtons. It is called at every stage of a step and from several threads, so it must change nothing.
  std::function<Vec3(const Senses&)> formula;
  /// A physical force is always applied in full. Otherwise it steers, and goes through the critter's policy.
  bool is_physical = false;
};

}  // namespace v1
}  // namespace feelforce
