// DetourCrowd sends a squad of six to a flag. The bug: all are given the same spot, so they shove for ever.
//
//   g++ -std=c++17 -I../../include -I/usr/include/recastnavigation detour.cpp -lDetourCrowd -lDetour
//   ./a.out [PORT [SECONDS]]
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#define FEELFORCE_LINK
#include <feelforce/recorder.hpp>
#include <thread>

namespace {

constexpr int squad = 6;
constexpr float dt = 1.0F / 60;
constexpr float radius = 0.5F;

/// One square of 40 m.
void lay_floor(dtNavMesh& mesh) {
  const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, 40, 40, 0, 40, 40, 0, 0};
  const std::array<unsigned short, 8> corners_and_neighbours{0, 1, 2, 3, 0xffff, 0xffff, 0xffff, 0xffff};
  const unsigned short flags = 1;
  const unsigned char area = 0;
  dtNavMeshCreateParams floor{};
  floor.verts = corners.data();
  floor.polys = corners_and_neighbours.data();
  floor.vertCount = floor.nvp = 4;
  floor.polyCount = 1;
  floor.polyFlags = &flags;
  floor.polyAreas = &area;
  floor.cs = floor.ch = floor.bmax[1] = 1;
  floor.bmax[0] = floor.bmax[2] = 40;
  unsigned char* tile = nullptr;
  int size = 0;
  dtCreateNavMeshData(&floor, &tile, &size);
  mesh.init(tile, size, DT_TILE_FREE_DATA);
}

void enlist(dtCrowd& crowd, int soldier) {
  dtCrowdAgentParams params{};
  params.radius = radius;
  params.height = 2;
  params.maxSpeed = 3.5F;
  params.maxAcceleration = 20;
  params.collisionQueryRange = 12 * radius;
  const std::array<float, 3> start{10, 0, 15 + 2 * static_cast<float>(soldier)};
  crowd.addAgent(start.data(), &params);
}

/// They line up across the flag, `spacing` apart.
void send_to_flag(dtCrowd& crowd, float spacing) {
  for (int soldier = 0; soldier < squad; ++soldier) {
    const std::array<float, 3> spot{18, 0, 20 + spacing * (static_cast<float>(soldier) - 2.5F)};
    crowd.requestMoveTarget(soldier, crowd.getAgent(soldier)->corridor.getFirstPoly(), spot.data());
  }
}

}  // namespace

int main(int count, char** words) {
  feelforce::TraceRecorder trace(feelforce::live_link(count > 1 ? std::stoi(words[1]) : 7878));
  const double seconds = count > 2 ? std::stod(words[2]) : HUGE_VAL;
  dtNavMesh mesh;
  lay_floor(mesh);
  dtCrowd crowd;
  crowd.init(squad, radius, &mesh);
  for (int soldier = 0; soldier < squad; ++soldier) enlist(crowd, soldier);

  float ordered = -1;
  for (int frame = 0; frame / 60.0 < seconds; ++frame) {
    const float spacing = trace.param("spacing", 0.0F, 0, 4);
    if (spacing != ordered) send_to_flag(crowd, spacing);
    ordered = spacing;
    for (int soldier = 0; soldier < squad; ++soldier) {
      const dtCrowdAgent& agent = *crowd.getAgent(soldier);
      trace.agent(frame / 60.0, soldier, agent.npos)
          .velocity(agent.vel)
          .target(agent.targetPos)
          .radius(radius)
          .value("max_speed", agent.params.maxSpeed);
    }
    crowd.update(dt, nullptr);
    std::this_thread::sleep_for(std::chrono::duration<float>(dt));
  }
}
