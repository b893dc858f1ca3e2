#include "assets/scene_deformers.hpp"

#include <algorithm>

namespace assay {
namespace {

class Rigger {
 public:
  Rigger(Object& object, const Scene& scene, const ReadContext& context)
      : object_(object),
        placement_(object.placement.value),
        rigging_(object.rigging),
        scene_(scene),
        context_(context) {}

  void rig() {
    for (std::size_t i = 0; i < placement_.captures.size(); ++i) {
      at(fmt::format("captures/{}", i), [&] { add_capture(placement_.captures[i]); });
    }
    if (placement_.vat) at("vat", [&] { add_vat(placement_.vat->clips); });
    if (placement_.sway) at("sway", [&] { check_sway(*placement_.sway); });
    if (placement_.jaw) at("jaw/bone", [&] { rigging_.jaw_node = bone(placement_.jaw->bone); });

    const Fittings& fittings = object_.fittings;
    if (fittings.springs) at("springs", [&] { add_springs(); });
    for (std::size_t i = 0; i < fittings.dynamic_bones.size(); ++i) {
      at(fmt::format("dynamic_bones/{}", i), [&] { add_chains(fittings.dynamic_bones[i]); });
    }
    for (const Card& card : fittings.cards) {
      at(fmt::format("cards/{}/bone", rigging_.card_nodes.size()),
         [&] { rigging_.card_nodes.push_back(bone(card.bone)); });
    }
    if (fittings.attach) at("attach/to", [&] { find_target(fittings.attach->to); });
    if (fittings.anchors) at("anchors/on", [&] { find_anchored(fittings.anchors->on); });
    if (const std::optional<Entry>& entry = fittings.entry) {
      const auto earlier = std::ranges::count_if(
          scene_.objects, [](const Object& other) { return other.fittings.entry.has_value(); });
      rigging_.entry_start = static_cast<double>(entry->start) +
                             static_cast<double>(entry->stagger) * static_cast<double>(earlier);
    }
  }

 private:
  void at(std::string_view key, const std::function<void()>& work) const {
    within(fmt::format("{}/{}", context_.root, key), work);
  }

  [[nodiscard]] const Model& model() const { return *object_.model; }

  [[nodiscard]] std::optional<std::size_t> bone(const std::string& name) const {
    return name.empty() ? std::nullopt : std::optional(find_node(model(), name));
  }

  void require_vertices(const std::filesystem::path& path, std::size_t count) const {
    if (count == count_vertices(model())) return;
    fail("{}: is for {} vertices, and the object's mesh has {}", path.string(), count,
         count_vertices(model()));
  }

  void add_capture(const CapturePlayback& keys) {
    const std::filesystem::path path = context_.folder / keys.file;
    Capture capture{ClipFile(path), {}};
    context_.loader.note(path);
    const ClipHeader& header = capture.file.header();
    require_vertices(path, header.vertices);
    for (const std::string& shape : header.shapes) {
      capture.expressions.push_back(within(path.string() + ": a fitted shape", [&] {
        return index_of_name(shape, names_in(model().expressions));
      }));
    }
    if (keys.play == CaptureMode::fitted && header.shapes.empty()) {
      fail("{}: has no fitted weights. Bake it with --fit", path.string());
    }
    if (!keys.albedo_material.empty()) {
      index_of_name(keys.albedo_material, names_in(model().material_names));
    }
    rigging_.captures.push_back(std::move(capture));
  }

  void add_vat(const std::vector<Playback>& clips) {
    if (clips.empty() || clips.size() > 2) fail("must have one clip or two");
    Vat vat;
    for (const Playback& clip : clips) {
      const std::filesystem::path path = context_.folder / clip.file;
      const VatFile& file = rigging_.vat_files.emplace_back(read_vat(path, context_.loader));
      require_vertices(path, file.vertices);
      const VatFile& first = rigging_.vat_files.front();
      if (file.encoding != first.encoding || file.clip.elements != first.clip.elements) {
        fail("its clips must be baked from one model, as one kind and with one channel");
      }
      vat.kind = file.encoding.kind;
      vat.clips.push_back(file.clip);
    }
    if (vat.kind == VatKind::topology && clips.size() > 1) fail("changing topology cannot blend");
    if (object_.axes != AxisSystem::gltf) {
      fail(R"(cannot be used with "axes". Convert when baking)");
    }
    if (holds_vertices(vat.kind) && !placement_.captures.empty()) {
      fail(R"(replaces the vertices, so it cannot be used with "captures")");
    }
    rigging_.vat = std::make_shared<const Vat>(std::move(vat));

    Model decoded = model();
    change_meshes(decoded, [&](const Mesh& mesh) {
      return decode_vat_channels(mesh, rigging_.vat_files.front().encoding);
    });
    require_elements(decoded, rigging_.vat_files.front());
    object_.model = std::make_shared<const Model>(std::move(decoded));
    placement_.expressions.model = object_.model.get();
  }

