// Lengths here are in rooms, a room being the two critters' radii together. Speeds are shares of the top speed, and
// times are multiples of the critter's patience. So the rules hold at any scale.
#include "sim/neighbours/right_of_way.hpp"

#include <algorithm>

namespace feelforce {
namespace {

// A critter is stalled below the first share of the speed that it wants, and free again above the second.
constexpr double stalled_share = 0.3;
constexpr double freed_share = 0.6;
/// In the open, going round the others is quicker than taking turns, and is tried for this long.
constexpr double patience_in_open = 4;
/// Tickets spread, and are kept, across gaps up to this. A stream's gaps are under a room.
constexpr double jam_gap = 1.5;

/// How a critter treats one that goes first.
struct Deference {
  double space;     ///< It backs off within this gap,
  double strength;  ///< at this speed when they touch.
};
constexpr Deference to_own_stream{0.25, 1.2};
constexpr Deference to_other_stream{0.5, 1.5};

Vec2 direction_of(const Vec2& v) { return squared(v) < tiny * tiny ? Vec2{} : glm::normalize(v); }

bool has_arrived(const Walker& walker) { return walker.direction == Vec2{}; }

/// One that goes first, or may do, as a critter sees it.
struct Meeting {
  Meeting(const Walker& self, const Walker& other)
      : room(self.radius + other.radius),
        gap(glm::length(other.offset) / room - 1),
        towards(direction_of(other.offset)),
        agreement(glm::dot(self.direction, other.direction)),
        shares_destination(squared(self.to_destination - other.offset - other.to_destination) < room * room ||
                           (!has_arrived(self) && !has_arrived(other) &&
                            glm::dot(direction_of(self.to_destination), direction_of(other.to_destination)) > 0.5)) {}

  /// Critters with the same destination come at a door from all sides, so only heading straight at each other parts
  /// them. Those with different ones are a stream only while they walk in line.
  bool is_one_stream() const { return agreement > (shares_destination ? -0.9 : 0.8); }

