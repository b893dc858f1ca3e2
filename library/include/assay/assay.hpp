// assay as a library. docs/library.md has examples. It needs C++17 and no other header.
//
// Bad input throws a `std::runtime_error` with a whole message. One thread may use an object at a
// time, and an `Input` counts as one object with its frames. No call leaves the floating-point mode
// changed, or depends on it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace assay::api {

/// The release, the stages' versions and the instruction sets that this CPU can run.
std::string version();

/// Receives each thing that was left out of a file. An empty one prints to stderr.
using Warn = std::function<void(const std::string&)>;

/// All that one frame is rendered from. It never changes, and copies are cheap.
class Frame {
 public:
  struct State;
  explicit Frame(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  [[nodiscard]] int number() const;
  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  [[nodiscard]] const std::shared_ptr<const State>& state() const { return state_; }

 private:
  std::shared_ptr<const State> state_;
};

// Loading frames.

struct LoadOptions {
  /// By default the input's own.
  std::optional<std::array<int, 2>> size;
  /// Each is "/json/pointer=VALUE".
  std::vector<std::string> overrides;
  Warn warn;
};

/// A scene, a bundle, or a bare .gltf, .glb, .vrm or .obj.
class Input {
 public:
  explicit Input(const std::filesystem::path& path, const LoadOptions& options = {});

  [[nodiscard]] int first_frame() const;
  /// A bare model's is 0, but it has later ones too.
  [[nodiscard]] int last_frame() const;
  [[nodiscard]] Frame frame(int number) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

// Building frames.

/// Four rows, applied to column vectors.
using Matrix = std::array<std::array<float, 4>, 4>;

struct Mesh {
  std::vector<std::array<float, 3>> positions;
  std::vector<std::array<float, 3>> normals;
  /// These two may be empty. Colours are linear.
  std::vector<std::array<float, 2>> uvs;
  std::vector<std::array<float, 4>> colors;
  /// Three for each triangle.
  std::vector<std::uint32_t> indices;
};

struct Object {
  /// Its motion is measured from the object of this name in the frame before.
  std::string name;
  Mesh mesh;
  /// One of the scene's `materials`.
  std::string material;
  Matrix transform{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
};

struct Texture {
  int width = 0;
  int height = 0;
  /// Red, green, blue and alpha, in rows from the top.
  std::vector<std::uint8_t> bytes;
};

struct FrameContent {
  /// The text of a scene file, without `objects`.
  std::string scene = "{}";
  /// These two take the place of the scene's `camera.view` and `camera.projection`.
  std::optional<Matrix> view;
  std::optional<Matrix> projection;
  /// Pixels right and down, in place of what the scene's `taa.jitter` gives.
  std::optional<std::array<float, 2>> jitter;
  /// By the file names that the materials use. Any other name is read from the disk.
  std::map<std::string, Texture> textures;
  std::vector<Object> objects;
  Warn warn;
};

/// Frame 0, which has no history and no motion.
Frame build_frame(const FrameContent& content);
/// The frame after `previous`.
Frame build_frame(const FrameContent& content, const Frame& previous);

/// For a backend to draw. The frames follow one another, from the first of their run.
void write_bundle(const std::vector<Frame>& frames, const std::filesystem::path& folder);

// Rendering.

/// A target's texels in your memory.
struct Buffer {
  /// Such as "gbuffer.albedo".
  std::string target;
  const void* data = nullptr;
  std::size_t bytes = 0;
  /// Any of a raw dump's, such as "bgra8" or "d32s8". By default the target's own.
  std::string format{};
  /// Bytes from one row to the next. By default a row's own length.
  std::size_t pitch = 0;
  bool bottom_up = false;
};

/// A copy of a target, as a GPU stores it.
class Image {
 public:
  struct State;
  explicit Image(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  /// It lives as long as this image, or any copy of it.
  [[nodiscard]] Buffer buffer() const;
  /// What a shader would read.
  [[nodiscard]] std::array<float, 4> value(int x, int y) const;
  /// What is stored in each channel: a code, or the bits of a float.
  [[nodiscard]] std::vector<std::int64_t> codes(int x, int y) const;
  /// Writes it as a golden set would, under the target's name, and gives the file's path.
  std::filesystem::path save_in(const std::filesystem::path& folder) const;  // NOLINT(*-nodiscard)

 private:
  std::shared_ptr<const State> state_;
};

/// docs/debugging.md says what each kind of node holds.
struct TraceNode {
  std::string kind;
  std::string name;
  std::vector<float> value;
  std::map<std::string, std::string> facts;
  std::vector<TraceNode> children;

  /// The last of this name below it, outside the fragments that lost. Null if there is none.
  [[nodiscard]] const TraceNode* find(const std::string& wanted) const;
};

struct RenderOptions {
  std::string profile = "neutral";
  /// 0 is one for each core.
  int threads = 0;
  /// By default the fastest that the CPU has.
  std::string isa{};
};

/// In the pipeline's order, without the targets of stages that a scene has to ask for.
std::vector<std::string> target_names();

/// Holds the history. Built frames must come in order. An `Input`'s may come in any, and the
/// earlier ones are rendered first where they are needed.
class Renderer {
 public:
  explicit Renderer(const RenderOptions& options = {});
  ~Renderer();
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;

  void render(const Frame& frame);

  // These are of the frame that was rendered last.

  [[nodiscard]] Image target(const std::string& name) const;
  /// Its children are the stages.
  [[nodiscard]] TraceNode trace(int x, int y) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Checking.

struct CheckOptions {
  /// Your device. Without it, the limits of `api` apply, which are looser.
  std::string profile{};
  /// "vulkan", "d3d12" or "metal".
  std::string api = "vulkan";
  /// Stages, targets, channels such as "gbuffer.albedo.a", and "material:NAME".
  std::vector<std::string> external{};
  int threads = 0;
  Warn warn{};
};

struct Failure {
  std::string stage;
  std::string target;
  /// The worst.
  std::optional<std::array<int, 2>> pixel;
  /// A known mistake that explains it, such as "flipped_rows". Or empty.
  std::string diagnosis;
  /// All of that in words, with the legal range, what was found, the object and the material.
  std::string message;
};

struct Verdict {
  /// The first names the stage at fault. Having nothing to check is one too.
  std::vector<Failure> failures;
  /// Targets, in the pipeline's order.
  std::vector<std::string> checked;
  std::vector<std::string> unchecked;

  [[nodiscard]] bool passed() const { return failures.empty(); }
};

/// Judges as `assay check` does, and holds your history. Frames come as they do to a `Renderer`.
class Checker {
 public:
  explicit Checker(const CheckOptions& options = {});
  ~Checker();
  Checker(Checker&& other) noexcept;
  Checker& operator=(Checker&& other) noexcept;

  [[nodiscard]] Verdict check(const Frame& frame, const std::vector<Buffer>& buffers);
  /// Judges nothing. Its `sensor.state` and `taa.color` keep the next frame's ranges tight.
  void skip(const Frame& frame, const std::vector<Buffer>& buffers = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace assay::api

#pragma GCC visibility pop
