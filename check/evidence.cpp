#include "check/evidence.hpp"

#include "pipeline/surface_pass.hpp"

namespace assay {

/// The least ranges around all the sides of a part's texels. Memory that is never asked about is
/// never touched.
class Evidence::Derived {
 public:
  Derived(const Evidence& evidence, const StagePart& part)
      : evidence_(evidence),
        part_(part),
        size_((evidence.context_.memory.targets.*part.targets.front().image).size()),
        block_(part.block()),
        blocks_across_((size_.width + block_.width - 1) / block_.width),
        done_(blocks_across_ * ((size_.height + block_.height - 1) / block_.height)) {
    for (const TargetInfo& target : part.targets) {
      offsets_.push_back(words_a_texel_);
      words_a_texel_ += 2 * channel_count(target.format);
    }
    words_ = std::make_unique_for_overwrite<Words>(done_.size() * 4 * words_a_texel_);
  }

  [[nodiscard]] CodeRange at(const TargetInfo& target, int x, int y) const {
    const Vec2<int> within{x & (block_.width - 1), y & (block_.height - 1)};
    const std::size_t block = y / block_.height * blocks_across_ + x / block_.width;
    std::call_once(done_[block], [&] { work_out(Vec2<int>{x, y} - within, block); });
    const Int* const from =
        words(block, within.y * block_.width + within.x, &target - part_.targets.data());
    const int channels = channel_count(target.format);
    CodeRange range;
    std::copy_n(from, channels, range.low.begin());
    std::copy_n(from + channels, channels, range.high.begin());
    return range;
  }

 private:
  using Words = Int[];  // NOLINT(modernize-avoid-c-arrays)

  [[nodiscard]] Int* words(std::size_t block, int lane, std::size_t target) const {
    return &words_[(4 * block + lane) * words_a_texel_ + offsets_[target]];
  }

  void work_out(Vec2<int> corner, std::size_t block) const {
    BlockSides sides;
    evidence_.bound(part_, {corner, part_.lanes_inside(corner, size_)}, sides);
    for (int lane = 0; lane < 4; ++lane) {
      for (std::size_t i = 0; i < part_.targets.size(); ++i) {
        const Format format = part_.targets[i].format;
        CodeRange range = sides[lane].empty() ? CodeRange::any(format) : sides[lane][0].codes[i];
        for (const Side& side : sides[lane]) range.add(side.codes[i]);
        const int channels = channel_count(format);
        std::copy_n(range.high.begin(), channels,
                    std::copy_n(range.low.begin(), channels, words(block, lane, i)));
      }
    }
  }

