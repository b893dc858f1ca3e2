// same_bits FOLDER [--quick]
//
// Checks that every ISA and thread count of this build gives the same bits, and writes them to
// FOLDER for comparing with other builds. It needs no test framework, so that it cross-compiles.
// --quick, for emulators, tries only the widest ISA.
#include <cfenv>
#include <cstdio>

#include "api/bake_light.hpp"
#include "api/run.hpp"
#include "core/hash.hpp"
#include "core/names.hpp"
#include "tests/same_bits/primitives.hpp"

namespace assay::test {
namespace {

const std::filesystem::path doll = ASSAY_SOURCE_DIR "/scenes/doll.json";

/// Odd sides leave partial quads, vectors and tiles.
Options small_doll(Isa isa, int threads, int first_frame) {
  Options options;
  options.size = {205, 117};
  options.frames = {first_frame, 2};
  options.overrides = {"/materials/socks/fade=0.7"};
  options.isa = name_of(isa);
  options.threads = threads;
  return options;
}

void check_scene(const std::filesystem::path& set, const Options& options,
                 const std::filesystem::path& scene = doll) {
  const CheckResult result = check_exact(scene, set, options);
  if (result.failures.empty()) return;
  const CheckResult::Failure& first = result.failures.front();
  fail("{}, {} on {} threads: frame {}, {}: {}", set.string(), options.isa, options.threads,
       first.frame, first.target, first.description);
}

/// One frame under each device's profile.
void check_profiles(const std::filesystem::path& folder, std::span<const Isa> isas) {
  for (const Profile& profile : std::span(all_profiles).subspan(1)) {
    for (const Isa& isa : isas) {
      Options options = small_doll(isa, 2, 0);
      options.frames = {0, 0};
      options.profile = name_of(profile.device);
      if (&isa == isas.data()) {
        render(doll, folder / options.profile, options);
      } else {
        check_scene(folder / options.profile, options);
      }
    }
  }
}

/// A run of each scene is written, and each ISA renders its last frame alone.
void check_close_ups(const std::filesystem::path& folder, std::span<const Isa> isas) {
  for (const std::string name : {"unity-asset", "vat", "dynamic-bones", "sway", "captured-face",
                                 "two-map-toon", "digital-human", "wind-chimes", "shots"}) {
    const std::filesystem::path scene = doll.parent_path() / (name + ".json");
    Options options;
    options.size = {123, 69};
    options.frames = {2, 3};
    options.threads = 2;
    render(scene, folder / name, options);
    options.frames = {3, 3};
    for (const Isa isa : isas) {
      options.isa = name_of(isa);
      options.threads = options.threads == 1 ? 7 : 1;
      check_scene(folder / name, options, scene);
    }
  }
}

/// These are only written, for comparing with other builds.
void write_weather_and_bakes(const std::filesystem::path& folder) {
  const std::filesystem::path scenes = doll.parent_path();
  Options options;
  options.size = {61, 35};
  options.frames = {0, 2};
  options.targets = {"*.color"};
  options.overrides = {R"(/weather/timeline=[{"state": "cloudy"}, {"frame": 1, "state": "rain"},
                                             {"frame": 2, "state": "rain_sheet"}])"};
  render(scenes / "weather.json", folder / "weather", options);
  options = {};
  bake_environment({{scenes / "assets/chimes/street_cube.png"}, "", 16, {}, {}},
                   folder / "flat.exr", options);
  options.size = {37, 21};
  bake_glass({scenes / "assets/chimes/bell.glb", "glass"}, folder / "glass.exr", options);
  bake_light2d(scenes / "light2d/shapes.json", folder / "light2d.exr", options);
}

void run(const std::filesystem::path& folder, bool quick) {
  const std::vector<Isa> isas = available_isas();
  // A run of frames is written, and each other configuration renders the last of them alone.
  render(doll, folder, small_doll(isas.back(), 2, 1));
  const std::string primitives = probe_primitives<Isa::scalar>();
  write_file(folder / "primitives.txt", primitives);
  for (const Isa isa : isas) {
    const std::string own = with_isa(isa, [](auto tag) { return probe_primitives<tag()>(); });
    if (own != primitives) fail("{} gives\n{}and scalar gives\n{}", name_of(isa), own, primitives);
    if (quick) continue;
    for (const int threads : {1, 2, 7}) {
      // The caller's rounding mode must not matter either.
      std::fesetround(threads == 2 ? FE_UPWARD : FE_TONEAREST);
      check_scene(folder, small_doll(isa, threads, 2));
    }
    fmt::print("{}: the same bits on 1, 2 and 7 threads\n", name_of(isa));
  }
  check_profiles(folder, std::span(isas).last(quick ? 1 : isas.size()));
  check_close_ups(folder, std::span(isas).first(quick ? 0 : isas.size()));
  write_weather_and_bakes(folder);
  fmt::print("{}: written with {}\n", folder.string(), name_of(isas.back()));
}

}  // namespace
}  // namespace assay::test

int main(int argc, char** argv) {
  try {
    if (argc < 2) assay::fail("usage: same_bits FOLDER [--quick]");
    assay::test::run(argv[1], argc > 2);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
