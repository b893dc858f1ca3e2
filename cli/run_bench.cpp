#include "cli/run_bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "cli/print.hpp"
#include "cli/report_file.hpp"
#include "cli/trace_lines.hpp"

namespace assay {
namespace {

using BenchJson = nlohmann::ordered_json;

std::optional<double> ratio_of(double part, std::size_t whole) {
  return whole == 0 ? std::nullopt : std::optional(part / static_cast<double>(whole));
}

std::optional<double> lane_use(const Effort& effort) {
  return ratio_of(static_cast<double>(effort.pixels), effort.lanes);
}

/// For each pixel that it shaded.
std::optional<double> material_ns(const Effort& effort) {
  return ratio_of(effort.thread_ms * 1e6, effort.pixels);
}

/// For each pixel of the picture.
double stage_ns(const Effort& effort, const BenchResult& result) {
  return effort.thread_ms * 1e6 / result.size[0] / result.size[1];
}

BenchJson or_null(const std::optional<double>& value) {
  return value ? BenchJson(*value) : BenchJson();
}

BenchJson effort_json(const Effort& effort, const std::optional<double>& ns) {
  return {{"thread_ms", effort.thread_ms},
          {"ns_per_pixel", or_null(ns)},
          {"triangles", effort.triangles},
          {"quads", effort.quads},
          {"pixels", effort.pixels},
          {"lane_use", or_null(lane_use(effort))},
          {"texture_reads", effort.texture_reads}};
}

BenchJson bench_json(const BenchResult& result) {
  BenchJson stages;
  for (const BenchResult::StageCost& stage : result.stages) {
    BenchJson& own = stages[stage.name];
    own = {{"ms", stage.time.ms}, {"noise_ms", or_null(stage.time.noise_ms)}};
    own.update(effort_json(stage.effort, stage_ns(stage.effort, result)));
    own["materials"] = BenchJson::object();
    for (const auto& [name, effort] : stage.materials) {
      own["materials"][name] = effort_json(effort, material_ns(effort));
    }
  }
  BenchJson deformers = BenchJson::object();
  for (const BenchResult::DeformerCost& cost : result.deformers) {
    deformers[cost.name] = {{"ms", cost.ms}, {"in_frame", cost.in_stage}};
  }
  return {{"frame_ms", result.frame.ms},
          {"frame_noise_ms", or_null(result.frame.noise_ms)},
          {"stages", stages},
          {"deformers", deformers},
          {"size", result.size},
          {"triangles", result.triangles},
          {"isa", result.isa},
          {"profile", result.profile},
          {"threads", result.threads},
          {"runs", result.runs}};
}

BenchJson comparison_json(const BenchComparison& comparison) {
  BenchJson changes;
  for (const BenchComparison::Change& change : comparison.changes) {
    changes[change.name] = {{"saved_ms", change.before.ms},
                            {"ms", change.now.ms},
                            {"margin_ms", or_null(change.margin_ms)},
                            {"verdict", change.verdict}};
  }
  return changes;
}

std::string figure(const std::optional<double>& value, int decimals, double scale = 1) {
  return value ? fmt::format("{:.{}f}", *value * scale, decimals) : "";
}

/// The columns from "thread ms" on.
std::string effort_columns(const Effort& effort, const std::optional<double>& ns) {
  const auto count = [](std::size_t n) { return n == 0 ? "" : std::to_string(n); };
  return fmt::format("{:10.2f}{:>10}{:>11}{:>10}{:>9}{:>15}", effort.thread_ms, figure(ns, 1),
                     count(effort.triangles), count(effort.quads), figure(lane_use(effort), 0, 100),
                     count(effort.texture_reads));
}

constexpr std::string_view effort_heading =
    " thread ms  ns/pixel  triangles     quads  lanes %  texture reads";

void print_stages(const BenchResult& result) {
  fmt::print("{:<12}{:>9}{:>8}{}\n", "stage", "ms", "noise", effort_heading);
  const auto timed = [](std::string_view name, const Timing& time) {
    return fmt::format("{:<12}{:9.2f}{:>8}", name, time.ms, figure(time.noise_ms, 2));
  };
  for (const BenchResult::StageCost& stage : result.stages) {
    print_line(timed(stage.name, stage.time) +
               effort_columns(stage.effort, stage_ns(stage.effort, result)));
  }
  print_line(timed("frame", result.frame));
}

/// The dearest first.
void print_materials(const BenchResult& result) {
  struct Row {
    std::string stage;
    std::string material;
    Effort effort;
  };
  std::vector<Row> rows;
  for (const BenchResult::StageCost& stage : result.stages) {
    for (const auto& [name, effort] : stage.materials) rows.push_back({stage.name, name, effort});
  }
  if (rows.empty()) return;
  std::ranges::stable_sort(rows, std::greater{},
                           [](const Row& row) { return row.effort.thread_ms; });
  constexpr std::size_t most = 20;
  fmt::print("\n{:<29}{}  material\n", "stage", effort_heading);
  for (const Row& row : std::span(rows).first(std::min(most, rows.size()))) {
    fmt::print("{:<29}{}  {}\n", row.stage, effort_columns(row.effort, material_ns(row.effort)),
               printable(row.material));
  }
  if (rows.size() > most) fmt::print("and {} cheaper, which --json lists\n", rows.size() - most);
}

void print_deformers(const BenchResult& result) {
  fmt::print("\n{:<11}{:>8}  runs\n", "deformer", "ms");
  for (const BenchResult::DeformerCost& cost : result.deformers) {
    fmt::print("{:<11}{:8.3f}  {}\n", cost.name, cost.ms,
               cost.in_stage ? "in deform" : "before the frame");
  }
}

void print_comparison(const BenchComparison& comparison) {
  fmt::print("\n{:<12}{:>9}{:>9}{:>9}{:>9}\n", "stage", "saved ms", "ms", "change", "noise");
  for (const BenchComparison::Change& change : comparison.changes) {
    fmt::print("{:<12}{:9.2f}{:9.2f}{:+9.2f}{:>9}  {}\n", change.name, change.before.ms,
               change.now.ms, change.now.ms - change.before.ms, figure(change.margin_ms, 2),
               change.verdict);
  }
}

}  // namespace

void run_bench(const std::filesystem::path& input, const BenchRequest& request,
               const Options& options, bool as_json) {
  std::optional<SavedRun> saved;
  if (!request.saved_run.empty()) saved = read_saved_run(request.saved_run);
  ReportFile trace(request.trace);
  ReportFile heat_map(request.heat_map);
  const BenchResult result = bench(input, request.repeats, heat_map.wanted(), options);
  if (trace.wanted()) trace.write(format_timeline(result));
  if (heat_map.wanted()) heat_map.write(result.heat_map);
  const BenchComparison comparison = saved ? compare(*saved, result) : BenchComparison{};
  for (const std::string& difference : comparison.differences) {
    options.warn(request.saved_run.string() + ": " + printable(difference));
  }

  if (as_json) {
    BenchJson json = bench_json(result);
    if (saved) json["comparison"] = comparison_json(comparison);
    if (heat_map.wanted()) {
      const BenchResult::Tiles& tiles = result.tiles;
      json["tiles"] = {{"side", tiles.side}, {"count", tiles.count}, {"ms", tiles.ms}};
    }
    return print_json(json);
  }
  fmt::print("{}x{}, {}, {}, {}, {}, median of {}\n\n", result.size[0], result.size[1],
             counted(result.triangles, "triangle"), result.profile, result.isa,
             counted(result.threads, "thread"), counted(result.runs, "run"));
  print_stages(result);
  print_materials(result);
  print_deformers(result);
  if (saved) print_comparison(comparison);
  if (heat_map.wanted()) {
    fmt::print("\n{}: from dark blue at 0 through red to yellow at {:.3f} ms a tile\n",
               request.heat_map.string(), std::ranges::max(result.tiles.ms));
  }
}

}  // namespace assay
