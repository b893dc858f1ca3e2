#include "core/files.hpp"
#include "core/image_file.hpp"
#include "tests/trace/traces.hpp"

namespace assay::test {
namespace {

class Watching : public Traces {
 protected:
  Image watched(const std::string& name) {
    return decode_image(read_file(files / "set/0000" / (name + ".exr")), Format::rgba32f);
  }

  fs::path input = scene(R"("size": [35, 33], "sun": {"direction": [0.6, 0, 0.8]}, "objects": [
      {"mesh": "wall.obj", "scale": 0.5, "position": [-0.5, 0, 0], "material": {"type": "eye"}},
      {"mesh": "wall.obj", "scale": 0.5, "position": [0.5, 0, 0], "material": {"type": "scenery"}}])");
};

TEST_F(Watching, AnImageHoldsTheValueWhereThereIsOneAndHasNoAlphaElsewhere) {
  options.watched = {"steps", "n_dot_l@lighting", "faces_sun", "ray"};
  render(input, files / "set", options);
  const auto at = [&](const std::string& name, int x, int y) {
    return std::bit_cast<std::array<float, 4>>(watched(name).load(x, y));
  };
  EXPECT_THAT(at("steps", 8, 16), ElementsAre(4, 4, 4, 1));
  EXPECT_THAT(at("steps", 26, 16), ElementsAre(0, 0, 0, 0));
  EXPECT_NEAR(at("n_dot_l@lighting", 34, 16)[0], 0.8, 2e-3);
  EXPECT_THAT(at("n_dot_l@lighting", 8, 16), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(at("faces_sun", 26, 16), ElementsAre(1, 1, 1, 1));
  EXPECT_THAT(at("ray", 34, 32), ElementsAre(0, 0, -1, 1));
}

TEST_F(Watching, ItAgreesWithTheTraceAndLeavesTheTargetsAsTheyWere) {
  render(input, files / "plain", options);
  options.watched = {"crossing"};
  render(input, files / "set", options);
  options.watched = {};
  EXPECT_THAT(check_exact(files / "set", files / "plain", options).failures, IsEmpty());
  const Image image = watched("crossing");
  Debugger debugger(input, options);
  for (int x = 0; x < 17; ++x) {
    EXPECT_EQ(image.load(x, 14).r, value_in(debugger.trace(0, {{x, 14}})[0].stages, "crossing")[0]);
  }
  render(input, files / "set", options);
  EXPECT_EQ(files_under(files / "set"), files_under(files / "plain"));
}

TEST_F(Watching, ANameThatNoPixelHasIsAnErrorAndWritesNoSet) {
  const auto error_for = [&](const std::string& name) {
    options.watched = {name};
    return error_of([&] { render(input, files / "set", options); });
  };
  EXPECT_THAT(error_for("stepz"), HasSubstr("did you mean \"steps\""));
  EXPECT_THAT(error_for("steps@lighting"), HasSubstr("no pixel has the value \"steps@lighting\""));
  EXPECT_THAT(error_for("steps@gbufer"), HasSubstr("did you mean \"gbuffer\""));
  EXPECT_THAT(error_for("../steps"), HasSubstr("is not the name of a value"));
  options.until = "gbuffer";
  EXPECT_THAT(error_for("exposed"), HasSubstr("no pixel has"));
  EXPECT_FALSE(fs::exists(files / "set"));
}

}  // namespace
}  // namespace assay::test
