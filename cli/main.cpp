// The `assay` command line.

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/arguments.hpp"
#include "cli/bake_commands.hpp"
#include "cli/judge.hpp"
#include "cli/print.hpp"
#include "cli/print_trace.hpp"
#include "cli/progress_line.hpp"
#include "cli/run_bench.hpp"
#include "cli/run_suite.hpp"
#include "cli/verdict_json.hpp"
#include "cli/viewer.hpp"
#include "core/program.hpp"

namespace assay {
namespace {

class CommandLine {
 public:
  CommandLine() {
    options_.warn = [this](const std::string& warning) {
      progress_.clear();
      fmt::print(stderr, "warning: {}\n", warning);
    };
    options_.progress = [this](const std::optional<Progress>& progress) {
      progress ? progress_.show(*progress) : progress_.clear();
    };
    app_.set_version_flag("--version", describe_version);
    app_.require_subcommand(1);
    app_.footer(
        "Examples:\n"
        "  assay render avatar.vrm -o golden      write a golden set\n"
        "  assay check golden dump                name the stage of your backend that is wrong\n"
        "  assay pixel avatar.vrm 512 300         see why a pixel has its colour\n"
        "  assay bench avatar.vrm                 see what each stage costs\n"
        "  assay check --help                     list a command's options\n\n"
        "Exit status: 0 success, 1 a check failed, 2 bad input or a changed reference.");
    add_render();
    add_check();
    add_suite();
    add_pixel();
    add_view();
    add_bench();
    add_export();
    add_bake_commands(app_, options_);
    app_.add_subcommand("schema", "Print the JSON Schema of scene files")
        ->callback([] { fmt::print("{}", describe_scenes()); })
        ->footer("Example: assay schema > scene.schema.json");
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? success : bad_input;
    }
    return status_;
  }

 private:
  CLI::App& add_scene_command(const std::string& name, const std::string& purpose,
                              const std::string& example) {
    CLI::App& command = *app_.add_subcommand(name, purpose);
    command.footer("Example: assay " + name + " " + example);
    add_size(command, options_);
    add_threads(command, options_);
    add_frames(command, options_, "By default the last. Earlier ones still run, for the history");
    add_overrides(command, options_);
    add_isa(command, options_);
    command.add_option("--profile", options_.profile, "The device's fixed functions")
        ->capture_default_str();
    add_json(command, reports_.json);
    return command;
  }

  void add_input(CLI::App& command) {
    command
        .add_option("input", input_,
                    "A scene, a bundle, or a .gltf, .glb, .vrm, .obj or .unity.json")
        ->required();
  }

  void add_render() {
    CLI::App& command =
        add_scene_command("render", "Write a golden set", "avatar.vrm -o out --size 1920x1080");
    add_input(command);
    command.add_option("-o,--output", output_, "The set's folder")->required();
    add_target_choice(command, options_);
    add_list(command, "--watch", options_.watched, "NAME[@STAGE]",
             "Also write this traced value as an image")
        ->delimiter(',');
    command.callback([this] { print(render(input_, output_, options_), output_, reports_.json); });
  }

  void add_check() {
    CLI::App& command = add_scene_command("check", "Judge a dump or a set by the golden images",
                                          "golden dump --report report.html");
    command.add_option("golden", input_, "A golden set, or an input to render")->required();
    add_path(command, "candidate", candidate_, "TEXT", "A dump, or another set")->required();
    command.get_option("--profile")
        ->description("The candidate's device. By default the dump says")
        ->default_str("");
    add_target_choice(command, options_);
    CLI::Option* const exact = command.add_flag("--exact")->description("Allow no difference");
    for (CLI::Option* const flag : add_judging(command, how_)) flag->excludes(exact);
    command.add_flag("--survey", how_.survey_all, "Measure the legal ranges at every pixel")
        ->excludes(exact);
    add_path(command, "--junit", reports_.junit, "FILE", "Write JUnit XML");
    add_path(command, "--report", reports_.html, "FILE", "Write an HTML page")->excludes(exact);
    command.callback([this, exact] {
      status_ = *exact ? judge_exactly(input_, candidate_, options_, reports_)
                       : judge(input_, candidate_, how_, options_, reports_);
    });
  }

