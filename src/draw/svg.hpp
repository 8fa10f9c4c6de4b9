#pragma once

#include <span>
#include <string>
#include <string_view>

#include "draw/chart.hpp"

namespace feelforce::draw {

/// A whole SVG file, with the charts two to a row under an optional heading.
std::string svg_of(std::span<const Chart> charts, std::string_view heading = {});
inline std::string svg_of(const Chart& chart) { return svg_of({&chart, 1}); }

/// Safe as XML text or in an attribute. What XML cannot hold becomes a question mark.
std::string xml_escaped(std::string_view text);

}  // namespace feelforce::draw
