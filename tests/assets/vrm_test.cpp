#include "tests/support/gltf.hpp"

namespace assay::test {
namespace {

class Vrm : public Models {
 protected:
  Vrm() {
    model.primitive()["material"] = 0;
    model.primitive()["targets"][0]["POSITION"] = model.floats("VEC3", std::vector<float>(12, 1));
  }

  Body body() { return std::get<Body>(frame_of(placed()).materials.at(0)); }
};

TEST_F(Vrm, Mtoon1GivesItsColoursItsTerminatorAndItsOutline) {
  patch(R"({"extensions": {"VRMC_vrm": {"specVersion": "1.0"}}, "materials": [{
      "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {
      "KHR_materials_unlit": {}, "VRMC_materials_mtoon": {"shadeColorFactor": [0, 0, 1],
      "shadingToonyFactor": 0.5, "shadingShiftFactor": -0.25,
      "outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.02}}}]})");
  EXPECT_EQ(body().outline.width, 0.02F);
  EXPECT_TRUE(frame_of(placed()).draws.at(1).hull);
  for (const double n_dot_l : {-0.5, 0.0, 0.25, 0.6, 0.9}) {
    options.overrides = {
        fmt::format("/sun/direction=[{}, 0, {}]", std::sqrt(1 - n_dot_l * n_dot_l), n_dot_l)};
    // MToon's linearstep(toony - 1, 1 - toony, n_dot_l + shift).
    const double lit = std::clamp(n_dot_l - 0.25 + 0.5, 0.0, 1.0);
    const Rgba<float> color = last_frame(placed()).albedo.load(16, 16);
    EXPECT_NEAR(color.r, lit, 0.005);
    EXPECT_NEAR(color.b, 1 - lit, 0.005);
  }
}

TEST_F(Vrm, Mtoon0HasSrgbColoursAndOutlinesInCentimetres) {
  patch(R"({"materials": [{}], "extensions": {"VRM": {"materialProperties": [{
      "shader": "VRM/MToon", "floatProperties": {"_OutlineWidthMode": 1, "_OutlineWidth": 2},
      "vectorProperties": {"_Color": [0.5, 1, 1, 1], "_ShadeColor": [0.25, 0, 0, 1]}}]}}})");
  EXPECT_NEAR(body().color.x, srgb_decode_oracle(0.5), 1e-6);
  EXPECT_NEAR(body().shade_color.x, srgb_decode_oracle(0.25), 1e-6);
  EXPECT_FLOAT_EQ(body().outline.width, 0.02F);
}

TEST_F(Vrm, AHalfInVersion0IsAFactorOf0214ButEmissionIsLinear) {
  patch(R"({"materials": [{}], "extensions": {"VRM": {"materialProperties": [{
      "shader": "VRM/MToon", "vectorProperties": {"_Color": [0.5, 0.5, 0.5, 0.5],
      "_ShadeColor": [0.5, 0.5, 0.5, 1], "_EmissionColor": [0.5, 2, 0, 1]}}]}}})");
  const Body old = body();
  EXPECT_NEAR(old.color.y, 0.214, 1e-4);
  EXPECT_NEAR(old.shade_color.y, 0.214, 1e-4);
  EXPECT_EQ(old.alpha, 0.5F);
  EXPECT_EQ(old.emission.x, 0.5F);
  EXPECT_EQ(old.emission.y, 2);
}

TEST_F(Vrm, Version0IsTurnedToFaceTheCameraAndVersion1IsNot) {
  patch(R"({"materials": [{}], "extensions": {"VRMC_vrm": {"specVersion": "1.0"}}})");
  EXPECT_EQ(pixels_of(last_frame(placed())), 32 * 32);
  patch(R"({"extensions": {"VRMC_vrm": null, "VRM": {"specVersion": "0.0"}}})");
  EXPECT_EQ(pixels_of(last_frame(placed())), 0);
  EXPECT_EQ(frame_of(placed()).draws.at(0).head.forward.z, 1);
}

TEST_F(Vrm, Version0ExpressionsGoByTheirNamesInVersion1) {
  patch(R"({"materials": [{}], "extensions": {"VRM": {"blendShapeMaster": {"blendShapeGroups": [
      {"presetName": "joy", "binds": [{"mesh": 0, "index": 0, "weight": 50}]}]}}}})");
  options.overrides = {"/objects/0/expressions/happy=0.5"};
  EXPECT_THAT(frame_of(placed()).draws.at(0).pose.morph_weights, ElementsAre(0.25F));
  options.overrides = {"/objects/0/expressions/hapy=1"};
  EXPECT_THAT(error_in(placed()), HasSubstr(R"(did you mean "happy"?)"));
}

TEST_F(Vrm, AnExpressionTintsItsMaterialAndOverridesTheBlink) {
  patch(R"({"materials": [{}], "extensions": {"VRMC_vrm": {"expressions": {"preset": {
      "blink": {"morphTargetBinds": [{"node": 0, "index": 0, "weight": 1}]},
      "angry": {"overrideBlink": "blend", "materialColorBinds": [
          {"material": 0, "type": "color", "targetValue": [1, 0, 0, 1]}]},
      "sad": {"overrideBlink": "block", "isBinary": true}}}}}})");
  const auto blink_with = [&](const std::string& other) {
    options.overrides = {"/objects/0/expressions/blink=1", "/objects/0/expressions/" + other};
    return frame_of(placed()).draws.at(0).pose.morph_weights.at(0);
  };
  EXPECT_EQ(blink_with("sad=0.5"), 1);
  EXPECT_EQ(blink_with("sad=0.51"), 0);
  EXPECT_EQ(blink_with("angry=0.25"), 0.75F);
  EXPECT_EQ(body().color.y, 0.75F);
}

}  // namespace
}  // namespace assay::test
