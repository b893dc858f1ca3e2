// Steps the wind field, the chains and the cards from frame 0, whichever frame is asked for.
#pragma once

#include <deque>
#include <mutex>

#include "animation/costs.hpp"
#include "animation/spring_bones.hpp"
#include "animation/wind_field.hpp"

namespace assay {

/// In radians from facing the camera.
struct CardState {
  double angle;
  double velocity;
};

struct SimulationState {
  struct OfObject {
    SpringState springs;
    std::vector<CardState> cards;
  };

  WindCells wind{};
  std::vector<OfObject> objects;
};

/// A frame's moment, between two steps.
struct SimulatedMoment {
  SimulationState from;
  SimulationState to;
  double share = 0;
};

class Simulation {
 public:
  /// `scene` must outlive it.
  explicit Simulation(const Scene& scene);

  /// Empty if the scene has no chain and no card. Any thread may ask.
  [[nodiscard]] std::optional<SimulatedMoment> at_frame(int frame) const;

  /// Takes the steps from a frame to the next again, to time them.
  void time_frame(int frame, DeformerCosts& costs) const;

 private:
  [[nodiscard]] double step_of(int frame) const;
  [[nodiscard]] SimulationState state_at(int step) const;
  /// Step 0 sets an empty state up.
  void advance(SimulationState& state, int step, DeformerCosts* costs) const;
  void advance_object(std::size_t index, SimulationState& state, int step,
                      DeformerCosts* costs) const;

  const Scene& scene_;
  bool needed_;
  mutable std::mutex mutex_;
  /// Checkpoints, and the steps in `recent_`. They only save time.
  mutable std::map<int, SimulationState> known_;
  mutable std::deque<int> recent_;
};

}  // namespace assay
