// same_stages
//
// Prints a hash of every target of a few frames under each profile, and of the primitives, once it
// has checked that every ISA of this build gives them. It reads and writes no file, so it builds
// where the libraries for those are missing.
#include <fmt/format.h>

#include <algorithm>
#include <cfenv>
#include <cstdio>
#include <set>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/names.hpp"
#include "pipeline/renderer.hpp"
#include "tests/same_bits/primitives.hpp"
#include "tests/same_bits/still_life.hpp"

namespace assay::test {
namespace {

bool rows_are_alike(const Image& image) {
  const std::span<const std::uint8_t> top = image.row(0);
  for (int y = 1; y < image.size().height; ++y) {
    if (!std::ranges::equal(top, image.row(y))) return false;
  }
  return true;
}

bool is_blank(const Image& image) {
  const std::span<const std::uint8_t> top = image.row(0);
  return rows_are_alike(image) &&
         std::equal(top.begin() + std::ssize(top) / image.size().width, top.end(), top.begin());
}

/// Equal hashes would say nothing of a stage that had no work.
void require_work(const Frame& frame, const Targets& targets) {
  for (const TargetInfo& target : all_targets) {
    if (is_blank(targets.*target.image)) fail("{} is blank", target.name);
  }
  std::set<float> seen;
  for (int y = 0; y < frame.size.height; ++y) {
    for (int x = 0; x < frame.size.width; ++x) seen.insert(targets.id.load(x, y).r);
  }
  for (const Draw& draw : frame.draws) {
    if (!common(frame.materials[draw.material]).blends() &&
        !seen.contains(static_cast<float>(draw.object))) {
      fail("object {} is not in the picture", draw.object);
    }
  }
  std::set<std::string> colors;
  for (const Image* image : {&targets.lighting, &targets.effects, &targets.edge, &targets.taa}) {
    colors.insert(hash_texels(*image));
  }
  if (colors.size() < 4) fail("a stage left the colours as they were");
}

std::string hash_stages(std::span<const Frame> frames, const Profile& profile, Isa isa,
                        int threads) {
  const Workers workers(threads);
  Renderer renderer(workers, isa, profile);
  std::string lines;
  for (const Frame& frame : frames) {
    renderer.render(frame);
    for (const TargetInfo& target : all_targets) {
      lines += fmt::format("{} {} {} {}\n", hash_texels(renderer.targets().*target.image),
                           name_of(profile.device), frame.number, target.name);
    }
  }
  require_work(frames.back(), renderer.targets());
  return lines;
}

void require_same(std::string_view own, std::string_view scalar, Isa isa) {
  if (own == scalar) return;
  const std::size_t at = std::ranges::mismatch(own, scalar).in1 - own.begin();
  const std::string_view rest = own.substr(own.substr(0, at).rfind('\n') + 1);
  fail("{} differs from scalar, first at {}", name_of(isa), rest.substr(0, rest.find('\n')));
}

/// By a sum, as `fegetround` may ask another unit than the one that adds floats.
bool rounds_upward() {
  const volatile float tiny = 0x1p-30F;
  return 1 + tiny > 1;
}

void print_hashes() {
  const std::vector<Isa> isas = available_isas();
  const std::span<const Isa> vector_isas = std::span(isas).subspan(1);
  const std::string primitives = probe_primitives<Isa::scalar>();
  for (const Isa isa : vector_isas) {
    require_same(with_isa(isa, [](auto tag) { return probe_primitives<tag()>(); }), primitives,
                 isa);
  }
  std::fputs(primitives.c_str(), stdout);

  for (const Profile& profile : all_profiles) {
    const std::vector<Frame> frames = still_life({.reversed_z = profile.device == Device::nvidia});
    const std::string scalar = hash_stages(frames, profile, Isa::scalar, 1);
    // Neither the threads nor the caller's rounding mode may matter.
    std::fesetround(FE_UPWARD);
    for (const Isa isa : vector_isas) {
      require_same(hash_stages(frames, profile, isa, 3), scalar, isa);
    }
    if (!rounds_upward()) fail("the caller's rounding mode was not restored");
    std::fesetround(FE_TONEAREST);
    std::fputs(scalar.c_str(), stdout);
  }
  for (const Isa isa : vector_isas) {
    std::fputs(fmt::format("{}: the same bits as scalar\n", name_of(isa)).c_str(), stderr);
  }
}

}  // namespace
}  // namespace assay::test

int main() {
  try {
    assay::test::print_hashes();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
