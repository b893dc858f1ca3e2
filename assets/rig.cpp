#include "assets/rig.hpp"

#include "assets/key_reader.hpp"

namespace assay {
namespace {

Formula read_formula(const KeyValue& json, std::span<const std::string_view> names) {
  std::string text;
  json.read(text);
  return within(json.pointer(), [&] { return Formula(text, names); });
}

std::shared_ptr<const Texture> read_map(const KeyValue& json, bool srgb) {
  TextureSlot slot;
  json.read(slot, srgb ? color_table : data_table);
  json.expect(static_cast<bool>(slot), "a texture");
  return slot.texture;
}

Rig::Mask read_mask(const KeyValue& json, const Model& model,
                    std::span<const std::string_view> names) {
  KeyReader key(json);
  key.require({"material", "texture"});
  Channel channel = Channel::r;
  key("channel", channel);
  const auto layer = [&](const char* name, bool srgb) -> std::optional<Rig::Layer> {
    const std::optional<KeyValue> found = key.find(name);
    if (!found) return std::nullopt;
    KeyReader inner(*found);
    inner.require({"texture", "strength"});
    Rig::Layer own{read_map(*inner.find("texture"), srgb),
                   read_formula(*inner.find("strength"), names)};
    inner.finish();
    return own;
  };
  Rig::Mask mask{key.find("material")->choose(names_in(model.material_names)),
                 read_map(*key.find("texture"), false),
                 channel,
                 layer("albedo", true),
                 layer("normal", false),
                 layer("cavity", false)};
  key.finish();
  return mask;
}

Rig read_rig_json(const KeyValue& json, const Model& model) {
  KeyReader key(json);
  key.require({"version"});
  key.find("version")->require_version(1);
  const std::optional<KeyValue> controllers = key.find("controllers");
  const std::optional<KeyValue> shapes = key.find("shapes");
  const std::optional<KeyValue> masks = key.find("masks");
  key.finish();

  Rig rig;
  for (const auto& [name, value] : members_of(controllers)) {
    Vec2f range{};
    value.read(range, any_number);
    value.expect(range.x <= 0 && range.y >= 0, "a range that includes 0");
    rig.controllers.push_back({name, {range.x, range.y}});
  }
  std::vector<std::string_view> names = names_in(rig.controllers);
  const std::vector<std::string_view> expressions = names_in(model.expressions);
  for (const auto& entry : members_of(shapes)) {
    rig.shapes.push_back(
        {within(entry.second.pointer(), [&] { return index_of_name(entry.first, expressions); }),
         read_formula(entry.second, names)});
  }
  names.insert(names.end(), expressions.begin(), expressions.end());
  for (const KeyValue& mask : elements_of(masks)) {
    rig.masks.push_back(read_mask(mask, model, names));
  }
  return rig;
}

}  // namespace

Rig read_rig(const std::filesystem::path& path, const Model& model, Loader& loader) {
  const std::string text = loader.read(path);
  return within(path, [&] {
    const Json json = parse_json(text);
    const ReadContext context{loader, path.parent_path(), ""};
    return read_rig_json({json, context}, model);
  });
}

}  // namespace assay