  const Evidence& evidence_;
  const StagePart& part_;
  Size size_;
  Size block_;
  std::size_t blocks_across_;
  mutable std::vector<std::once_flag> done_;
  std::vector<std::size_t> offsets_;
  std::size_t words_a_texel_ = 0;
  std::unique_ptr<Words> words_;
};

Evidence::Evidence(const StageContext& context, const DumpedTargets& dumped,
                   const LooseHistory& history, const External& external)
    : context_(context),
      steady_profile_(context.profile),
      steady_context_{context.frame, steady_profile_, context.workers, context.memory,
                      context.draw_count},
      dumped_(dumped),
      history_(history),
      external_(external) {
  steady_profile_.leeway.steady = true;
  for (const Draw& draw : context.frame.draws) {
    external_draws_.push_back(external.has(context.frame, draw));
  }
}

Evidence::~Evidence() = default;

CodeRange Evidence::codes(const TargetInfo& target, int x, int y) const {
  const DumpedImage& own = dumped(target);
  const unsigned all = all_channels(target.format);
  const Codes found = own.channels == 0 ? Codes{} : codes_at(own.image, x, y);
  if (own.channels == all) return CodeRange::only(found);

  const unsigned unknowable = external_.channels(target);
  const CodeRange anything = CodeRange::any(target.format);
  CodeRange range = anything;
  if ((own.channels | unknowable) != all) {
    const StagePart& part = part_with(target);
    range = derived_[index_of(part.targets.front())]
                .get([&] { return std::make_unique<Derived>(*this, part); })
                .at(target, x, y);
  }
  for_each_bit(own.channels | unknowable, [&](int c) {
    const bool known = (own.channels >> c & 1U) != 0;
    range.low[c] = known ? found[c] : anything.low[c];
    range.high[c] = known ? found[c] : anything.high[c];
  });
  return range;
}

Rgba<Interval> Evidence::texel(const Image& image, int x, int y) const {
  x = std::clamp(x, 0, image.size().width - 1);
  y = std::clamp(y, 0, image.size().height - 1);
  const RenderMemory& memory = context_.memory;
  const Format format = image.format();
  CodeRange range;
  if (&image == &memory.history.taa) {
    range = history_.taa_known ? CodeRange::only(codes_at(image, x, y)) : CodeRange::any(format);
  } else if (&image == &memory.history.sensor_state) {
    range = history_.sensor_state.empty() ? CodeRange::only(codes_at(image, x, y))
                                          : history_.sensor_state[x];
  } else {
    range = codes(*std::ranges::find(
                      all_targets, &image,
                      [&](const TargetInfo& target) { return &(memory.targets.*target.image); }),
                  x, y);
  }
  const auto read = [&](int c) {
    return read_codes(format, c, range.low[c], range.high[c], context_.profile);
  };
  if (channel_count(format) == 1) return {read(0), {}, {}, {1, 1}};
  return {read(0), read(1), read(2), read(3)};
}

void Evidence::loosen(const Draw& draw, Surroundings& surroundings) const {
  const RenderState state = render_state(context_.frame, draw);
  const auto column = [&](int x) { return texel(context_.memory.history.sensor_state, x, 0); };
  const auto put = [](Interval range, float& value, float& error) {
    // The state lies from 0 to 1, unless it is known not to.
    if (range.low < range.high) range = {saturate(range.low), saturate(range.high)};
    value = (range.low + range.high) / 2;
    error = (range.high - range.low) / 2;
  };
  if (state.color_column) {
    const Rgba<Interval> color = column(*state.color_column);
    put(color.r, surroundings.color.x, surroundings.color_error.x);
    put(color.g, surroundings.color.y, surroundings.color_error.y);
    put(color.b, surroundings.color.z, surroundings.color_error.z);
  }
  if (state.shadow_column) {
    put(column(*state.shadow_column).r, surroundings.shadow, surroundings.shadow_error);
  }
}

void Evidence::bound(const StagePart& part, const BlockQuery& query, BlockSides& sides,
                     bool steady) const {
  for (std::vector<Side>& own : sides) own.clear();
  const auto make = [&] {
    return (part.draws_triangles() ? make_mesh_bounder : make_screen_bounder)(
        part, steady ? steady_context_ : context_, *this);
  };
  bounders_[index_of(part.targets.front())][steady ? 1 : 0].get(make).bound(query, sides);
  if (part.stage() != Stage::gbuffer && part.stage() != Stage::effects) return;
  for (std::vector<Side>& own : sides) {
    for (Side& side : own) {
      if (!side.draw || !is_external(*side.draw)) continue;
      side.external = true;
      for (std::size_t i = 0; i < part.targets.size(); ++i) {
        // Where it lies is no matter of its shading.
        const Format format = part.targets[i].format;
        if (format != Format::d32 && format != Format::rg32ui) {
          side.codes[i] = CodeRange::any(format);
        }
      }
    }
  }
}

const WorldErrors& Evidence::world_errors() const {
  return world_errors_.get(
      [&] { return std::make_unique<WorldErrors>(find_world_errors(context_)); });
}

const LooseView& Evidence::view(int index) const {
  return views_[index].get([&] {
    const Frame& frame = context_.frame;
    LooseView::Setting setting{
        {0, 0, frame.size}, frame.camera.world_to_clip, {}, index <= character_view};
    if (index > character_view) {
      setting.draws = camera_draws(context_, index == blended_view);
    } else if (index == character_view) {
      setting.viewport.size = character_shadow_size;
      setting.world_to_clip = frame.shadows.character.world_to_clip;
    } else {
      setting.viewport = {index % 2 * cascade_size.width, index / 2 * cascade_size.height,
                          cascade_size};
      setting.world_to_clip = frame.shadows.cascades[index].view.world_to_clip;
    }
    for (std::size_t i = 0; i < frame.draws.size() && setting.shadow; ++i) {
      const RenderState state = render_state(frame, frame.draws[i]);
      if (index == character_view ? state.character_shadow : state.scene_shadow) {
        setting.draws.push_back(i);
      }
    }
    return std::make_unique<LooseView>(context_, world_errors(), std::move(setting));
  });
}

}  // namespace assay
