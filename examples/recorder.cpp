// A game with its own engine, and a bug: its guard never slows down, so it swings through its post for ever.
//   example_recorder guard.jsonl && feelforce guard.jsonl
#include <cmath>
#include <feelforce/recorder.hpp>
#include <iostream>

struct Vector2 {
  float x = 0;
  float y = 0;
};

int main(int argc, char** argv) {
  feelforce::TraceRecorder trace(argc > 1 ? argv[1] : "guard.jsonl");
  const float dt = 1.0F / 60;
  const Vector2 post{4, 2};
  Vector2 position;
  Vector2 velocity{0, 1};

  for (int frame = 0; frame < 1200; ++frame) {
    const float distance = std::hypot(post.x - position.x, post.y - position.y);
    const Vector2 seek{5 * (post.x - position.x) / distance, 5 * (post.y - position.y) / distance};

    trace.agent(frame / 60.0, "Guard (1)", position).kind("guard").velocity(velocity).target(post).force("seek", seek);

    velocity = {velocity.x + seek.x * dt, velocity.y + seek.y * dt};
    position = {position.x + velocity.x * dt, position.y + velocity.y * dt};
  }

  trace.flush();
  if (!trace.ok()) std::cerr << "the trace could not be written\n";
  return trace.ok() ? 0 : 1;
}
