#include <CLI/CLI.hpp>
#include <cstdio>

#include "core/error.hpp"
#include "core/names.hpp"
#include "core/program.hpp"
#include "gpu/report.hpp"
#include "gpu/run.hpp"

namespace assay::gpu {
namespace {

constexpr int exit_not_valid = 1;

constexpr const char* help_example = R"(Example:
  assay export scenes/doll.json -o bundle --size 640x360 --frame 2
  assay-vulkan bundle -o dump --validate
  assay-vulkan bundle --bench)";

int run_program(int argc, char** argv) {
  Options options;
  std::string clock = "auto";
  bool list_devices = false;
  bool as_json = false;

  CLI::App app("Draws an assay bundle on a Vulkan device, and dumps its targets.", "assay-vulkan");
  app.footer(help_example);
  app.add_option("BUNDLE", options.bundle, "A folder that `assay export` wrote")->type_name("");
  app.add_option("-o,--output", options.output, "The dump's folder")->type_name("DIR");
  app.add_option("--frame", options.frames, "The frames to dump. Default: the bundle's choice")
      ->type_name("N|A-B");
  app.add_option("--targets", options.targets, "The targets to dump, with commas between globs")
      ->type_name("GLOB")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--device", options.device, "A part of a device's name, or its index");
  app.add_flag("--list-devices", list_devices, "List the devices, and stop");
  app.add_flag("--validate", options.validate, "Fail at any warning of the validation layer");
  app.add_option("--shaders", options.shaders, "Load its .spv files in place of the embedded ones")
      ->type_name("DIR");
  CLI::Option* bench = app.add_flag("--bench", options.bench, "Time each stage of the last frame");
  app.add_option("--repeats", options.repeats, "Timed runs. Default: 9")
      ->check(CLI::Range(1, 10'000))
      ->needs(bench);
  app.add_option("--clock", clock, "auto, wall or timestamps")->needs(bench);
  app.add_flag("--json", as_json, "Print JSON");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  }

  if (list_devices) {
    fmt::print("{}", describe_devices(Instance().devices(), as_json));
    return 0;
  }
  if (options.bundle.empty()) fail("a BUNDLE is required. See --help");
  if (options.output.empty() && !options.bench) fail("give -o DIR, --bench or both");
  options.clock = within("--clock", [&] { return from_name<Clock>(clock); });

  const Outcome outcome = run(options);
  if (outcome.problems > 0) {
    fmt::print(stderr, "error: validation gave {} warnings or errors\n", outcome.problems);
    return exit_not_valid;
  }
  fmt::print("{}", describe_outcome(outcome, options.output, as_json));
  return 0;
}

}  // namespace
}  // namespace assay::gpu

int main(int argc, char** argv) {
  return assay::exit_status_of([&] { return assay::gpu::run_program(argc, argv); });
}
