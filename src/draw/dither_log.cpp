#include "draw/dither_log.hpp"

#include <algorithm>
#include <numeric>

#include "sim/model/force_selection.hpp"

namespace feelforce::draw {
namespace {

std::uint64_t blend_key_of(const Traits& traits) {
  std::uint64_t key = mix(hash_text(traits.blend.policy_name), static_cast<std::uint64_t>(traits.think_every));
  for (const ForceInfo& force : traits.force_infos) key = mix(key, hash_text(force.label));
  for (const auto& force : traits.forces) {
    key = mix(key, force->enabled ? 1 : 0);
    if (const Blend* group = force->blend()) key = mix(key, hash_text(group->policy_name));
  }
  return key;
}

/// The steps after which every rotation among the critter's forces has come round, up to as many as are kept.
std::int64_t steps_per_round(const Traits& traits) {
  std::int64_t thinks = 1;
  for (const auto& force : traits.forces) {
    const Blend& blend = blend_of(traits, *force);
    if (force->turn < 0 || blend.policy->pick != Policy::Pick::in_turn) continue;
    const std::int64_t rotation = std::ssize(blend.members) * std::int64_t{blend.thinks_per_turn};
    thinks = std::min(std::lcm(thinks, rotation), DitherLog::kept_steps);
  }
  return std::min(thinks * std::max<std::int64_t>(traits.think_every, 1), DitherLog::kept_steps);
}

/// About `wanted` of the `available` steps, in whole rounds. Part of a round would bring the flicker back.
std::size_t in_whole_rounds(std::int64_t wanted, std::int64_t available, std::int64_t round) {
  const std::int64_t rounds = std::min((wanted + round - 1) / round, available / round);
  return static_cast<std::size_t>(rounds > 0 ? rounds * round : available);
}

bool was_evaluated(const ForceRow& row) {
  return row.status != Status::skipped && row.status != Status::held && row.status != Status::off;
}

void add_share_of(ForceRow& mean, const ForceRow& row, double share) {
  mean.applied += row.applied * share;
  mean.asked = mean.applied;
  mean.torque += row.torque * share;
  mean.status = Status::applied;
}

/// The share of the thinks at which a steering force should be evaluated. Under a dither by chance, a force is reached
/// only if none before it was tried and asked for something; `asks` has how often each does ask when it is tried.
double due_share(const Traits& traits, const Force& force, const Column<double>& asks) {
  const Blend& blend = blend_of(traits, force);
  double share = force.parent < 0 ? 1 : due_share(traits, traits.force(force.parent), asks);
  if (blend.policy->pick == Policy::Pick::all) return share;
  if (blend.policy->pick == Policy::Pick::in_turn) return share / static_cast<double>(blend.members.size());
  for (const int earlier : std::span(blend.members).first(static_cast<std::size_t>(force.turn))) {
    share *= 1 - traits.force(earlier).chance * asks[earlier];
  }
  return share * force.chance;
}

}  // namespace

DitherLog::Sample DitherLog::sample_of(const Critter& critter, const Recorder& recorder) {
  const auto rows = recorder.rows_of(critter.index(), critter.traits());
  return {blend_key_of(critter.traits()),
          {rows.begin(), rows.end()},
          recorder.constraints_of(critter.index()),
          critter.id() == recorder.focus ? recorder.notes : std::vector<Note>(),
          critter.world().state.clock.dt};
}

void DitherLog::see(const WorldView& start, const Recorder& recorder, std::span<const Id> critters) {
  auto& samples = steps_[start.state.clock.step];
  for (const Id id : critters) {
    if (const int index = start.state.index_of(id); index >= 0) samples[id] = sample_of(start.critter(index), recorder);
  }
}

std::vector<const DitherLog::Sample*> DitherLog::samples_of(const Critter& critter, std::int64_t most) const {
  std::vector<const Sample*> samples;
  std::int64_t wanted = critter.world().state.clock.step - 1;
  std::optional<std::uint64_t> key;
  for (auto step = std::reverse_iterator(steps_.upper_bound(wanted)); step != steps_.rend(); ++step, --wanted) {
    const auto sample = step->second.find(critter.id());
    if (step->first != wanted || sample == step->second.end() || std::ssize(samples) == most) break;
    if (!key) key = blend_key_of(critter.traits());
    if (sample->second.blend_key != key) break;
    samples.push_back(&sample->second);
  }
  return samples;
}

std::optional<DitherSummary> DitherLog::summary_of(const Critter& critter, const Recorder& now,
                                                   std::int64_t most_steps) const {
  const Traits& traits = critter.traits();
  std::vector<const Sample*> samples = samples_of(critter, most_steps);
  const auto skips = [](const Sample* sample) {
    return std::ranges::count(sample->rows, Status::skipped, &ForceRow::status) > 0;
  };
  // A log has no policy to ask, and shows a dither only by the forces that it skips.
  if (!has_dithering_policy(traits) && std::ranges::none_of(samples, skips)) return std::nullopt;
  const Sample latest = sample_of(critter, now);
  if (latest.rows.empty()) return std::nullopt;
  samples.insert(samples.begin(), &latest);
  const std::int64_t round = steps_per_round(traits);
  DitherSummary summary;
  take_means(traits, Samples(samples).first(in_whole_rounds(averaged_steps, std::ssize(samples), round)), summary);
  count_turns(traits, Samples(samples).first(in_whole_rounds(kept_steps, std::ssize(samples), round)), summary);
  return summary;
}

void DitherLog::take_means(const Traits& traits, Samples samples, DitherSummary& summary) {
  for (const Sample* sample : samples) summary.seconds += sample->dt;
  const double share = 1 / static_cast<double>(samples.size());
  summary.rows.resize(traits.force_infos.size());
  for (std::size_t at = 0; at < summary.rows.size(); ++at) {
    ForceRow& mean = summary.rows[at];
    for (const Sample* sample : samples) add_share_of(mean, sample->rows[at], share);
    if (!traits.force_infos[at].is_group()) summary.net += mean.applied;
  }
  std::map<Constraint, ForceRow> means;
  for (const Sample* sample : samples) {
    for (const NamedRow& row : sample->constraints) add_share_of(means[*row.constraint], row, share);
  }
  for (const auto& [constraint, mean] : means) {
    summary.constraints.push_back({mean, &info_of(constraint), constraint});
    summary.net += mean.applied;
  }
}

void DitherLog::count_turns(const Traits& traits, Samples samples, DitherSummary& summary) {
  Column<double> turns(traits.force_infos.size());
  Column<double> asks(turns.size(), 1);
  for (const Sample* sample : samples) {
    if (std::ranges::count(sample->rows, Status::held, &ForceRow::status) > 0) continue;
    ++summary.thinks;
    for (int at = 0; at < turns.count(); ++at) {
      const ForceRow& row = sample->rows[static_cast<std::size_t>(at)];
      if (was_evaluated(row)) asks[at] += ((is_zero(row.asked) ? 0 : 1) - asks[at]) / ++turns[at];
    }
  }
  for (int at = 0; at < turns.count(); ++at) {
    TurnShare& share = summary.turns.emplace_back(TurnShare{turns[at] / std::max(summary.thinks, 1)});
    if (at >= traits.force_count() || !traits.force(at).steers()) continue;
    share.due = is_on(traits, traits.force(at)) ? due_share(traits, traits.force(at), asks) : 0;
  }
}

std::vector<Note> DitherLog::notes_of_skipped(const Critter& critter, std::span<const ForceRow> rows) const {
  const std::vector<const Sample*> samples = samples_of(critter, averaged_steps);
  std::vector<Note> notes;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const auto turn = std::ranges::find_if(samples, [&](const Sample* each) { return was_evaluated(each->rows[at]); });
    if (was_evaluated(rows[at]) || turn == samples.end()) continue;
    std::ranges::copy_if((*turn)->notes, std::back_inserter(notes),
                         [&](const Note& note) { return note.force == static_cast<int>(at); });
  }
  return notes;
}

double forces_evaluated_per_step(const Traits& traits, const DitherSummary* dithered) {
  double per_think = 0;
  for (int at = 0; at < traits.force_count(); ++at) {
    const Force& force = traits.force(at);
    if (!force.steers() || force.blend() != nullptr || !is_on(traits, force)) continue;
    per_think += dithered == nullptr ? 1 : dithered->turns[static_cast<std::size_t>(at)].got;
  }
  return per_think / static_cast<double>(std::max<std::int64_t>(traits.think_every, 1));
}

}  // namespace feelforce::draw
