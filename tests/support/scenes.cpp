#include "tests/support/scenes.hpp"

#include "core/hash.hpp"

namespace assay::test {

Scenes::Scenes() {
  options.warn = [this](const std::string& warning) { warnings.push_back(warning); };
  files.write("wall.obj",
              "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
              "f 1/1 2/2 3/3 4/4\n");
}

fs::path Scenes::scene(std::string_view keys) {
  Json json = parse_json(R"({"size": [32, 32], "camera": {
      "projection": [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -0.125, 0], [0, 0, 0, 1]]}})");
  json.update(parse_json(fmt::format("{{{}}}", keys)));
  return files.write("scene.json", json.dump());
}

void Scenes::play(const fs::path& input,
                  const std::function<void(const Frame&, const Targets&)>& visit) {
  assay::Run(input, options).for_each_frame([&](const Frame& frame, const Renderer& renderer) {
    visit(frame, renderer.targets());
  });
}

Targets Scenes::last_frame(const fs::path& input) {
  Targets last;
  play(input, [&](const Frame&, const Targets& targets) { last = targets; });
  return last;
}

std::string Scenes::error_in(const fs::path& input) {
  return error_of([&] { last_frame(input); });
}

std::map<std::string, std::string> hashes(const Targets& targets) {
  std::map<std::string, std::string> all;
  for (const TargetInfo& target : all_targets) {
    if ((targets.*target.image).size() == Size{}) continue;
    all.emplace(target.name, hash_texels(targets.*target.image));
  }
  return all;
}

int pixels_of(const Targets& targets, std::optional<int> object) {
  int count = 0;
  for (int y = 0; y < targets.id.size().height; ++y) {
    for (int x = 0; x < targets.id.size().width; ++x) {
      const Int found = stored<Int>(targets.id, x, y);
      count += static_cast<int>(object ? found == *object : found != -1);
    }
  }
  return count;
}

}  // namespace assay::test
