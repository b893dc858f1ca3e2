// A trace runs in scalar code, one quad at a time. It must end in the very bits that the widest
// ISA rendered.
#include "core/files.hpp"
#include "core/texel_codes.hpp"
#include "tests/trace/traces.hpp"

namespace assay::test {
namespace {

TraceFact::Codes traced_codes_at(const Image& image, int x, int y) {
  return texel_codes(image.format(), image.texel(x, y));
}

struct Tally {
  int pixels = 0, stores = 0, lookups = 0, sensor_columns = 0;
  std::set<std::string> types, targets;
};

void check_stores(const FrameTrace& trace, const Targets& rendered, Tally& tally) {
  const auto [x, y] = trace.pixel;
  const bool drawn = stored<Int>(rendered.id, x, y) != -1;
  const bool blended = (*rendered.effects_flags.texel(x, y) & flag::blended) != 0;
  for (const TargetInfo& target : all_targets) {
    if (target.fixed_size != Size{} || (rendered.*target.image).size() == Size{}) continue;
    const TraceNode* const store = find_node(trace.stages, NodeKind::store, target.name);
    if (store == nullptr) {
      EXPECT_TRUE((target.stage == Stage::gbuffer && !drawn) ||
                  (target.stage == Stage::effects && !blended) || target.stage == Stage::taa)
          << target.name;
      continue;
    }
    EXPECT_EQ(fact_of<TraceFact::Codes>(*store, "code"),
              traced_codes_at(rendered.*target.image, x, y))
        << target.name;
    ++tally.stores;
    tally.targets.insert(store->name);
  }
}

void check_sensor(const FrameTrace& trace, const Targets& frame_before, Tally& tally) {
  const auto code = [](const TraceNode& node, std::string_view target) {
    return fact_of<TraceFact::Codes>(node_in(node.children, NodeKind::store, target), "code");
  };
  for (const TraceNode& column : stage_in(trace, "sensor")) {
    const auto x = static_cast<int>(fact_of<std::int64_t>(column, "column"));
    EXPECT_EQ(code(column, "sensor.state"), traced_codes_at(frame_before.sensor_state, x, 0));
    for (int row = 0; row < probes_per_column; ++row) {
      EXPECT_EQ(code(column.children.at(row), "sensor.samples"),
                traced_codes_at(frame_before.sensor_samples, x, row));
    }
    ++tally.sensor_columns;
  }
}

/// The listed texels and weights, summed in double precision, must give the result.
void check_lookup(const TraceNode& lookup) {
  for (std::size_t channel = 0; channel < lookup.value.size(); ++channel) {
    double sum = 0;
    for (const TraceNode& tap : lookup.children) {
      if (tap.kind != NodeKind::tap) continue;
      const bool* const passes = tap.fact<bool>("passes");
      sum += wide(fact_of<float>(tap, "weight")) *
             (passes != nullptr ? static_cast<double>(*passes) : wide(tap.value.at(channel)));
    }
    EXPECT_NEAR(sum, wide(lookup.value[channel]), 1e-6) << lookup.name;
  }
  EXPECT_NE(lookup.name, "");
}

void check_trace(const FrameTrace& trace, const std::array<Targets, 2>& rendered, Tally& tally) {
  ++tally.pixels;
  check_stores(trace, rendered[1], tally);
  check_sensor(trace, rendered[0], tally);
  EXPECT_FALSE(trace.first_non_finite);
  walk_nodes(trace.stages, [&](const TraceNode& node, int /*depth*/) {
    if (node.kind == NodeKind::read || node.kind == NodeKind::comparison) {
      check_lookup(node);
      ++tally.lookups;
    }
    if (node.kind == NodeKind::fragment && fact_of<std::string>(node, "fate") == "shown") {
      tally.types.insert(fact_of<std::string>(node, "type"));
    }
    return true;
  });
}

/// Chance would miss the materials that cover little.
std::vector<std::array<int, 2>> a_pixel_of_each_type(const Frame& frame, const Targets& targets) {
  std::vector<std::array<int, 2>> pixels;
  std::set<MaterialType> seen;
  for (const Draw& draw : frame.draws) {
    const MaterialType type = type_of(frame.materials[draw.material]);
    for (int i = 0; i < frame.size.width * frame.size.height && !seen.contains(type); ++i) {
      const std::array pixel{i % frame.size.width, i / frame.size.width};
      const auto [object, triangle] =
          stored<std::array<std::uint32_t, 2>>(targets.id, pixel[0], pixel[1]);
      if (object != draw.object || triangle - draw.first_triangle >= draw.mesh->triangles.size()) {
        continue;
      }
      pixels.push_back(pixel);
      seen.insert(type);
    }
  }
  return pixels;
}

TEST_F(Traces, AThousandSeededPixelsStoreWhatWasRendered) {
  std::set<fs::path> inputs;
  for (const fs::directory_entry& entry : fs::directory_iterator(source_file("scenes"))) {
    if (extension_of(entry) == ".json") inputs.insert(entry);
  }
  const Size size{203, 151};
  options.size = {size.width, size.height};
  options.overrides = {"/frames=64"};
  Random random(4);
  Tally tally;
  for (const fs::path& input : inputs) {
    options.overrides.resize(1);
    if (input.stem() == "weather") options.overrides.emplace_back("/stages/rain_sheet/amount=1");
    std::array<Targets, 2> rendered;
    std::vector<std::array<int, 2>> of_each_type;
    options.frames = {1, 2};
    play(input, [&](const Frame& frame, const Targets& targets) {
      rendered.at(frame.number - 1) = targets;
      of_each_type = a_pixel_of_each_type(frame, targets);
    });
    options.frames = {2, 2};
    Debugger debugger(input, options);
    std::vector<std::array<int, 2>> pixels{{0, 0}, {size.width - 1, size.height - 1}};
    while (pixels.size() < 60) {
      const int x = random.below(size.width);
      const int y = random.below(size.height);
      // Mostly where something was drawn.
      if (stored<Int>(rendered[1].id, x, y) != -1 || random.below(8) == 0) pixels.push_back({x, y});
    }
    pixels.insert(pixels.end(), of_each_type.begin(), of_each_type.end());
    for (const auto& pixel : pixels) {
      SCOPED_TRACE(fmt::format("assay pixel {} {} {} --size 203x151 --frame 2 --set /frames=64",
                               input.string(), pixel[0], pixel[1]));
      check_trace(debugger.trace(2, {pixel}).front(), rendered, tally);
    }
  }
  report("traced_pixels", tally.pixels);
  report("traced_stores", tally.stores);
  report("traced_lookups", tally.lookups);
  EXPECT_GE(tally.pixels, 1000);
  EXPECT_GT(tally.sensor_columns, 0);
  EXPECT_EQ(tally.types.size(), std::variant_size_v<AllMaterials>);
  EXPECT_EQ(std::ssize(tally.targets),
            std::ranges::count(all_targets, Size{}, &TargetInfo::fixed_size));
}

TEST_F(Traces, ClippedTrianglesStoreWhatWasRenderedUnderEveryProfile) {
  // Its ground runs off the screen, where the software drivers clip.
  const fs::path input = source_file("scenes/shadow.json");
  options.size = {64, 64};
  options.frames = {0, 0};
  Tally tally;
  for (const std::string_view profile : names_of(Device{})) {
    options.profile = profile;
    const Targets rendered = last_frame(input);
    Debugger debugger(input, options);
    for (int x = 2; x < 64; x += 6) {
      SCOPED_TRACE(fmt::format("{}, column {}", profile, x));
      check_stores(debugger.trace(0, {{x, 56}}).front(), rendered, tally);
    }
  }
  EXPECT_TRUE(tally.targets.contains("motion.vectors"));
}

TEST_F(Traces, AFrameIsTheSameByWhateverWayTheDebuggerCameToIt) {
  const fs::path input = scene(R"("frames": 80, "objects": [{"mesh": "wall.obj", "scale": 0.5,
      "position": {"keys": [[0, [0, 0, 0]], [79, [0.4, 0, 0]]]}, "material": {"type": "body"}}, {"mesh": "wall.obj", "position": [0, 0, -1], "material": {"type": "scenery"}}])");
  Debugger debugger(input, options);
  for (const int frame : {3, 0, 6, 5, 1}) {
    options.frames = {frame, frame};
    const PixelTrace fresh = trace_pixel(input, {{16, 16}}, options);
    const PixelTrace revisited = debugger.trace(frame, {{16, 16}});
    EXPECT_EQ(std::ranges::count(align_traces(fresh, revisited), true, &TraceRow::differs), 0)
        << frame;
  }
}

}  // namespace
}  // namespace assay::test
