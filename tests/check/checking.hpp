// A stand-in for a backend: assay itself, on a changed scene or with its images changed after.
#pragma once

#include "api/check.hpp"
#include "golden/exact_check.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {

class Checking : public Scenes {
 protected:
  /// Chooses one of the project's scenes, and one frame.
  void use(const std::string& name, int side, int number = 0) {
    golden = source_file("scenes/" + name + ".json");
    options.size = {side, side};
    options.frames = {number, number};
  }

  /// Writes the folder "dump". By default it has all but the shadow maps, which are slow to write.
  void draw(const std::vector<std::string>& mistakes = {},
            const std::vector<std::string>& targets = {"gbuffer.*", "sensor.*", "lighting.*",
                                                       "effects.*", "motion.*", "edge.*", "taa.*",
                                                       "final.*"}) {
    Options own = options;
    own.targets = targets;
    own.frames = {0, frame()};
    own.watched = watched;
    std::ranges::copy(mistakes, std::back_inserter(own.overrides));
    fs::remove_all(files / "dump");
    render(golden, files / "dump", own);
  }

  [[nodiscard]] int frame() const { return options.frames ? options.frames->back() : 0; }

  [[nodiscard]] fs::path file_of(std::string_view target, std::optional<int> number = {}) const {
    return files / "dump" /
           target_file(number.value_or(frame()), target, find_target(target).format);
  }

  [[nodiscard]] Image dumped(std::string_view target) const {
    return read_image(file_of(target), find_target(target).format);
  }

  void put(std::string_view target, const Image& image) {
    files.write_image(file_of(target), image);
  }

  /// Stores `make(x, y, texel)` in each texel.
  void change(std::string_view target,
              const std::function<Rgba<float>(int, int, Rgba<float>)>& make) {
    const Image old = dumped(target);
    put(target,
        paint(old.format(), old.size(), [&](int x, int y) { return make(x, y, old.load(x, y)); }));
  }

  const Verdict& judge() { return verdict = check(golden, files / "dump", how, options); }

  /// The targets that fail, in order.
  std::vector<std::string> failing() {
    std::vector<std::string> names;
    for (const CheckFailure& failure : judge().failures) names.push_back(failure.target);
    return names;
  }

  CheckFailure first_failure() { return judge().failures.at(0); }

  /// From the last verdict.
  [[nodiscard]] const TargetVerdict& on(const std::string& target) const {
    const std::vector<TargetVerdict>& all = verdict.frames.back().targets;
    return all.at(std::ranges::find(all, target, &TargetVerdict::target) - all.begin());
  }

  fs::path golden;
  std::vector<std::string> watched;
  CheckOptions how;
  Verdict verdict;
};

}  // namespace assay::test
