// Each software driver's profile against the driver itself.
#include "golden/agreement.hpp"

#include "tests/gpu/vulkan.hpp"

namespace assay::test {
namespace {

using DriverAgreement = OnDriver;

TEST_P(DriverAgreement, TheDollIsDrawnAlikeUnderTheDriversProfile) {
  options.size = {480, 270};
  options.frames = {1, 1};
  options.profile = GetParam();
  dump(source_file("scenes/doll.json"));
  const Targets own = last_frame(files / "bundle");
  Targets dumped;
  for (const TargetInfo& target : targets_of({})) {
    dumped.*target.image =
        read_image(files / "dump" / target_file(1, target.name, target.format), target.format);
  }
  const auto share = [&](const char* name, std::size_t Agreement::*part) {
    const Agreement found = measure_where_drawn(find_target(name), own, dumped);
    return static_cast<double>(found.*part) / static_cast<double>(found.texels);
  };
  EXPECT_GE(share("gbuffer.stencil", &Agreement::identical), 0.9999);
  EXPECT_GE(share("gbuffer.category", &Agreement::identical), 0.9999);
  EXPECT_GE(share("gbuffer.id", &Agreement::identical), 0.9999);
  EXPECT_GE(share("gbuffer.albedo", &Agreement::within_one), 0.999);
  EXPECT_GE(share("gbuffer.aux", &Agreement::within_one), 0.999);
  EXPECT_GE(share("gbuffer.normal", &Agreement::within_one), 0.99);
  EXPECT_GE(share("final.color", &Agreement::within_one), 0.99);
}

INSTANTIATE_TEST_SUITE_P(, DriverAgreement, ::testing::Values("lavapipe", "swiftshader"),
                         parameter_as_name);

}  // namespace
}  // namespace assay::test
