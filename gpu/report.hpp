// The dump's manifest, and what the program prints.
#pragma once

#include <span>
#include <string>

#include "gpu/run.hpp"

namespace assay::gpu {

std::string manifest_text(const Outcome& outcome);

std::string describe_outcome(const Outcome& outcome, const std::string& output, bool as_json);

std::string describe_devices(std::span<const PhysicalDevice> devices, bool as_json);

}  // namespace assay::gpu
