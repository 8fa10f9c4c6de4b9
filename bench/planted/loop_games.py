"""Games with a fault in their loop. Each gives the rows of its log."""

import cmath
import math
import struct
from collections.abc import Callable, Iterator

from log_file import Row
from setting import Setting, limited, unit

Rows = Iterator[Row]

# A fault that follows the frame time shows only where the frame rate changes.
CHANGING_RATES = (1, 1.7, 0.6)


def glide(s: Setting, power_of_dt: int) -> Rows:
    position, bend = s.start, s.random.uniform(-0.3, 0.3)
    for time, dt in s.frames(3, CHANGING_RATES):
        yield Row(time, position)
        position += s.ahead * cmath.rect(s.speed, bend * time) * (dt * s.fps) ** power_of_dt / s.fps


def dt_left_out(s: Setting) -> Rows:
    return glide(s, 0 if s.is_faulty else 1)


def dt_twice(s: Setting) -> Rows:
    return glide(s, 2 if s.is_faulty else 1)


def damping_each_frame(s: Setting) -> Rows:
    """It is shoved now and then, and slides to rest."""
    kept = math.exp(-s.between(2, 4) / s.trip_time / s.fps)
    position, velocity, shoves = s.start, 0j, 0
    for time, dt in s.frames(6, CHANGING_RATES):
        if time >= shoves * s.trip_time * 2:
            velocity, shoves = s.ahead * cmath.rect(s.speed, shoves), shoves + 1
        yield Row(time, position, velocity)
        velocity *= kept if s.is_faulty else kept ** (dt * s.fps)
        position += velocity * dt


def lerp_each_frame(s: Setting) -> Rows:
    """A camera follows a point that goes round a circle."""
    kept, position, s.speed = math.exp(-s.between(3, 8) / s.trip_time / s.fps), s.start, math.inf
    for time, dt in s.frames(6, CHANGING_RATES):
        target = s.start + s.trip * cmath.rect(1, time / s.trip_time)
        yield Row(time, position, target=target)
        position = target + (position - target) * (kept if s.is_faulty else kept ** (dt * s.fps))


def gravity_each_frame(s: Setting) -> Rows:
    """It jumps again whenever it lands."""
    gravity, position, velocity = 4 * s.speed / s.trip_time, s.start, complex(s.speed / 3, s.speed)
    s.speed = math.inf
    jump = velocity
    for time, dt in s.frames(6, CHANGING_RATES):
        yield Row(time, position, velocity)
        velocity = jump if position.imag < s.start.imag and velocity.imag < 0 else velocity
        velocity -= 1j * gravity * (1 / s.fps if s.is_faulty else dt)
        position += velocity * dt


def gain_past_the_limit(s: Setting) -> Rows:
    s.unevenness = min(s.unevenness, 0.03)
    gain, position, velocity = s.fps * s.planted((2.1, 3), (0.3, 0.9)), s.start, 0j
    for time, dt in s.frames(4):
        yield Row(time, position, velocity, s.goal)
        wanted = limited((s.goal - position) * 4 / s.trip_time, s.speed)
        velocity = limited(velocity + gain * (wanted - velocity) * dt, s.speed)
        position += velocity * dt


def stiff_spring(s: Setting) -> Rows:
    s.unevenness = min(s.unevenness, 0.03)
    rate, position, velocity, s.speed = s.fps * s.planted((0.9, 1.1), (0.05, 0.3)), s.start, 0j, math.inf
    for time, dt in s.frames(2):
        yield Row(time, position, velocity, s.goal)
        if abs(position - s.goal) > 1e9 * s.trip:
            return
        velocity += (rate**2 * (s.goal - position) - 2 * rate * velocity) * dt
        position += velocity * dt


def euler_swing(s: Setting, velocity: complex, pull: Callable[[complex], complex]) -> Rows:
    """Explicit Euler moves by the old velocity, and so gains energy. Its twin moves by the new one."""
    position, s.speed = s.start, math.inf
    for time, dt in s.frames(10):
        yield Row(time, position, velocity)
        before, velocity = velocity, velocity + pull(s.goal - position) * dt
        position += (before if s.is_faulty else velocity) * dt


def pumped_spring(s: Setting) -> Rows:
    stiffness = s.between(0.05, 0.3) * s.fps / s.trip_time
    return euler_swing(s, 0j, lambda gap: stiffness * gap)


def pumped_orbit(s: Setting) -> Rows:
    rate = math.sqrt(s.between(0.05, 0.15) * s.fps / s.trip_time)
    return euler_swing(s, s.ahead * s.trip * rate * 1j, lambda gap: gap * rate**2 * (s.trip / abs(gap)) ** 3)