  static void require_elements(const Model& decoded, const VatFile& file) {
    Int count = 0;
    for (const Part& part : decoded.parts) {
      for (const Vec4<Int>& own : part.mesh->vat.elements) count = std::max(count, own.x + 1);
    }
    // A bone need not move any vertex.
    if (file.encoding.kind == VatKind::bones || count == file.clip.elements) return;
    fail("has {} elements, and the mesh names {}. Use the mesh that was baked with it",
         file.clip.elements, count);
  }

  void check_sway(const Sway& sway) const {
    if (placement_.vat) fail("cannot be used with a vat, which replaces the vertices");
    for (const std::string& leaf : sway.leaves.value_or(std::vector<std::string>())) {
      index_of_name(leaf, names_in(model().material_names));
    }
    for (const Part& part : model().parts) {
      if (sway.amplitude == SwayAmplitude::color && part.mesh->colors.empty()) {
        fail("the part \"{}\" has no vertex colours", model().material_names[part.material]);
      }
    }
  }

  void add_springs() {
    if (model().read_springs) rigging_.chains = model().read_springs(model());
    if (rigging_.chains.empty()) fail("the model has no spring bones");
    // Old files list a chain's bones as roots of their own too. The first to name a bone has it.
    for (SpringChain& chain : rigging_.chains) {
      std::erase_if(chain.bones,
                    [&](const SpringBone& own) { return !sprung_.insert(own.node).second; });
    }
    std::erase_if(rigging_.chains, [](const SpringChain& chain) { return chain.bones.empty(); });
  }

  void add_chains(const DynamicBones& keys) {
    if (keys.wind != 0 && !scene_.simulations.wind_field) {
      fail(R"(has a "wind", and the scene has no "wind_field")");
    }
    for (const std::string& name : keys.roots) {
      const std::size_t root = find_node(model(), name);
      SpringChain chain = within(name, [&] { return dynamic_chain(model(), root, keys); });
      for (const SpringBone& own : chain.bones) {
        if (!sprung_.insert(own.node).second) {
          fail("the bone \"{}\" is in two chains", path_of(model(), own.node));
        }
      }
      for (const ColliderKeys& collider : keys.colliders) {
        chain.colliders.push_back({find_node(model(), collider.bone), as<double>(collider.offset),
                                   as<double>(collider.tail.value_or(collider.offset)),
                                   static_cast<double>(collider.radius)});
      }
      rigging_.chains.push_back(std::move(chain));
    }
  }

  void find_target(const std::string& name) {
    if (placement_.sway || !rigging_.chains.empty() || !rigging_.card_nodes.empty()) {
      fail("an attached object cannot have sway, chains or cards, which would not feel its target");
    }
    rigging_.attached_to = earlier_skin(name);
  }

  void find_anchored(const std::string& name) {
    rigging_.anchored_on = name.empty() ? scene_.objects.size() : earlier_skin(name);
    const Object& skin = name.empty() ? object_ : scene_.objects[*rigging_.anchored_on];
    if (skin.fittings.attach && skin.fittings.attach->mode != AttachMode::transform) {
      fail("\"{}\" is attached, so put the anchors on its target", skin.name);
    }
  }

  [[nodiscard]] std::size_t earlier_skin(const std::string& name) const {
    const std::vector<std::string_view> names = names_in(scene_.objects);
    if (std::ranges::count(names, name) != 1) {
      fail("just one object before this one must be called \"{}\"", name);
    }
    const std::size_t index = index_of_name(name, names);
    const std::shared_ptr<const Vat>& vat = scene_.objects[index].rigging.vat;
    if (vat && vat->kind == VatKind::topology) fail("\"{}\" has no lasting triangles", name);
    return index;
  }

  Object& object_;
  Placement& placement_;
  Rigging& rigging_;
  const Scene& scene_;
  const ReadContext& context_;
  std::set<std::size_t> sprung_;
};

}  // namespace

void rig_object(Object& object, const Scene& scene, const ReadContext& context) {
  Rigger(object, scene, context).rig();
}

}  // namespace assay
