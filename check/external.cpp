#include "check/external.hpp"

#include "check/parts.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

std::array<std::string, 3> material_names(const Frame& frame, const Draw& draw) {
  return {draw.material_name, draw.name(),
          std::string(name_of(type_of(frame.materials[draw.material])))};
}

/// The channels of a target that `name` means.
unsigned named_channels(std::string_view name, const TargetInfo& target) {
  if (name == target.name || name == name_of(target.stage)) return all_channels(target.format);
  if (!name.starts_with(std::string(target.name) + ".") || channel_count(target.format) < 4) {
    return 0;
  }
  unsigned channels = 0;
  for (const char letter : name.substr(target.name.size() + 1)) {
    const std::size_t channel = std::string_view("rgba").find(letter);
    if (channel == std::string_view::npos) fail("\"{}\": a channel is r, g, b or a", name);
    channels |= 1U << channel;
  }
  return channels;
}

}  // namespace

External::External(std::span<const std::string> names) {
  constexpr std::string_view prefix = "material:";
  for (const std::string& name : names) {
    if (name.starts_with(prefix)) {
      materials_.insert(name.substr(prefix.size()));
      continue;
    }
    unsigned found = 0;
    std::vector<std::string_view> known;
    for (const TargetInfo& target : all_targets) {
      found |= named_channels(name, target);
      channels_[index_of(target)] |= named_channels(name, target);
      if (std::ranges::count(known, name_of(target.stage)) == 0) {
        known.push_back(name_of(target.stage));
      }
      known.push_back(target.name);
    }
    if (found == 0) {
      fail(R"("{}" is no stage, target or channel, and a material is "material:NAME"; {})", name,
           suggest(name, known));
    }
  }
}

unsigned External::channels(const TargetInfo& target) const { return channels_[index_of(target)]; }

void External::leave_out(const TargetInfo& target) { left_out_[index_of(target)] = true; }

unsigned External::unjudged_channels(const TargetInfo& target) const {
  return left_out_[index_of(target)] ? all_channels(target.format) : channels(target);
}

bool External::has(const Frame& frame, const Draw& draw) const {
  return !materials_.empty() &&
         std::ranges::any_of(material_names(frame, draw),
                             [&](const std::string& name) { return materials_.contains(name); });
}

void External::warn_of_unused(const Frame& frame, const Warn& warn) const {
  std::set<std::string, std::less<>> unused = materials_;
  for (const Draw& draw : frame.draws) {
    for (const std::string& name : material_names(frame, draw)) unused.erase(name);
  }
  for (const std::string& name : unused) {
    warn(fmt::format("no draw of frame {} has the external material \"{}\"", frame.number, name));
  }
}

}  // namespace assay
