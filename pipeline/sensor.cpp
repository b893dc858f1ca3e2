#include "pipeline/sensor.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void run_sensor(const StageContext& context) {
  Targets& targets = context.memory.targets;
  Tracer<Lanes> trace;
  for (int column = 0; column < sensor_columns; column += lane_count) {
    for (int row = 0; row < probes_per_column; ++row) {
      store_halves(targets.sensor_samples.texel(column, row),
                   probe_span(context, column, row, trace));
    }
  }
  update_sensor_state(context);
}

}  // namespace ASSAY_ISA
}  // namespace assay
