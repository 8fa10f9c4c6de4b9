#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace feelforce;
  return fuzz(data, size, [](const std::string& text) { step_a_little(fuzzed_scene(text)); });
}
