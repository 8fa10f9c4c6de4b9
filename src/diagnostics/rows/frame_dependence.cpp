// What an agent does in a second should not depend on how many frames the second has. Each rate of its motion is
// measured over blocks of rows, and compared with the blocks' frame times on logarithmic scales, where a rate that goes
// as dt^p is a line of slope p.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "diagnostics/rows/loop_faults.hpp"
#include "diagnostics/rows/motion_rates.hpp"

namespace feelforce {
namespace {

/// Frame times that differ by less than this factor are one frame rate.
constexpr double least_dt_ratio = 1.2;
/// A rate is used only if it is this many times its error.
constexpr double least_signal = 10;
/// In 1/s. A decay that takes over a minute is not seen in play, and rounded times can make one.
constexpr double least_decay_rate = 0.015;

/// Logarithms of a block's mean frame time and of its rate.
struct RateBlock {
  int row = 0;
  double dt = 0;
  double rate = 0;
  double error = unlimited;  ///< Of the logarithm.

  bool is_clear() const { return error < 1 / least_signal; }
};
using RateBlocks = std::vector<RateBlock>;

RateBlocks rate_blocks(const Track& track, const MotionRate& rate, int count) {
  RateBlocks blocks;
  for (int first = 0; first + count <= track.move_count(); first += count) {
    RateBlock& block = blocks.emplace_back(RateBlock{first, std::log(track.seconds(first, count) / count)});
    const MeasuredRate measured = rate.measure(track, first, count);
    if (!(measured.value > (rate.is_decay() ? least_decay_rate : tiny)) || !std::isfinite(measured.value)) continue;
    block.rate = std::log(measured.value);
    block.error = measured.error / measured.value;
  }
  return blocks;
}

/// A rate goes as dt to this power, which 0 clears. The two blocks show it.
struct PowerOfDt {
  int power = 0;
  RateBlock one, other;
};
constexpr std::array powers_of_dt{0, -1, 1, -2, 2};

std::optional<PowerOfDt> power_near(double slope, double tolerance, const RateBlock& one, const RateBlock& other) {
  for (const int power : powers_of_dt) {
    if (std::abs(slope - power) <= tolerance) return PowerOfDt{power, one, other};
  }
  return std::nullopt;
}

/// Where the frame rate steps from one steady value to another, a sound rate carries on and a faulty one steps with it.
std::optional<PowerOfDt> power_at_rate_steps(const RateBlocks& blocks) {
  constexpr double steady_share = 0.25;  // Of the step, by which either side may drift from block to block.
  constexpr double tolerance = 0.12;
  std::vector<PowerOfDt> votes;
  std::ptrdiff_t steps = 0;
  for (std::size_t k = 2; k + 2 < blocks.size(); ++k) {
    const RateBlock& a = blocks[k - 2];
    const RateBlock& b = blocks[k - 1];
    const RateBlock& c = blocks[k + 1];
    const RateBlock& d = blocks[k + 2];
    const double step = c.dt - b.dt;
    if (std::abs(step) < std::log(least_dt_ratio)) continue;
    if (!a.is_clear() || !b.is_clear() || !c.is_clear() || !d.is_clear()) continue;
    const double drift =
        std::max({std::abs(b.dt - a.dt), std::abs(d.dt - c.dt), std::abs(b.rate - a.rate), std::abs(d.rate - c.rate)});
    if (drift > steady_share * std::abs(step)) continue;
    const double trend = (b.rate - a.rate) + (d.rate - c.rate);
    const double slope = (c.rate - b.rate - trend) / (step - (b.dt - a.dt) - (d.dt - c.dt));
    ++steps;
    if (const auto vote = power_near(slope, tolerance, b, c)) votes.push_back(*vote);
  }
  for (const int power : powers_of_dt) {
    if (3 * std::ranges::count(votes, power, &PowerOfDt::power) > 2 * steps)
      return *std::ranges::find(votes, power, &PowerOfDt::power);
  }
  return std::ranges::count(votes, 0, &PowerOfDt::power) > 0 ? std::optional(PowerOfDt{}) : std::nullopt;
}

/// A rate that is constant, such as a cruising speed or a drag, can be compared between moments that are far apart.
std::optional<PowerOfDt> power_of_constant_rate(RateBlocks blocks) {
  constexpr double band = 0.06;
  constexpr double least_share = 0.6;
  constexpr int least_blocks = 8;
  std::erase_if(blocks, [](const RateBlock& block) { return !block.is_clear(); });
  if (std::ssize(blocks) < least_blocks) return std::nullopt;
  std::ranges::sort(blocks, {}, &RateBlock::dt);
  for (const int power : powers_of_dt) {
    std::vector<double> levels;
    for (const RateBlock& block : blocks) levels.push_back(block.rate - power * block.dt);
    const double level = median_of(levels);
    RateBlocks on_line;
    std::ranges::copy_if(blocks, std::back_inserter(on_line), [&](const RateBlock& block) {
      return std::abs(block.rate - power * block.dt - level) <= band / 2;
    });
    if (std::ssize(on_line) < least_blocks) continue;
    // A stray block or two at another frame time prove nothing.
    const RateBlock& quick = on_line[2];
    const RateBlock& slow = on_line[on_line.size() - 3];
    const bool is_most = static_cast<double>(on_line.size()) >= least_share * static_cast<double>(blocks.size());
    if (is_most && slow.dt - quick.dt >= std::log(least_dt_ratio)) return PowerOfDt{power, quick, slow};
  }
  return std::nullopt;
}

/// The means of the runs of blocks over which a rate and the frame time both hold steady.
RateBlocks plateaus_in(const RateBlocks& blocks) {
  constexpr std::size_t size = 4;
  constexpr double band = 0.03;
  RateBlocks plateaus;
  for (std::size_t first = 0; first + size <= blocks.size(); ++first) {
    const auto run = std::span(blocks).subspan(first, size);
    RateBlock mean{.row = run[0].row, .error = 0};
    for (const RateBlock& block : run) {
      mean.dt += block.dt / size;
      mean.rate += block.rate / size;
    }
    const auto is_level = [&](const RateBlock& block) {
      return block.error < band && std::abs(block.rate - mean.rate) < band && std::abs(block.dt - mean.dt) < band;
    };
    if (!std::ranges::all_of(run, is_level)) continue;
    plateaus.push_back(mean);
    first += size - 1;
  }
  return plateaus;
}

/// A rate of decay that holds for a while is a constant of the game's, though it may show in only a few manoeuvres.
/// One that is a share of each frame comes back in step with the frame rate, and never with the same value.
std::optional<PowerOfDt> power_of_plateaus(const RateBlocks& blocks) {
  constexpr double tolerance = 0.03;
  const RateBlocks plateaus = plateaus_in(blocks);
  std::optional<PowerOfDt> found;
  for (const RateBlock& quick : plateaus) {
    for (const RateBlock& slow : plateaus) {
      if (slow.dt - quick.dt < std::log(least_dt_ratio)) continue;
      if (std::abs(slow.rate - quick.rate) < tolerance) return std::nullopt;
      if (!found && std::abs(slow.rate + slow.dt - quick.rate - quick.dt) < tolerance) found = {-1, quick, slow};
    }
  }
  return found;
}

/// Uneven frames are many small changes of frame rate. Each block is compared with the mean of its two neighbours,
/// which takes out whatever the rate does smoothly.
std::optional<PowerOfDt> power_under_jitter(const RateBlocks& blocks) {
  constexpr double least_jitter = 0.01;
  constexpr double tolerance = 0.3;
  constexpr double least_share = 0.75;
  constexpr int least_votes = 16;
  const auto bump = [&](std::size_t k, double RateBlock::*of) {
    return blocks[k].*of - (blocks[k - 1].*of + blocks[k + 1].*of) / 2;
  };
  std::vector<double> bumps;
  for (std::size_t k = 1; k + 1 < blocks.size(); ++k) bumps.push_back(std::abs(bump(k, &RateBlock::dt)));
  const double jitter = median_of(bumps);
  if (jitter < least_jitter) return std::nullopt;
  std::vector<int> votes;
  const RateBlock* first = nullptr;
  for (std::size_t k = 1; k + 1 < blocks.size(); ++k) {
    if (bumps[k - 1] < jitter || std::max({blocks[k - 1].error, blocks[k].error, blocks[k + 1].error}) > jitter / 2)
      continue;
    const double slope = bump(k, &RateBlock::rate) / bump(k, &RateBlock::dt);
    votes.push_back(power_near(slope, tolerance, {}, {}).value_or(PowerOfDt{}).power);
    if (first == nullptr) first = &blocks[k];
  }
  if (first == nullptr || std::ssize(votes) < least_votes) return std::nullopt;
  for (const int power : powers_of_dt) {
    if (static_cast<double>(std::ranges::count(votes, power)) < least_share * static_cast<double>(votes.size()))
      continue;
    return PowerOfDt{power, *first, {first->row, first->dt + jitter, first->rate + power * jitter}};
  }
  return std::nullopt;
}

/// A fixed step that is stamped by the clock on the wall has uneven times too, but they never stray far from the beat.
/// Frames that really differ add up as a random walk does, to four times as much over sixteen frames.
bool frames_really_differ(const Track& track) {
  constexpr int span = 16;
  constexpr double least_growth = 2.2;
  std::vector<double> single;
  std::vector<double> summed;
  for (int k = 0; k + 2 * span <= track.move_count(); ++k) {
    single.push_back(std::abs(track.seconds(k + 1) - track.seconds(k)));
    summed.push_back(std::abs(track.seconds(k + span, span) - track.seconds(k, span)));
  }
  return median_of(std::move(summed)) > least_growth * median_of(std::move(single));
}

/// Fixed steps that are counted out by an accumulator make equal moves too, until one frame gets a step more or less.
bool ever_makes_up_a_step(const Track& track) {
  int made_up = 0;
  for (int k = 1; k + 1 < track.move_count(); ++k) {
    const double usual = length(track.move(k - 1));
    if (usual > 0 && is_within(length(track.move(k + 1)), usual, 0.01) && !is_within(length(track.move(k)), usual, 0.2))
      ++made_up;
  }
  return made_up >= 2;
}

LoopFault frame_rate_fault(const Track& track, const MotionRate& rate, const PowerOfDt& found) {
  const auto at = [&](const RateBlock& block) {
    return fmt::format("{} at {:.3g} frames a second", track.text(std::exp(block.rate), rate.unit),
                       std::exp(-block.dt));
  };
  return {Cause::frame_rate,
          fmt::format("Its {} follows the frame time, as dt to the power {}.", rate.name, found.power),
          fmt::format("It is {}, and {}. {}.", at(found.one), at(found.other),
                      found.power < 0 ? rate.if_left_out : rate.if_twice),
          std::min(found.one.row, found.other.row)};
}

bool is_faulty_power(const MotionRate& rate, const std::optional<PowerOfDt>& found) {
  return found && (found->power < 0 || (found->power > 0 && !rate.if_twice.empty()));
}

bool has_one_frame_time(const Track& track) {
  constexpr double slack = 0.02;
  const double usual = track.mean_dt();
  for (int k = 0; k < track.move_count(); ++k) {
    if (!is_within(track.seconds(k), usual, slack)) return false;
  }
  return true;
}

}  // namespace

std::optional<LoopFault> find_frame_dependence(const Track& track) {
  if (has_one_frame_time(track)) return std::nullopt;
  const bool can_use_jitter = frames_really_differ(track) && !ever_makes_up_a_step(track);
  for (const MotionRate& rate : motion_rates()) {
    // Short blocks follow quick changes, and long ones see through noise.
    const std::array sizes{rate_blocks(track, rate, 2), rate_blocks(track, rate, 8), rate_blocks(track, rate, 32)};
    std::optional<PowerOfDt> found;
    for (std::size_t size = 1; size < sizes.size() && !found; ++size) {
      found = power_at_rate_steps(sizes[size]);
      if (!found) found = power_of_constant_rate(sizes[size]);
    }
    for (std::size_t size = 0; size < sizes.size() && !found && can_use_jitter; ++size)
      found = power_under_jitter(sizes[size]);
    if (!found && rate.is_decay()) found = power_of_plateaus(sizes[1]);
    if (is_faulty_power(rate, found)) return frame_rate_fault(track, rate, *found);
  }
  return std::nullopt;
}

std::optional<LoopFault> find_frame_dependence(const Track& a, const Track& b) {
  constexpr int block_size = 4;
  constexpr double brisk = 0.9;  // The runs may rest for different times, so they are compared near their briskest.
  constexpr double tolerance = 0.15;
  const auto level = [&](const Track& track, const MotionRate& rate) {
    std::vector<double> rates;
    for (const RateBlock& block : rate_blocks(track, rate, block_size)) {
      if (block.is_clear()) rates.push_back(block.rate);
    }
    return RateBlock{0, std::log(track.mean_dt()), quantile_of(rates, brisk), rates.size() < 4 ? unlimited : 0};
  };
  for (const MotionRate& rate : motion_rates()) {
    const RateBlock one = level(a, rate);
    const RateBlock other = level(b, rate);
    if (!one.is_clear() || !other.is_clear() || std::abs(other.dt - one.dt) < std::log(least_dt_ratio)) continue;
    const auto found = power_near((other.rate - one.rate) / (other.dt - one.dt), tolerance, one, other);
    if (is_faulty_power(rate, found)) return frame_rate_fault(b, rate, *found);
  }
  return std::nullopt;
}

}  // namespace feelforce
