// A way to change a scene, which can be made stronger or weaker.
#pragma once

#include "diagnostics/findings/finding.hpp"
#include "scene/controls.hpp"

namespace feelforce {

/// One edit, and how it is put to the user.
struct Adjustment {
  Edit edit;
  Value replaced;
  std::string words;  ///< "set policy to sum"
};

/// A number that is turned one way. At a strength of s it is its start × s^power, within its bounds.
struct Dial {
  /// The same parameter, in each table that declares it for the critters of a finding. Empty if there is none.
  std::vector<Control> controls;
  std::string force;  ///< The label of the force that has it, if any.
  double power = 1;
  std::optional<double> start;  ///< Without one, each control's present value.
  double least = 0;
  double most = unlimited;

  /// The first control's value. Zero if it has none, or is unlimited.
  double value() const { return controls.empty() ? 0 : controls[0].value.number; }
  Dial from(double first) const;
  Dial within(double low, double high) const;
};

struct Remedy {
  Remedy(Dial dial) : dials{std::move(dial)} {}  // NOLINT(google-explicit-constructor): most are one dial.
  Remedy(Dial first, Dial second) : dials{std::move(first), std::move(second)} {}
  explicit Remedy(std::vector<Adjustment> always, std::vector<Dial> turned = {})
      : fixed(std::move(always)), dials(std::move(turned)) {}

  /// False if it would change nothing, or needs a parameter that the critter lacks.
  bool is_possible() const;
  /// `strengths` has one for each dial. Numbers have two significant digits, as a person would type them.
  std::vector<Adjustment> at(std::span<const double> strengths, const Terms& terms) const;
  /// The names of what it changes.
  std::vector<std::string> keys() const;

  std::vector<Adjustment> fixed;
  std::vector<Dial> dials;
};

/// Remedies that are equally welcome, so that the smallest change among them is the best.
using RemedyTier = std::vector<Remedy>;

/// The adjustments as one suggestion. A value that one of the scene's events has set by `time` is changed in the event,
/// which would otherwise undo the change.
Suggestion suggestion_from(const std::vector<Adjustment>& adjustments, const Scene& scene, double time);

/// Rounds up to two significant digits.
double rounded_up(double value);
/// Rounds down to two significant digits.
double rounded_down(double value);

}  // namespace feelforce
