// The options that `listen` and the window share.
#pragma once

#include "cli/command.hpp"
#include "cli/scene_options.hpp"
#include "trace/link/link_options.hpp"

namespace feelforce {

class LinkFlags {
 public:
  Options options() {
    return {{"--port", "N", "The port that the game connects to; 0 picks a free one (7878)", &port_},
            {"--address", "IP", "Listen on this address, so that another machine can connect (127.0.0.1)", &address_},
            {"--allow-origin", "ORIGIN", "Let in a web page from here too, such as https://example.com", &origins_},
            {"--disk", "MIB", "The most of a live game that is kept for rewinding and judging (4096)", &disk_}};
  }

  /// Throws InputError.
  LinkOptions settings() const {
    LinkOptions link{.allowed_origins = origins_};
    if (address_) link.address = *address_;
    if (port_) link.port = static_cast<std::uint16_t>(count_option("--port", *port_, 0, 65535));
    if (disk_) link.disk_budget = static_cast<std::uint64_t>(count_option("--disk", *disk_, 16, 1 << 20)) << 20U;
    return link;
  }

 private:
  std::optional<std::string> port_, address_, disk_;
  std::vector<std::string> origins_;
};

}  // namespace feelforce
