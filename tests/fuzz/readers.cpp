// A libFuzzer target. ASSAY_FUZZ_AS gives the extension under which each input is read.
// Anything but an `Error` is a finding.
#include <cstdlib>
#include <tuple>

#include "animation/animator.hpp"
#include "bake/light2d_file.hpp"
#include "bundle/reader.hpp"
#include "core/image_file.hpp"
#include "golden/dump.hpp"
#include "golden/exact_check.hpp"
#include "pipeline/renderer.hpp"
#include "tests/support/support.hpp"

namespace assay::test {
namespace {

class ReaderFuzzer {
 public:
  ReaderFuzzer() {
    fs::create_directory_symlink(ASSAY_SOURCE_DIR "/scenes/assets", files_ / "assets");
    fs::create_directory_symlink(ASSAY_SOURCE_DIR "/scenes/parts", files_ / "parts");
    fs::copy(ASSAY_SOURCE_DIR "/tests/formats/v1", files_ / "v1", fs::copy_options::recursive);
    fs::copy(files_ / "assets/mask", files_ / "mask");
    fs::copy(files_ / "assets/vat/tentacle", files_ / "tentacle");
    Frame empty;
    empty.size = size;
    renderer_.render(empty);
  }

  void read(std::string_view bytes) {
    const Warn ignore = [](const std::string& /*warning*/) {};
    if (extension_ == "image") {
      decode_texture(bytes, ignore);
      return;
    }
    if (extension_ == "dds") {
      // It calls `decode_dds`, as bundles do.
      decode_texture_levels(
          "DDS " + std::string(bytes.substr(std::min<std::size_t>(4, bytes.size()))), ignore);
      return;
    }
    if (extension_ == "clip") {
      const ClipFile clip(files_.write("input.clip", bytes));
      std::ignore = clip.frame(clip.header().frames - 1);
      return;
    }
    if (extension_ == "light2d") {
      Light2d plane = read_light2d(files_.write("plane.json", bytes), {});
      plane.size = {5, 3};
      plane.samples = std::min(plane.samples, 5);
      plane.max_steps = std::min(plane.max_steps, 20);
      trace_light2d<Isa::scalar>(plane, workers_);
      return;
    }
    if (extension_ == "manifest") {
      read_set(bytes, ignore);
      return;
    }
    if (extension_ == "index") {
      BundleReader reader(files_.write("v1/bundle/bundle.json", bytes), {}, ignore);
      reader.frame(reader.index().first_frame);
      return;
    }
    if (extension_ == "mapping" || extension_.starts_with("dump.")) {
      read_dump(bytes, ignore);
      return;
    }
    const Frame frame =
        extension_ == "bundle" ? bundle_frame(bytes, ignore) : scene_frame(bytes, ignore);
    renderer_.context(frame).memory.targets.allocate(size, frame.stages);
    // Clearing the shadow maps would take most of the time.
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
      if (static_cast<Stage>(stage) == Stage::shadow) continue;
      renderer_.run_one(static_cast<Stage>(stage), frame);
    }
  }

 private:
  static constexpr Size size{19, 13};

  /// The input is the manifest of the golden set in tests/formats/v1.
  void read_set(std::string_view bytes, const Warn& warn) {
    const fs::path set = files_.write("v1/set/manifest.json", bytes).parent_path();
    const Manifest manifest = read_manifest(set);
    error_of([&] { verify_reference(set, manifest, warn); });
    for (const auto& [frame, targets] : manifest.frames) {
      for (const auto& [name, stored] : targets) {
        // Reading the shadow maps would take most of the time.
        if (!name.starts_with("shadow.")) read_golden(set, frame, name, stored);
      }
    }
  }

  /// "mapping" is a mapping of the dump in ASSAY_FUZZ_DUMP. "dump.dds" and the like are one file,
  /// which stands for a target of each format and for a value.
  void read_dump(std::string_view bytes, const Warn& warn) {
    const bool is_mapping = extension_ == "mapping";
    const fs::path mapping =
        files_.write("mapping.json", is_mapping ? std::string(bytes) : write_dumped(bytes));
    const Dump dump(is_mapping ? std::getenv("ASSAY_FUZZ_DUMP") : files_ / "dump", mapping, 0,
                    warn);
    for (const int frame : dump.frames()) {
      for (const TargetInfo& target : all_targets) {
        error_of([&] { std::ignore = dump.read(frame, target, size); });
      }
      for (const std::string& title : dump.values(frame)) {
        error_of([&] { std::ignore = dump.read_value(frame, title, size); });
      }
    }
    std::ignore = dump.read_history(find_target("taa.color"), size);
  }

  /// Gives the file's mapping. The first line of a raw input is its `defaults`.
  std::string write_dumped(std::string_view bytes) {
    std::string defaults = "{}";
    if (extension_ == "dump.raw") {
      defaults = bytes.substr(0, bytes.find('\n'));
      bytes.remove_prefix(std::min(defaults.size() + 1, bytes.size()));
    }
    files_.write("dump/" + extension_, bytes);
    Json mapping{{"version", 1}, {"defaults", parse_json(defaults)}};
    mapping["values"]["value"] = extension_;
    for (const char* const target :
         {"shadow.scene", "gbuffer.normal", "gbuffer.flags", "gbuffer.depth", "gbuffer.stencil",
          "gbuffer.id", "taa.color", "final.color"}) {
      mapping["targets"][target] = extension_;
    }
    return mapping.dump();
  }

  /// A "rig" is the mask's, and a "vat" is the tentacle's vat.json.
  fs::path write_scene(std::string_view bytes) {
    if (extension_ == "rig") {
      files_.write("mask/rig.json", bytes);
      return files_.write("scene.json",
                          R"({"objects": [{"mesh": "mask/mask.glb", "rig": "mask/rig.json"}]})");
    }
    if (extension_ == "vat") {
      files_.write("tentacle/vat.json", bytes);
      return files_.write("scene.json", R"({"objects": [{"mesh": "tentacle/mesh.glb",
          "vat": {"clips": [{"file": "tentacle/vat.json"}]}}]})");
    }
    return files_.write("input." + extension_, bytes);
  }

  Frame scene_frame(std::string_view bytes, const Warn& warn) {
    // An OBJ is its own material library too.
    files_.write("library.mtl", bytes);
    Scene scene = read_scene(write_scene(bytes), {}, warn);
    scene.size = size;
    return Animator(std::move(scene)).frame(1);
  }

  /// The input is a frame's file, beside the buffers and textures in ASSAY_FUZZ_BUNDLE.
  Frame bundle_frame(std::string_view bytes, const Warn& warn) {
    if (!fs::exists(files_ / "own")) fs::copy(std::getenv("ASSAY_FUZZ_BUNDLE"), files_ / "own");
    files_.write("own/frame.json", bytes);
    const fs::path index = files_.write(
        "own/bundle.json", R"({"version": 1, "size": [19, 13], "frames": ["frame.json"]})");
    return BundleReader(index, {}, warn).frame(0);
  }

  std::string extension_ = std::getenv("ASSAY_FUZZ_AS");
  Workspace files_;
  Workers workers_{1};
  Renderer renderer_{workers_, available_isas().back(), neutral_profile};
};

}  // namespace
}  // namespace assay::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static assay::test::ReaderFuzzer fuzzer;
  assay::test::error_of([&] { fuzzer.read({bytes, size}); });
  return 0;
}
