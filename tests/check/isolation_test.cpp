// Each stage is judged on the candidate's own inputs, and what is external is left alone.
#include "tests/check/checking.hpp"

namespace assay::test {
namespace {

using Isolation = Checking;

constexpr const char* darker_face = "/materials/face/shade_color=[0.8, 0.68, 0.7]";

TEST_F(Isolation, AnErrorIsBlamedOnItsStageAndMaterialAndNoLaterOne) {
  use("face", 64);
  draw({darker_face});
  EXPECT_THAT(failing(), ElementsAre("gbuffer.albedo", "gbuffer.aux"));
  EXPECT_EQ(verdict.failures.at(0).worst.value_or(Finding{}).material, "face");
  EXPECT_EQ(on("final.color").identical, 64 * 64);
}

TEST_F(Isolation, TaaIsJudgedOnTheCandidatesHistory) {
  use("taa", 32, 12);
  draw({"/objects/0/material/color=[1, 0.8, 0.7]"});
  EXPECT_THAT(failing(), ElementsAre("gbuffer.albedo", "gbuffer.aux"));
  EXPECT_EQ(on("taa.color").identical, 32 * 32);

  draw({"/taa/history_weight=0.89"});
  EXPECT_THAT(failing(), ElementsAre("taa.color"));
}

TEST_F(Isolation, TheSensorsStateIsJudgedOnTheCandidatesSamples) {
  use("sensor", 48);
  how.survey_all = true;
  draw({"/sun/direction=[0, -1, 0.1]"});
  EXPECT_THAT(failing(), Contains("sensor.samples"));
  EXPECT_EQ(on("sensor.state").identical, on("sensor.state").texels);
  EXPECT_EQ(on("sensor.state").survey.leaks, 0);
}

TEST_F(Isolation, TheFinalImageAloneIsCheckedAndTheEarlierStagesAreSuspects) {
  use("face", 64);
  how.profile = "neutral";
  options.profile = "neutral";
  draw({}, {"final.color"});
  EXPECT_THAT(failing(), IsEmpty());
  EXPECT_EQ(on("gbuffer.albedo").outcome, Outcome::unchecked);

  draw({darker_face}, {"final.color"});
  const CheckFailure failure = first_failure();
  EXPECT_EQ(failure.stage, "final");
  EXPECT_THAT(failure.other_suspects, Contains("gbuffer"));
}

TEST_F(Isolation, AnExternalMaterialIsLeftAloneAndNoOther) {
  use("face", 64);
  draw({darker_face});
  how.external = {"material:face"};
  EXPECT_THAT(failing(), IsEmpty());
  EXPECT_GT(on("gbuffer.albedo").unchecked, 100);
  how.external = {"material:eye"};
  EXPECT_THAT(failing(), ElementsAre("gbuffer.albedo", "gbuffer.aux"));
}

TEST_F(Isolation, AnExternalChannelIsLeftAloneAndNoOther) {
  use("face", 64);
  draw({darker_face});
  how.external = {"gbuffer.albedo.r", "gbuffer.aux"};
  EXPECT_THAT(failing(), IsEmpty());
  EXPECT_THAT(on("gbuffer.albedo").note, HasSubstr("channel r is external"));
  how.external = {"gbuffer.albedo.a", "gbuffer.aux"};
  EXPECT_THAT(failing(), ElementsAre("gbuffer.albedo"));
}

TEST_F(Isolation, AnUnknownExternalIsAnErrorWithASuggestion) {
  use("face", 16);
  draw({}, {"final.color"});
  how.external = {"lightning"};
  EXPECT_THAT(error_of([&] { judge(); }), AllOf(HasSubstr("lightning"), HasSubstr("\"lighting\"")));
}

TEST_F(Isolation, ANamedValueIsCheckedAlone) {
  use("face", 64);
  watched = {"face_light"};
  const auto draw_value = [&](const std::vector<std::string>& mistakes) {
    draw(mistakes, {"final.color"});
    fs::remove(file_of("final.color"));
  };
  draw_value({darker_face});
  EXPECT_THAT(failing(), IsEmpty());
  EXPECT_GT(on("face_light").texels, 500);

  draw_value({"/materials/face/steepness=20.2"});
  EXPECT_THAT(failing(), ElementsAre("face_light"));
  EXPECT_EQ(verdict.failures.at(0).stage, "gbuffer");
}

TEST_F(Isolation, TheVerdictIsTheSameOnAnyNumberOfThreads) {
  use("cloth", 64);
  draw({"/materials/cloth/shade_threshold=0.56"}, {"gbuffer.*"});
  options.threads = 1;
  const CheckFailure alone = first_failure();
  options.threads = 5;
  EXPECT_EQ(first_failure().description, alone.description);
}

}  // namespace
}  // namespace assay::test
