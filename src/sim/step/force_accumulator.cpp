#include "sim/step/force_accumulator.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "sim/integrators/vector_loops.hpp"
#include "sim/model/force_selection.hpp"
#include "sim/model/steering_cache.hpp"
#include "sim/step/simple_vehicle.hpp"

namespace feelforce {

Rates ForceAccumulator::accumulate(const StepContext& step, const WorldView& view, const WorldView& at_rest,
                                   const CritterChunk& chunk, bool first) {
  step_ = &step;
  view_ = &view;
  chunk_ = chunk;
  size_ = slot(chunk.last);
  first_ = first;
  is_body_ = chunk.traits->is_body();
  const int focus = first ? step.focus() : -1;
  noted_ = focus >= chunk.first && focus < chunk.last ? focus : -1;
  if (requests_.count() < chunk.traits->force_count()) requests_.set_count(chunk.traits->force_count());

  std::iota(everyone_.begin(), everyone_.begin() + (chunk.last - chunk.first), chunk.first);
  sum_so_far_ = nullptr;
  for (const int force : chunk.traits->physical) {
    evaluate(force, everyone());
    add_to_total(requests_[force]);
  }
  if (chunk.traits->is_free() && !chunk.traits->blend.members.empty()) steer();
  if (first && step.recorder != nullptr) record();
  const Rates rates = accelerations();
  if (chunk.traits->is_limited()) limit(at_rest);
  return rates;
}

/// Those of the critters that the force's `states` and `if` let it act on.
std::span<const int> ForceAccumulator::admitted(int force, std::span<const int> critters) {
  const Force& part = chunk_.traits->force(force);
  PerCritter<int>& open = requests_[force].open;
  const auto is_shut = [&](int i) { return part.is_shut_for({*view_, i, *chunk_.traits}); };
  return {open.begin(), std::ranges::remove_copy_if(critters, open.begin(), is_shut).out};
}

/// Fills in what one force asks of these critters, and zero for the rest of the chunk.
void ForceAccumulator::evaluate(int force, std::span<const int> critters) {
  Requests& requests = requests_[force];
  const Force& part = chunk_.traits->force(force);
  if (part.gate_at >= 0) critters = admitted(force, critters);
  if (critters.size() < size_) std::fill_n(requests.force.begin(), size_, Vec{});
  const bool has_torques = is_body_ || part.makes_torque();
  if (has_torques) std::fill_n(requests.torque.begin(), size_, Vec{});
  std::fill_n(requests.was_evaluated.begin(), size_, critters.size() == size_);
  if (critters.size() < size_) {
    for (const int i : critters) requests.was_evaluated[slot(i)] = true;
  }

  if (const Blend* group = part.blend()) {
    blend(*group, critters, requests);
    for (const int i : critters) {
      requests.force[slot(i)] *= part.intensity;
      requests.torque[slot(i)] *= part.intensity;
    }
    return;
  }
  if (critters.empty()) return;
  const Stopwatch stopwatch(step_->profile, &tally.seconds_by_force, part.type);
  std::vector<Note>* notes = noted_ < 0 ? nullptr : &step_->recorder->notes;
  const std::size_t noted = notes == nullptr ? 0 : notes->size();
  part.evaluate({*view_, *chunk_.traits, critters, chunk_.first, requests.force.data(),
                 has_torques ? requests.torque.data() : nullptr, noted_, notes});
  if (notes != nullptr) attribute_notes(*notes, noted, force);
  tally.forces_evaluated += std::ssize(critters);
  if (has_torques && !is_body_) note_lost_torques(force, critters);
}

void ForceAccumulator::note_lost_torques(int force, std::span<const int> critters) {
  const auto lost = std::ranges::find_if(critters, [&](int i) { return !is_zero(requests_[force].torque[slot(i)]); });
  if (lost == critters.end()) return;
  const std::pair here(*lost, force);
  tally.lost_torque = std::min(here, tally.lost_torque.value_or(here));
}

/// Evaluates each member for the critters whose policy selects it.
void ForceAccumulator::evaluate_members(const Blend& blend, std::span<const int> critters) {
  PerCritter<bool> has_winner{};
  for (const int member : blend.members) {
    if (blend.policy->pick == Policy::Pick::all) {
      evaluate(member, critters);
      continue;
    }
    Requests& requests = requests_[member];
    std::size_t selected = 0;
    for (const int i : critters) {
      if (!has_winner[slot(i)] && is_selected({*view_, i, *chunk_.traits}, blend, chunk_.traits->force(member))) {
        requests.selected[selected++] = i;
      }
    }
    const std::span<const int> chosen(requests.selected.data(), selected);
    evaluate(member, chosen);
    for (const int i : chosen) has_winner[slot(i)] = !is_zero(requests.force[slot(i)]);
  }
}

/// What `blend` comes to under a policy that only cuts the total, worked out a force at a time for the whole chunk.
void ForceAccumulator::add_and_cut(const Blend& blend, Requests& result) {
  std::fill_n(result.force.begin(), size_, Vec{});
  for (const int member : blend.members) {
    add_scaled(result.force.data(), result.force.data(), requests_[member].force.data(), 1, static_cast<int>(size_));
    std::fill_n(requests_[member].share.begin(), size_, 1);
  }
  const double max_force = blend.max_force;
  for (std::size_t at = 0; at < size_; ++at) {
    if (squared(result.force[at]) <= max_force * max_force) continue;
    const double share = max_force / length(result.force[at]);
    Vec sum{};
    for (const int member : blend.members) {
      requests_[member].share[at] = share;
      sum += requests_[member].force[at] * share;
    }
    result.force[at] = sum;
  }
}

void ForceAccumulator::blend(const Blend& blend, std::span<const int> critters, Requests& result) {
  evaluate_members(blend, critters);
  if (blend.policy->shares_alike() && !is_body_ && critters.size() == size_) {
    std::fill_n(result.torque.begin(), size_, Vec{});
    return add_and_cut(blend, result);
  }
  const std::size_t count = blend.members.size();
  asked_.resize(count);
  shares_.resize(count);
  const auto weight = [&](std::size_t k) {
    return blend.compensate ? compensation(blend, chunk_.traits->force(blend.members[k])) : 1;
  };
  for (const int i : critters) {
    const std::size_t at = slot(i);
    for (std::size_t k = 0; k < count; ++k) asked_[k] = requests_[blend.members[k]].force[at] * weight(k);
    blend.policy->share(asked_, blend, shares_);
    Wrench sum;
    for (std::size_t k = 0; k < count; ++k) {
      Requests& member = requests_[blend.members[k]];
      // A policy sees only forces, and a torque alone spends none of its budget.
      if (is_body_ && shares_[k] == 0 && is_zero(member.force[at]) && !is_zero(member.torque[at])) {
        shares_[k] = 1;
        tally.has_granted_lone_torque = true;
      }
      member.share[at] = shares_[k];
      sum.force += asked_[k] * shares_[k];
      if (is_body_) sum.torque += member.torque[at] * (weight(k) * shares_[k]);
    }
    result.force[at] = sum.force;
    result.torque[at] = sum.torque;
  }
}

void ForceAccumulator::steer() {
  const Traits& traits = *chunk_.traits;
  if (traits.think_every == 0) {
    blend(traits.blend, everyone(), steering_);
    apply_steering();
    return;
  }
  std::size_t thinkers = 0;
  for (int i = chunk_.first; first_ && i < chunk_.last; ++i) {
    if (SteeringCache::is_due({*view_, i, traits})) steering_.selected[thinkers++] = i;
  }
  if (thinkers > 0) think({steering_.selected.data(), thinkers});
  for (const int i : everyone()) {
    const Wrench held = SteeringCache(step_->state, i, traits).total();
    steering_.force[slot(i)] = held.force;
    steering_.torque[slot(i)] = held.torque;
  }
  apply_steering();
}

void ForceAccumulator::apply_steering() {
  for (int i = chunk_.first; chunk_.traits->simple_vehicle && i < chunk_.last; ++i) {
    Vec& force = steering_.force[slot(i)];
    const Vec wanted =
        std::exchange(force, simple_vehicle_force({*view_, i, *chunk_.traits}, step_->state, force, first_));
    if (first_ && step_->recorder != nullptr) step_->recorder->add(i, Constraint::simple_vehicle, force - wanted);
  }
  add_to_total(steering_);
}

/// Works the steering out, and caches it in each critter's memory. No force reads that part of the memory, so other
/// threads are not disturbed.
void ForceAccumulator::think(std::span<const int> thinkers) {
  const Traits& traits = *chunk_.traits;
  blend(traits.blend, thinkers, steering_);
  for (const int i : thinkers) {
    SteeringCache held(step_->state, i, traits);
    held.set_total({steering_.force[slot(i)], steering_.torque[slot(i)]}, step_->state.clock.step);
    for (int force = 0; force < traits.force_count(); ++force) held.set_row(force, row(force, i));
  }
}

/// The first term of the sum is only pointed to, which spares a critter with one force a pass over the chunk.
void ForceAccumulator::add_to_total(const Requests& requests) {
  const Requests* sum = std::exchange(sum_so_far_, sum_so_far_ == nullptr ? &requests : &total_);
  if (sum == nullptr) return;
  for (std::size_t at = 0; at < size_; ++at) total_.force[at] = sum->force[at] + requests.force[at];
  for (std::size_t at = 0; is_body_ && at < size_; ++at) total_.torque[at] = sum->torque[at] + requests.torque[at];
}

Rates ForceAccumulator::accelerations() {
  static const Requests none{};
  const Requests& sum = sum_so_far_ == nullptr ? none : *sum_so_far_;
  const double per_mass = 1 / chunk_.traits->mass;
  const double* scale = &view_->state.scale[chunk_.first];
  for (std::size_t at = 0; at < size_; ++at) {
    const double size = scale[at];
    total_.force[at] = sum.force[at] * (size == 1 ? per_mass : per_mass / (size * size * size));
  }
  if (!is_body_) return {chunk_, total_.force.data(), nullptr};
  for (const int i : everyone()) {
    const Critter body(*view_, i, *chunk_.traits);
    total_.torque[slot(i)] = angular_acceleration(body.inertia(), body.orientation(), body.spin(), sum.torque[slot(i)]);
  }
  return {chunk_, total_.force.data(), total_.torque.data()};
}

/// Replaces the accelerations with ones that the limits allow.
void ForceAccumulator::limit(const WorldView& at_rest) {
  for (const int i : everyone()) {
    const Critter critter(*view_, i, *chunk_.traits);
    Vec& acceleration = total_.force[slot(i)];
    const Vec wanted = acceleration;
    acceleration = allowed_acceleration(critter, wanted, strongest_intent({at_rest, i, *chunk_.traits}));
    if (first_ && step_->recorder != nullptr)
      step_->recorder->add(i, Constraint::turn_limits, (acceleration - wanted) * critter.mass());
  }
}

/// The intent of the steering force that is granted the most.
Intent ForceAccumulator::strongest_intent(const Critter& at_rest) const {
  const Force* strongest = nullptr;
  Vec most{};
  for (int index = 0; index < chunk_.traits->force_count(); ++index) {
    const Force& force = chunk_.traits->force(index);
    if (!force.steers() || force.blend() != nullptr) continue;
    const Vec applied = fresh_or_held_row(index, at_rest.index()).applied;
    if (squared(applied) <= squared(most)) continue;
    strongest = &force;
    most = applied;
  }
  return strongest == nullptr ? Intent{} : intent_of(at_rest, *strongest, most);
}

/// How one force fared with one critter, in the evaluation just made.
ForceRow ForceAccumulator::row(int force, int index) const {
  const Traits& traits = *chunk_.traits;
  const std::size_t at = slot(index);
  if (!is_on({*view_, index, traits}, traits.force(force))) return {};
  if (!requests_[force].was_evaluated[at]) return {.status = Status::skipped};

  double share = 1;
  double gain = 1;
  for (int level = force; level >= 0 && traits.force(level).steers(); level = traits.force(level).parent) {
    const Force& each = traits.force(level);
    share *= requests_[level].share[at];
    gain *= compensation(blend_of(traits, each), each) * (level == force ? 1 : each.intensity);
  }
  const Vec& asked = requests_[force].force[at];
  const Vec torque = is_body_ ? requests_[force].torque[at] : Vec{};
  if (is_zero(asked) && is_zero(torque)) {
    const bool has_lost_torque = traits.force(force).makes_torque() && !is_zero(requests_[force].torque[at]);
    return {.status = has_lost_torque ? Status::starved : Status::idle};
  }
  if (share * gain == 0) return {.asked = asked, .status = Status::starved};
  return {asked, asked * (gain * share), torque * (gain * share), share < 1 ? Status::clipped : Status::applied};
}

/// The same, or for steering that is not worked out afresh in this evaluation, how it fared at the last think.
ForceRow ForceAccumulator::fresh_or_held_row(int force, int index) const {
  const Traits& traits = *chunk_.traits;
  const bool is_fresh = traits.think_every == 0 || (first_ && SteeringCache::is_due({*view_, index, traits}));
  const bool is_held = !is_fresh && traits.force(force).steers() && is_on({*view_, index, traits}, traits.force(force));
  return is_held ? SteeringCache(step_->state, index, traits).row(force) : row(force, index);
}

void ForceAccumulator::record() {
  const Traits& traits = *chunk_.traits;
  Recorder& recorder = *step_->recorder;
  for (const int i : everyone()) {
    if (recorder.first_row[i] < 0) continue;
    for (int force = 0; force < traits.force_count(); ++force) {
      const int at = recorder.first_row[i] + force;
      ForceRow& recorded = recorder.rows[at];
      recorded = fresh_or_held_row(force, i);
      if (recorded.status == Status::idle && recorder.has_acted[at] != 0) recorded.status = Status::applied;
    }
  }
}

}  // namespace feelforce
