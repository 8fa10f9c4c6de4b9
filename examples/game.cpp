// A game that runs a scene which was tuned in the sandbox:  example_game moths.toml
#include <feelforce/world.hpp>
#include <iomanip>
#include <iostream>

#include "orbit.hpp"

int main(int argc, char** argv) {
  try {
    auto world = feelforce::World::load(argc > 1 ? argv[1] : "moths.toml", {{orbit()}});

    // The game's frames need not be the scene's steps.
    for (int frame = 0; frame < 250; ++frame) world.advance(1.0 / 50);

    for (const feelforce::CritterState& critter : world.critters()) {
      std::cout << critter.name << " is at " << critter.position.x << ", " << critter.position.y << '\n';
    }
    // The same as that of: example_sandbox run moths.toml --time 5
    std::cout << "state hash  " << std::hex << std::setfill('0') << std::setw(16) << world.hash() << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
