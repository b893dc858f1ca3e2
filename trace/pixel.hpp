// One pixel's whole path through a frame that has been rendered.
#pragma once

#include "pipeline/stages.hpp"
#include "trace/node.hpp"

namespace assay {

/// How a frame updated each column of `sensor.state`, which the next frame's draws read.
using SensorUpdates = std::vector<TraceNode>;

SensorUpdates trace_sensor(const StageContext& context);

/// `sensor` is the frame before's, or empty for frame 0. The pixel must be on the screen.
FrameTrace trace_frame(const StageContext& context, const SensorUpdates& sensor, Vec2<int> pixel);

}  // namespace assay
