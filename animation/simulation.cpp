#include "animation/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "animation/chance.hpp"
#include "core/limits.hpp"
#include "core/rotation.hpp"

namespace assay {
namespace {

constexpr int checkpoint_steps = 1024;

bool is_simulated(const Object& object) {
  return !object.rigging.chains.empty() || !object.fittings.cards.empty();
}

/// Backward Euler, with the spring's rate taken at the old angle. No constants can make it
/// unstable.
void step_card(const Card& keys, double wind, CardState& card) {
  const double gain = 1 / (step_rate * static_cast<double>(keys.inertia));
  const double rate = static_cast<double>(keys.spring) *
                      (1 + static_cast<double>(keys.stiffening) * card.angle * card.angle);
  card.velocity =
      (card.velocity + gain * (static_cast<double>(keys.wind) * wind - rate * card.angle)) /
      (1 + gain * (static_cast<double>(keys.drag) + rate / step_rate));
  card.angle += card.velocity / step_rate;
}

Vec3d random_force_at(const RandomForce& keys, std::uint32_t seed, std::size_t object,
                      std::size_t chain, double time) {
  const auto draw = [&](const Vec2f& range, std::uint64_t which) {
    return chance(range, {seed, object, chain, which});
  };
  const double turns = draw(keys.frequency, 2) * time + draw({0, 1}, 3);
  return normalize(as<double>(keys.direction)) *
         (draw(keys.amplitude, 4) * sin_cos_degrees(360 * turns).x);
}

}  // namespace

Simulation::Simulation(const Scene& scene)
    : scene_(scene), needed_(std::ranges::any_of(scene.objects, is_simulated)) {}

double Simulation::step_of(int frame) const {
  const double step = frame * step_rate / static_cast<double>(scene_.frame_rate);
  if (step > limits::steps) fail("it is past the limit of {} steps of simulation", limits::steps);
  return step;
}

std::optional<SimulatedMoment> Simulation::at_frame(int frame) const {
  if (!needed_) return std::nullopt;
  const double step = step_of(frame);
  return SimulatedMoment{state_at(static_cast<int>(step)),
                         state_at(static_cast<int>(std::ceil(step))), step - std::floor(step)};
}

void Simulation::time_frame(int frame, DeformerCosts& costs) const {
  if (!needed_) return;
  const auto first = static_cast<int>(step_of(frame));
  SimulationState state = state_at(first);
  for (int step = first + 1; step <= step_of(frame + 1); ++step) advance(state, step, &costs);
}

SimulationState Simulation::state_at(int step) const {
  const std::scoped_lock lock(mutex_);
  if (known_.contains(step)) return known_.at(step);
  int reached = -1;
  SimulationState state;
  if (const auto later = known_.upper_bound(step); later != known_.begin()) {
    std::tie(reached, state) = *std::prev(later);
  }
  while (reached < step) {
    advance(state, ++reached, nullptr);
    if (reached % checkpoint_steps == 0) known_[reached] = state;
  }
  if (known_.try_emplace(step, state).second) recent_.push_back(step);
  if (recent_.size() > 8) {
    known_.erase(recent_.front());
    recent_.pop_front();
  }
  return state;
}

void Simulation::advance(SimulationState& state, int step, DeformerCosts* costs) const {
  const Simulations& keys = scene_.simulations;
  if (keys.wind_field && step > 0) {
    timed(costs, "wind_field",
          [&] { state.wind = step_wind(state.wind, *keys.wind_field, keys.seed, step); });
  }
  state.objects.resize(scene_.objects.size());
  for (std::size_t index = 0; index < scene_.objects.size(); ++index) {
    if (is_simulated(scene_.objects[index])) advance_object(index, state, step, costs);
  }
}

void Simulation::advance_object(std::size_t index, SimulationState& state, int step,
                                DeformerCosts* costs) const {
  const Object& object = scene_.objects[index];
  const Simulations& keys = scene_.simulations;
  const double time = step / step_rate;
  const auto posed = [&] {
    Skeleton skeleton = skeleton_at(
        object, step * static_cast<double>(scene_.frame_rate) / step_rate, scene_.frame_rate);
    if (object.fittings.entry) skeleton.to_world = entry_at(object, time) * skeleton.to_world;
    return skeleton;
  };
  const auto wind = [&](const Vec3d& place) {
    return keys.wind_field ? wind_at(state.wind, *keys.wind_field, place.x) : 0;
  };
  SimulationState::OfObject& own = state.objects[index];

  const auto force = [&](std::size_t number, const Vec3d& root) {
    const SpringChain& chain = object.rigging.chains[number];
    return chain.force + random_force_at(chain.random_force, keys.seed, index, number, time) +
           Vec3d{chain.wind * wind(root), 0, 0};
  };
  if (!object.rigging.chains.empty()) {
    timed(costs, "springs", [&] { step_springs(object, posed(), force, own.springs); });
  }

  const std::vector<Card>& cards = object.fittings.cards;
  if (cards.empty()) return;
  if (step == 0) {
    for (const Card& card : cards) {
      own.cards.push_back({static_cast<double>(card.angle) * std::numbers::pi / 180, 0});
    }
    return;
  }
  timed(costs, "card", [&] {
    const Skeleton skeleton = posed();
    const std::vector<Matrix> matrices = node_matrices(*object.model, skeleton.nodes);
    for (std::size_t i = 0; i < cards.size(); ++i) {
      const std::optional<std::size_t> node = object.rigging.card_nodes[i];
      step_card(cards[i],
                wind(origin_of(node ? skeleton.to_world * matrices[*node] : skeleton.to_world)),
                own.cards[i]);
    }
  });
}

}  // namespace assay