def lerp_past_one(s: Setting) -> Rows:
    s.unevenness = min(s.unevenness, 0.03)
    rate = s.fps * s.planted((1.75, 2.02), (0.05, 0.3))
    position, s.speed = s.start, math.inf
    for time, dt in s.frames(1.5):
        target = s.at(1 + int(2 * time / s.trip_time), 0)
        yield Row(time, position, target=target)
        position += (target - position) * rate * dt


def fast_diagonal(s: Setting) -> Rows:
    keys = [1, 1 + 1j, 1j, -1 + 1j, -1, -1j, 1 - 1j, 1]
    position = s.start
    for time, dt in s.frames(3):
        pressed = keys[int(time / s.trip_time / 3 * len(keys))]
        velocity = s.speed * (pressed if s.is_faulty else unit(pressed))
        yield Row(time, position, velocity)
        position += velocity * dt


def no_speed_limit(s: Setting) -> Rows:
    position, velocity = s.start, 0j
    for time, dt in s.frames(4):
        yield Row(time, position, velocity)
        velocity = limited(velocity + s.ahead * s.speed / s.trip_time * dt, math.inf if s.is_faulty else s.speed)
        position += velocity * dt


def walk_to_goal(s: Setting, logged: float, moved: float) -> Rows:
    """It logs `logged` times the velocity that it wants, and moves by `moved` times that."""
    position = s.start
    for time, dt in s.frames(4):
        velocity = limited((s.goal - position) * 5 / s.trip_time, s.speed)
        yield Row(time, position, velocity * logged, s.goal)
        position += velocity * moved * dt


def crawl(s: Setting) -> Rows:
    share = 1 / s.fps if s.is_faulty else 1
    return walk_to_goal(s, share, share)


def moved_twice(s: Setting) -> Rows:
    ratio = s.random.choice([2, 2, 0.5, 3])
    return walk_to_goal(s, 1, ratio if s.is_faulty else 1)


def not_interpolated(s: Setting) -> Rows:
    s.unevenness = min(s.unevenness, 0.03)
    step = s.random.choice([1.2, 2, 2.4, 3]) / s.fps
    for time, _ in s.frames(3):
        shown = math.floor(time / step) * step if s.is_faulty else time
        yield Row(time, s.start + s.ahead * s.trip * cmath.rect(1, shown / s.trip_time))


def integer_position(s: Setting) -> Rows:
    """Cutting each frame's position to whole pixels loses speed one way, and gains it the other."""
    s.speed, s.trip, s.radius = s.fps * s.between(1.3, 2.8), 1000, 8
    position = 2000 + 2000j
    for time, dt in s.frames(3):
        velocity = s.ahead * s.speed * 1j ** int(time / s.trip_time)
        yield Row(time, position, velocity)
        position += velocity * dt
        if s.is_faulty:
            position = complex(int(position.real), int(position.imag))


def far_from_origin(s: Setting) -> Rows:
    """So far out that a frame's move is only a few steps of a 32-bit float."""
    grain = 2.0 ** round(math.log2(s.speed / s.fps))
    s.speed = grain * s.fps * s.random.uniform(1.2, 1.4)
    position = complex(1.5, 1.5) * grain * (2**23 if s.is_faulty else 2**10)
    for time, dt in s.frames(3):
        yield Row(time, position, s.ahead * s.speed)
        position += s.ahead * s.speed * dt
        position = complex(*struct.unpack("ff", struct.pack("ff", position.real, position.imag)))


def zero_normalised(s: Setting) -> Rows:
    position = s.start
    for time, dt in s.frames(2):
        gap = s.goal - position
        direction = complex(math.nan, math.nan) if s.is_faulty and not gap else unit(gap)
        velocity = direction * min(s.speed, abs(gap) / dt)
        yield Row(time, position, velocity, s.goal)
        position = s.goal if gap and abs(gap) <= s.speed * dt else position + velocity * dt


def quaternion_grows(s: Setting) -> Rows:
    """About one axis, a quaternion is a complex number. Euler's step lengthens it."""
    turn, spin = 1 + 0j, math.sqrt(s.fps / s.trip_time) * s.between(0.3, 0.7)
    for time, dt in s.frames(4):
        yield Row(time, s.start, 0j, others={"qw": turn.real, "qx": 0, "qy": turn.imag, "qz": 0})
        turn += turn * 0.5j * spin * dt
        turn = turn if s.is_faulty else unit(turn)