  double room;
  double gap;
  Vec2 towards;
  double agreement;  ///< The cosine between their directions.
  bool shares_destination;
};

/// Lower goes first. The one who was cornered last comes before all tickets.
std::pair<double, int> rank_of(const Walker& walker) {
  const JamMemory& memory = walker.memory;
  if (memory.excused > 0) return {-memory.excused, walker.index};
  return {memory.ticket == 0 ? unlimited : memory.ticket, walker.index};
}

/// Takes an older ticket from those nearby who go the same way, and drops its own once nobody nearby is stalled. One
/// that has arrived drops it too, or those who give way to it would wait for ever.
void pass_tickets(const Walker& self, std::span<const Walker> others, JamMemory& next) {
  bool is_contested = next.stalled > 0;
  for (const Walker& other : others) {
    const Meeting meeting(self, other);
    if (meeting.gap > jam_gap) continue;
    is_contested = is_contested || other.memory.stalled > 0;
    const double ticket = other.memory.ticket;
    if (ticket != 0 && (next.ticket == 0 || ticket < next.ticket) && meeting.shares_destination &&
        meeting.agreement > 0)
      next.ticket = ticket;
  }
  if (!is_contested || has_arrived(self)) next.ticket = 0;
}

/// A step out of the path of one who is coming through.
Vec2 step_aside(const Walker& other, const Meeting& meeting) {
  constexpr double speed = 0.5;
  constexpr double lane_half_width = 1.3;
  if (glm::dot(meeting.towards, other.direction) >= 0) return {};
  const Vec2 left = left_normal(other.direction);
  const double aside = -glm::dot(other.offset, left) / meeting.room;
  const double in_lane = std::clamp(3 * (lane_half_width - std::abs(aside)), 0.0, 1.0);
  return left * std::copysign(speed * in_lane * std::max(0.0, 1 - meeting.gap / jam_gap), aside);
}

/// Two that are abreast in a gap for two can wedge each other, and moving apart only presses them against its sides. So
/// once both have lost patience, the one that gives way goes back the way that it came.
Vec2 back_out(const Walker& self, const Walker& other, const Meeting& meeting, double patience) {
  constexpr double wedged_gap = 0.15;
  constexpr double just_past = 0.2;  // The cosine beyond which the other has got by, and is not held by this one.
  if (std::min(self.memory.stalled, other.memory.stalled) < patience) return {};
  if (glm::dot(meeting.towards, other.direction) >= just_past) return {};
  return -self.direction * std::clamp(1 - meeting.gap / wedged_gap, 0.0, 1.0);
}

/// The share of its speed that a critter may keep behind one who goes first.
double pace_behind(const Walker& self, const Walker& other, const Meeting& meeting, bool is_one_stream) {
  constexpr double headway = 0.3;  // The gap at which it follows at full speed.
  if (glm::dot(meeting.towards, self.direction) <= 0) return 1;
  if (!is_one_stream) return std::clamp(2 * meeting.gap / to_other_stream.space - 1, 0.0, 2.0) / 2;
  const bool is_in_line = std::abs(glm::dot(other.offset, left_normal(self.direction))) < meeting.room;
  return is_in_line ? std::clamp(meeting.gap / headway, 0.0, 1.0) : 1;
}

/// One that is pressed into a corner, or between two, cannot make room. So after a while it goes first instead. So,
/// more slowly, does one that stands in a jam in which nobody moves, as when each in a circle waits for the next.
void count_cornered(bool is_pressed, std::span<const Walker> others, const JamSituation& situation, JamMemory& next) {
  constexpr double stuck_speed = 0.15;
  constexpr double excused_time = 2;
  // A count may lead a neighbour's by this much. So movement holds back the counts of those up to a dozen places away.
  constexpr double most_lead = 0.08;
  if (glm::length(situation.velocity) >= stuck_speed * situation.max_speed || (!is_pressed && next.stalled == 0)) {
    next.cornered = std::max(0.0, next.cornered - situation.dt);
  } else if (is_pressed) {
    next.cornered += situation.dt;
  } else {
    // The fraction of a ticket is the critter's own, so one of them gets there first.
    next.cornered += situation.dt * (0.4 + 0.3 * (situation.new_ticket - std::floor(situation.new_ticket)));
    for (const Walker& other : others) {
      if (!has_arrived(other))
        next.cornered = std::min(next.cornered, other.memory.cornered + most_lead * situation.patience);
    }
  }
  next.excused = std::max(0.0, next.excused - situation.dt);
  if (next.cornered < situation.patience) return;
  next.cornered = 0;
  next.excused = excused_time * situation.patience;
}

}  // namespace

bool wants_to_go(const Vec2& wanted, double max_speed) {
  constexpr double least_wanted_share = 0.1;
  return squared(wanted) > std::pow(least_wanted_share * max_speed, 2);
}

void count_stall(JamMemory& memory, const JamSituation& situation) {
  const double wanted_squared = squared(situation.wanted);
  const bool is_on_its_way = wants_to_go(situation.wanted, situation.max_speed);
  if (is_on_its_way && squared(situation.velocity) < stalled_share * stalled_share * wanted_squared) {
    memory.stalled += situation.dt;
  } else if (!is_on_its_way || glm::dot(situation.velocity, situation.wanted) > freed_share * wanted_squared) {
    memory.stalled = std::max(0.0, std::min(memory.stalled, situation.patience) - situation.dt);
  }
  const double longest = situation.patience * (situation.is_by_scenery ? 1 : patience_in_open);
  if (memory.ticket == 0 && memory.stalled >= longest) memory.ticket = situation.new_ticket;
}

Vec2 give_way(const Walker& self, std::span<const Walker> others, const JamSituation& situation, JamMemory& next) {
  constexpr double pressed_gap = 0.1;
  // While it waits it edges to its right, at this share of its speed. That sorts a jam into lanes.
  constexpr double edging = 0.5;
  double pace = 1;
  Vec2 making_room{};
  bool is_pressed = false;
  for (const Walker& other : others) {
    if (!is_by_ticket(self.memory.ticket, other.memory.ticket)) continue;
    const Meeting meeting(self, other);
    const bool is_one_stream = meeting.is_one_stream() && self.memory.excused == 0 && other.memory.excused == 0;
    // Where paths meet at a point, this says who is nearer to it. Both get the same answer.
    const double lead = is_one_stream ? glm::dot(other.offset, self.direction + other.direction) : 0;
    if (lead == 0 ? rank_of(self) < rank_of(other) : lead < 0) continue;

    const Deference& deference = is_one_stream ? to_own_stream : to_other_stream;
    making_room -= meeting.towards * (deference.strength * std::max(0.0, 1 - meeting.gap / deference.space));
    if (!is_one_stream) making_room += step_aside(other, meeting);
    making_room += back_out(self, other, meeting, situation.patience);
    pace = std::min(pace, pace_behind(self, other, meeting, is_one_stream));
    is_pressed = is_pressed || (meeting.gap < pressed_gap && glm::dot(meeting.towards, other.direction) < -0.1);
  }
  pass_tickets(self, others, next);
  count_cornered(is_pressed, others, situation, next);
  const Vec2 waiting = situation.wanted * pace - left_normal(situation.wanted) * (edging * (1 - pace));
  return cut(waiting + making_room * situation.max_speed, situation.max_speed);
}

}  // namespace feelforce
