#include "pipeline/sensor.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void run_sensor(const StageContext& context) {
  Targets& targets = context.memory.targets;
  Tracer<Lanes> trace;
  for (int column = 0; column < sensor_columns; column += lane_count) {
    const SensorWords words = sensor_span(context, column, trace);
    for (int row = 0; row < probes_per_column; ++row) {
      store_halves(targets.sensor_samples.texel(column, row), words.samples[row]);
    }
    store_halves(targets.sensor_state.texel(column, 0), words.state);
  }
}

}  // namespace ASSAY_ISA
}  // namespace assay
