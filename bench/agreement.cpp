// assay_agreement BUNDLE DUMP PROFILE
//
// For each target of the bundle's chosen frame, prints how far a whole dump agrees with assay: the
// texels, those identical, those within one code, the largest difference, and its x and y.

#include "golden/agreement.hpp"

#include <cstdio>

#include "api/run.hpp"
#include "golden/exact_check.hpp"

int main(int argc, char** argv) {
  using namespace assay;
  try {
    if (argc != 4) fail("usage: assay_agreement BUNDLE DUMP PROFILE");
    Options options;
    options.profile = argv[3];
    Run(argv[1], options).for_each_frame([&](const Frame& frame, const Renderer& renderer) {
      Targets dump;
      for (const TargetInfo& target : targets_of(frame.stages)) {
        dump.*target.image = read_image(
            argv[2] / target_file(frame.number, target.name, target.format), target.format);
      }
      for (const TargetInfo& target : targets_of(frame.stages)) {
        const Agreement found = measure_where_drawn(target, renderer.targets(), dump);
        const auto [x, y] = found.worst.value_or(Vec2<int>{-1, -1});
        fmt::print("{} {} {} {} {} {} {}\n", target.name, found.texels, found.identical,
                   found.within_one, found.largest, x, y);
      }
    });
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}