  void add_suite() {
    CLI::App& command = *app_.add_subcommand("suite", "Check many scenes, and their hashes");
    command.footer("Example: assay suite suite.json --candidates dumps --shard 1/4");
    command.add_option("file", input_, "The suite")->required();
    const auto keep_shard = [this](const std::string& text) {
      suite_.shard = parse_pair<int>("--shard", text, '/', false, "I/N");
    };
    command.add_option_function<std::string>("--shard", keep_shard, "Only part I of N, from 1")
        ->type_name("I/N");
    CLI::Option* const update = command.add_flag("--update")->description("Write the hashes");
    CLI::Option* const dry_run =
        command.add_flag("--dry-run")->description("Only list what has changed")->needs(update);
    add_path(command, "--candidates", suite_.candidates, "DIR", "Judge DIR/NAME for each case")
        ->excludes(update);
    command.add_option("--profile")->description("The candidates' device")->excludes(update);
    for (CLI::Option* const flag : add_judging(command, suite_.how)) flag->excludes(update);
    add_threads(command, options_);
    add_json(command, reports_.json);
    add_path(command, "--junit", reports_.junit, "FILE", "Write JUnit XML");
    add_path(command, "--report", reports_.html, "DIR", "Write a page for each case that fails")
        ->excludes(update);
    command.callback([this, update, dry_run] {
      using Mode = SuiteOptions::Mode;
      if (*update) suite_.mode = *dry_run ? Mode::dry_run : Mode::update;
      status_ = run_suite(input_, suite_, options_, reports_);
    });
  }

  void add_pixel() {
    CLI::App& command = add_scene_command("pixel", "Trace one pixel's whole path",
                                          "scene.json 120 64 --stage gbuffer");
    add_input(command);
    command.add_option("x", query_.pixel[0], "The column, from 0 at the left")->required();
    command.add_option("y", query_.pixel[1], "The row, from 0 at the top")->required();
    add_list(command, "--stage", query_.stages, "NAME", "Only these stages")->delimiter(',');
    command.add_flag("-v,--verbose", verbose_,
                     "Also vertices, derivatives, texels and the fragments that lost");
    command.add_option("--follow", query_.follow, "Go back through this many frames of history")
        ->type_name("N");
    add_list(command, "--against", against_, "PROFILE|INPUT|/POINTER=VALUE",
             "Compare with the same pixel after this change");
    CLI::Option* const candidate =
        add_path(command, "--candidate", candidate_, "DUMP", "Judge this dump at the pixel")
            ->excludes("--against");
    command.add_option("--target", target_, "The target whose texel X and Y name")
        ->needs(candidate);
    for (CLI::Option* const flag : add_judging(command, how_)) flag->needs(candidate);
    command.callback([this] {
      if (!candidate_.empty()) return judge_pixel();
      if (against_.empty()) {
        return print(trace_pixel(input_, query_, options_), verbose_, reports_.json);
      }
      print(trace_pixel_against(input_, query_, options_, against_), verbose_, reports_.json);
    });
  }

  void judge_pixel() {
    const PixelVerdict verdict = check_pixel(input_, candidate_, query_, target_, how_, options_);
    print(verdict, query_, options_, verbose_, reports_.json);
    if (!passed(verdict)) status_ = check_failed;
  }

  void add_view() {
    CLI::App& command = add_scene_command("view", "Serve a page on which to click pixels",
                                          "scene.json --port 8080");
    add_input(command);
    command.add_option("--port", port_, "On 127.0.0.1. By default any that is free")
        ->check(CLI::Range(0, 65535));
    command.callback([this] { serve_viewer(input_, options_, port_, reports_.json); });
  }

  void add_bench() {
    CLI::App& command = add_scene_command("bench", "Measure the cost of each stage and material",
                                          "scene.json --threads 1");
    add_input(command);
    command.add_option("--repeats", bench_.repeats, "Timed runs of each frame")
        ->check(CLI::Range(1, 10000))
        ->capture_default_str();
    add_path(command, "--compare", bench_.saved_run, "FILE",
             "Compare with what --json gave before");
    add_path(command, "--trace", bench_.trace, "FILE", "Write a timeline for Perfetto or Chrome");
    add_path(command, "--heat-map", bench_.heat_map, "FILE", "Write a PNG of each tile's cost");
    command.callback([this] { run_bench(input_, bench_, options_, reports_.json); });
  }

  void add_export() {
    CLI::App& command = add_scene_command("export", "Write a bundle for a GPU backend to draw",
                                          "scene.json -o bundle --frame 2");
    add_input(command);
    command.add_option("-o,--output", output_, "The bundle's folder")->required();
    command.callback(
        [this] { print(export_bundle(input_, output_, options_), output_, reports_.json); });
  }

  CLI::App app_{"A CPU reference renderer for stylised character pipelines", "assay"};
  ProgressLine progress_;
  Options options_;
  std::string input_;
  std::string output_;
  Reports reports_;
  std::filesystem::path candidate_;
  CheckOptions how_;
  SuiteOptions suite_;
  std::string target_;
  PixelQuery query_;
  std::vector<std::string> against_;
  bool verbose_ = false;
  int port_ = 0;
  BenchRequest bench_;
  int status_ = success;
};

}  // namespace
}  // namespace assay

int main(int argc, char** argv) {
  return assay::exit_status_of([&] { return assay::CommandLine().run(argc, argv); });
}
