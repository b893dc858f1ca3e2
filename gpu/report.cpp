#include "gpu/report.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/names.hpp"

namespace assay::gpu {
namespace {

Json profile_json(const PhysicalDevice& device) {
  switch (device.driver.driverID) {
    case VK_DRIVER_ID_NVIDIA_PROPRIETARY: return "nvidia";
    case VK_DRIVER_ID_MESA_LLVMPIPE: return "lavapipe";
    case VK_DRIVER_ID_GOOGLE_SWIFTSHADER: return "swiftshader";
    default: return nullptr;
  }
}

Json device_json(const PhysicalDevice& device) {
  const VkPhysicalDeviceLimits& limits = device.properties.limits;
  return {{"name", device.name()},
          {"driver", std::string(device.driver.driverName)},
          {"driver_info", std::string(device.driver.driverInfo)},
          {"api_version", device.api_version()},
          {"vendor_id", device.properties.vendorID},
          {"device_id", device.properties.deviceID},
          {"limits",
           {{"subpixel_bits", limits.subPixelPrecisionBits},
            {"subtexel_bits", limits.subTexelPrecisionBits},
            {"mipmap_bits", limits.mipmapPrecisionBits},
            {"viewport_subpixel_bits", limits.viewportSubPixelBits},
            {"max_mip_bias", limits.maxSamplerLodBias}}}};
}

Json size_json(Size size) { return {size.width, size.height}; }

Json targets_json(std::span<const DumpedTarget> targets) {
  Json json = Json::object();
  for (const DumpedTarget& target : targets) {
    json[std::string(target.name)] = {{"format", name_of(target.format)},
                                      {"size", size_json(target.size)},
                                      {"file", target.file},
                                      {"hash", target.hash}};
  }
  return json;
}

Json outcome_json(const Outcome& outcome) {
  return {{"device", device_json(outcome.device)},
          {"profile", profile_json(outcome.device)},
          {"size", size_json(outcome.size)}};
}

std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::size_t count_files(const Outcome& outcome) {
  std::size_t files = outcome.history.size();
  for (const DumpedFrame& frame : outcome.dumped) files += frame.targets.size();
  return files;
}

Json result_json(const Outcome& outcome, const std::string& output) {
  Json json = outcome_json(outcome);
  if (!output.empty()) {
    json["output"] = output;
    json["frames"] = {outcome.frames.first, outcome.frames.last};
    json["images"] = count_files(outcome);
  }
  if (const std::optional<Timings>& timings = outcome.timings) {
    json["frame"] = outcome.frames.last;
    json["repeats"] = timings->repeats;
    json["clock"] = name_of(timings->clock);
    json["frame_ms"] = timings->frame_ms;
    for (const auto& [stage, ms] : timings->stage_ms) {
      json["stages"][std::string(name_of(stage))]["ms"] = ms;
    }
  }
  return json;
}

}  // namespace

std::string manifest_text(const Outcome& outcome) {
  Json json = outcome_json(outcome);
  json["version"] = 1;
  json["api"] = "vulkan";
  for (const DumpedFrame& frame : outcome.dumped) {
    json["frames"].push_back({{"frame", frame.number}, {"targets", targets_json(frame.targets)}});
  }
  if (!outcome.history.empty()) json["history"] = targets_json(outcome.history);
  return json_text(json);
}

std::string describe_outcome(const Outcome& outcome, const std::string& output, bool as_json) {
  if (as_json) return json_text(result_json(outcome, output));
  std::string text =
      fmt::format("{}, {}x{}\n", outcome.device.name(), outcome.size.width, outcome.size.height);
  if (!output.empty()) {
    const std::size_t files = count_files(outcome);
    text += fmt::format("wrote {} image{} to {}\n", files, files == 1 ? "" : "s", output);
  }
  if (const std::optional<Timings>& timings = outcome.timings) {
    text += fmt::format("frame {}, median of {}, clock: {}\n", outcome.frames.last,
                        timings->repeats, name_of(timings->clock));
    for (const auto& [stage, ms] : timings->stage_ms) {
      text += fmt::format("{:<13}{:10.3f} ms\n", name_of(stage), ms);
    }
    text += fmt::format("{:<13}{:10.3f} ms\n", "frame", timings->frame_ms);
  }
  return text;
}

std::string describe_devices(std::span<const PhysicalDevice> devices, bool as_json) {
  Json list = Json::array();
  std::string text;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    list.push_back(device_json(devices[i]));
    text += fmt::format("{}: {}, Vulkan {}\n", i, devices[i].name(), devices[i].api_version());
  }
  return as_json ? json_text({{"devices", list}}) : text;
}

}  // namespace assay::gpu
