// Rendering, and looking into what was rendered.

#include <fmt/format.h>

#include "api/run.hpp"
#include "core/image_file.hpp"
#include "core/texel_codes.hpp"
#include "library/frames.hpp"
#include "trace/pixel.hpp"

namespace assay::api {
namespace {

void require_inside(int x, int y, Size size) {
  if (x < 0 || y < 0 || x >= size.width || y >= size.height) {
    fail("the pixel ({}, {}) is outside {}x{}", x, y, size.width, size.height);
  }
}

TraceNode to_public(const assay::TraceNode& node) {
  TraceNode own{std::string(name_of(node.kind)), node.name, node.value, {}, {}};
  const auto words = []<class Value>(const Value& value) {
    if constexpr (std::is_same_v<Value, TraceFact::Codes>) {
      return fmt::format("{}", fmt::join(value, " "));
    } else {
      return fmt::format("{}", value);
    }
  };
  for (const TraceFact& fact : node.facts) own.facts[fact.key] = std::visit(words, fact.value);
  for (const assay::TraceNode& child : node.children) own.children.push_back(to_public(child));
  return own;
}

}  // namespace

const TraceNode* TraceNode::find(const std::string& wanted) const {
  for (std::size_t left = children.size(); left > 0; --left) {
    const TraceNode& child = children[left - 1];
    const auto fate = child.facts.find("fate");
    if (fate != child.facts.end() && fate->second != "shown") continue;
    if (const TraceNode* const below = child.find(wanted)) return below;
    if (child.name == wanted) return &child;
  }
  return nullptr;
}

struct Image::State {
  std::string target;
  assay::Image image;
};

int Image::width() const { return state_->image.size().width; }
int Image::height() const { return state_->image.size().height; }

Buffer Image::buffer() const {
  const assay::Image& image = state_->image;
  return {state_->target, image.texel(0, 0), image.pitch() * height(),
          std::string(name_of(image.format())), image.pitch()};
}

std::array<float, 4> Image::value(int x, int y) const {
  const DefaultFloatMode float_mode;
  require_inside(x, y, state_->image.size());
  return std::bit_cast<std::array<float, 4>>(state_->image.load(x, y));
}

std::vector<std::int64_t> Image::codes(int x, int y) const {
  require_inside(x, y, state_->image.size());
  return texel_codes(state_->image.format(), state_->image.texel(x, y));
}

std::filesystem::path Image::save_in(const std::filesystem::path& folder) const {
  const DefaultFloatMode float_mode;
  std::filesystem::path file =
      folder / fmt::format("{}{}", state_->target, file_extension(state_->image.format()));
  std::filesystem::create_directories(folder);
  write_file(file, encode_image(state_->image));
  return file;
}

std::vector<std::string> target_names() {
  const std::vector<TargetInfo> targets = targets_of({});
  std::vector<std::string> names(targets.size());
  std::ranges::transform(targets, names.begin(), &TargetInfo::name);
  return names;
}

struct Renderer::State {
  explicit State(const RenderOptions& options)
      : workers(options.threads),
        renderer(workers, within("isa", [&] { return choose_isa(options.isa); }),
                 within("profile", [&] { return find_profile(options.profile); })) {}

  [[nodiscard]] const assay::Frame& frame() const {
    if (!last) fail("no frame has been rendered");
    return last->frame;
  }

  Workers workers;
  assay::Renderer renderer;
  std::shared_ptr<const Frame::State> last;
};

Renderer::Renderer(const RenderOptions& options) : state_(std::make_unique<State>(options)) {}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;

void Renderer::render(const Frame& frame) {
  if (frame.state() == state_->last) return;
  // Whatever throws after a frame has begun leaves no history to go on from.
  const std::shared_ptr<const Frame::State> last = state_->last;
  const auto run = [&](const assay::Frame& own) {
    state_->last.reset();
    state_->renderer.render(own);
  };
  lead_up(last, *frame.state(), run);
  run(frame.state()->frame);
  state_->last = frame.state();
}

Image Renderer::target(const std::string& name) const {
  const Targets& targets = state_->renderer.context(state_->frame()).memory.targets;
  return Image(std::make_shared<const Image::State>(Image::State{name, targets.named(name)}));
}

TraceNode Renderer::trace(int x, int y) const {
  const DefaultFloatMode float_mode;
  require_inside(x, y, state_->frame().size);
  TraceNode root{"pixel", "", {}, {}, {}};
  for (const assay::TraceNode& stage :
       trace_frame(state_->renderer.context(state_->frame()), {}, {x, y}).stages) {
    root.children.push_back(to_public(stage));
  }
  return root;
}

}  // namespace assay::api
