"""Every fault that is planted, and the causes that count as right for it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import loop_games
import scenes
import steering_games
from log_file import Row
from setting import Setting


@dataclass(frozen=True)
class LogFault:
    play: Callable[[Setting], Iterator[Row]]
    causes: str
    needs: str = ""
    is_in_a_value: bool = False  # So a cure can be tried in the game. The others need new code.
    may_be_meant: bool = False  # So a note is a right answer too.

    def name(self) -> str:
        return "log/" + self.play.__name__


@dataclass(frozen=True)
class SceneFault:
    build: Callable[[Setting], scenes.Table]
    causes: str
    has_goal: bool = True

    def name(self) -> str:
        return "scene/" + self.build.__name__


Fault = LogFault | SceneFault

FAULTS: list[Fault] = [
    LogFault(steering_games.weak_brakes, "force-limit", is_in_a_value=True),
    LogFault(steering_games.soft_gain, "underdamped", is_in_a_value=True),
    LogFault(steering_games.soft_spring, "underdamped", is_in_a_value=True),
    LogFault(steering_games.seek_for_arrive, "no-braking"),
    LogFault(steering_games.thrust_alone, "no-braking"),
    LogFault(steering_games.stops_early, "arrival-radius", may_be_meant=True),
    LogFault(steering_games.no_stop, "no-braking arrival-radius"),
    LogFault(steering_games.danger_beside_goal, "opposed-forces", is_in_a_value=True),
    LogFault(steering_games.headwind, "opposed-forces"),
    LogFault(steering_games.rock_in_the_way, "weak-avoidance"),
    LogFault(steering_games.budget_spent_first, "starved"),
    LogFault(steering_games.long_lead, "over-prediction", is_in_a_value=True),
    LogFault(steering_games.tight_waypoints, "arrival-radius", is_in_a_value=True),
    LogFault(steering_games.wide_turn, "turning-circle", is_in_a_value=True),
    LogFault(steering_games.wrong_way, "wrong-direction"),
    LogFault(steering_games.slipped_angle, "wrong-direction"),
    LogFault(steering_games.wall_in_the_way, "blocked"),
    LogFault(steering_games.one_threshold, "no-hysteresis"),
    LogFault(steering_games.dithers_at_range, "no-hysteresis"),
    LogFault(steering_games.loose_turret, "underdamped no-braking", is_in_a_value=True),
    LogFault(steering_games.head_on, "deadlock"),
    LogFault(steering_games.one_spot, "shared-goal"),
    LogFault(steering_games.pile_up, "weak-separation shared-goal"),
    LogFault(loop_games.dt_left_out, "frame-rate"),
    LogFault(loop_games.dt_twice, "frame-rate"),
    LogFault(loop_games.damping_each_frame, "frame-rate"),
    LogFault(loop_games.lerp_each_frame, "frame-rate"),
    LogFault(loop_games.gravity_each_frame, "frame-rate"),
    LogFault(loop_games.gain_past_the_limit, "step-too-long"),
    LogFault(loop_games.stiff_spring, "step-too-long"),
    LogFault(loop_games.pumped_spring, "integrator"),
    LogFault(loop_games.pumped_orbit, "integrator"),
    LogFault(loop_games.lerp_past_one, "step-too-long"),
    LogFault(loop_games.fast_diagonal, "too-fast"),
    LogFault(loop_games.no_speed_limit, "too-fast", needs="max_speed"),
    LogFault(loop_games.crawl, "too-slow frame-rate", needs="max_speed"),
    LogFault(loop_games.moved_twice, "velocity-mismatch", needs="velocity"),
    LogFault(loop_games.not_interpolated, "no-interpolation"),
    LogFault(loop_games.integer_position, "rounded-position", needs="velocity exact"),
    LogFault(loop_games.far_from_origin, "rounded-position", needs="velocity exact"),
    LogFault(loop_games.zero_normalised, "zero-vector"),
    LogFault(loop_games.quaternion_grows, "quaternion-drift"),
    SceneFault(scenes.weak_brakes, "force-limit"),
    SceneFault(scenes.soft_gain, "underdamped"),
    SceneFault(scenes.seek_for_arrive, "no-braking"),
    SceneFault(scenes.stops_early, "arrival-radius"),
    SceneFault(scenes.headwind, "opposed-forces"),
    SceneFault(scenes.danger_beside_goal, "opposed-forces"),
    SceneFault(scenes.budget_spent_first, "starved"),
    SceneFault(scenes.wall_in_the_way, "blocked"),
    SceneFault(scenes.rock_in_the_way, "weak-avoidance"),
    SceneFault(scenes.gain_past_the_limit, "step-too-long"),
    SceneFault(scenes.wide_turn, "turning-circle"),
    SceneFault(scenes.stiff_spring, "step-too-long", has_goal=False),
    SceneFault(scenes.pumped_spring, "integrator", has_goal=False),
    SceneFault(scenes.one_threshold, "no-hysteresis", has_goal=False),
]
