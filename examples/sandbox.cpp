// The whole of feelforce, with a force of our own:  example_sandbox moths.toml
#include <feelforce/sandbox.hpp>

#include "orbit.hpp"

int main(int argc, char** argv) { return feelforce::sandbox(argc, argv, {orbit()}); }
