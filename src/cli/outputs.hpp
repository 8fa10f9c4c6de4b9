// What every command that writes checks first.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "scene/scene.hpp"

namespace feelforce {

/// The values of a command's options that name an output, whether given or not.
using OutputNames = std::initializer_list<std::optional<std::string>>;

/// Throws InputError if an output cannot be opened, or is the scene's file, a script or another output. Changes
/// nothing, so that a slip in one name costs no other file.
void check_outputs(OutputNames outputs, const Scene& scene);

/// Prints a command's summary on standard output, or on standard error if an output goes there.
void print_summary(OutputNames outputs, const std::string& summary);

}  // namespace feelforce
