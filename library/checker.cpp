// Judges buffers in memory, a frame at a time.

#include <fmt/format.h>

#include "api/examination.hpp"
#include "core/limits.hpp"
#include "golden/dump_listing.hpp"
#include "library/frames.hpp"

namespace assay::api {
namespace {

DumpListing::Files list_buffers(const std::vector<Buffer>& buffers) {
  DumpListing::Files files;
  for (const Buffer& buffer : buffers) {
    DumpFile file{"the buffer " + buffer.target, {}, {}};
    within(file.path, [&] {
      const Format own = find_target(buffer.target).format;
      if (files.contains(buffer.target)) fail("is given twice");
      if (buffer.data == nullptr) fail("has no data");
      if (std::max(buffer.bytes, buffer.pitch) > limits::file_bytes) {
        fail("is past the limit of {} bytes", limits::file_bytes);
      }
      file.storage.format = texel_layout(buffer.format.empty() ? name_of(own) : buffer.format);
    });
    file.storage.rows.pitch = buffer.pitch;
    file.storage.bottom_up = buffer.bottom_up;
    file.bytes = {static_cast<const char*>(buffer.data), buffer.bytes};
    files.emplace(buffer.target, std::move(file));
  }
  return files;
}

Failure to_public(const CheckFailure& failure) {
  Failure own{failure.stage, failure.target, std::nullopt, failure.diagnosis,
              fmt::format("frame {}, stage {}, {}: {}", failure.frame, failure.stage,
                          failure.target, failure.description)};
  if (failure.worst) own.pixel = failure.worst->pixel;
  if (failure.worst && !failure.worst->object.empty()) {
    own.message +=
        fmt::format("\n  object {}, material {}", failure.worst->object, failure.worst->material);
  }
  if (!failure.advice.empty()) own.message += "\n  diagnosis: " + failure.advice;
  if (!failure.other_suspects.empty()) {
    own.message +=
        fmt::format("\n  also suspect: {} (not given)", fmt::join(failure.other_suspects, ", "));
  }
  return own;
}

Profile bounds_for(const CheckOptions& options) {
  if (!options.profile.empty()) {
    return within("profile", [&] { return find_profile(options.profile); });
  }
  return unmeasured_profile(within("api", [&] { return from_name<GraphicsApi>(options.api); }));
}

}  // namespace

struct Checker::State {
  explicit State(const CheckOptions& options)
      : workers(options.threads),
        renderer(workers, choose_isa(""), bounds_for(options)),
        external(within("external", [&] { return External(options.external); })),
        warn(or_stderr(options.warn)) {}

  FrameVerdict examine(const assay::Frame& frame, const Dump& dump, bool judged,
                       std::vector<CheckFailure>& failures) {
    const assay::CheckOptions how;
    const auto before = [&](int /*number*/) { return earlier; };
    const CheckCase shared{workers, choose_isa(""), before, dump, external, how, renderer, {}, ""};
    if (frame.stands_alone()) earlier.reset();
    last.reset();
    Examination examination(shared, frame, std::move(history), judged, failures);
    FrameVerdict verdict = examination.run();
    history = examination.carry_on(true);
    earlier = frame;
    return verdict;
  }

  Verdict take(const Frame& frame, const std::vector<Buffer>& buffers, bool judged) {
    const DefaultFloatMode float_mode;
    const Dump dump(frame.number(), list_buffers(buffers));
    if (!last) external.warn_of_unused(frame.state()->frame, warn);
    std::vector<CheckFailure> failures;
    if (frame.state() == last) {
      renderer.resume(start.images);
      history = start.history;
      earlier = start.earlier;
    } else {
      lead_up(std::shared_ptr(last), *frame.state(), [&](const assay::Frame& own) {
        examine(own, Dump(own.number, {}), false, failures);
      });
      start = {renderer.history(), history, earlier};
    }
    const FrameVerdict found = examine(frame.state()->frame, dump, judged, failures);
    last = frame.state();

    Verdict verdict;
    for (const CheckFailure& failure : failures) verdict.failures.push_back(to_public(failure));
    for (const TargetVerdict& target : found.targets) {
      (target.outcome <= Outcome::failed ? verdict.checked : verdict.unchecked)
          .push_back(target.target);
    }
    if (verdict.checked.empty()) {
      verdict.failures.emplace_back().message =
          fmt::format("frame {}: there is nothing to check", frame.number());
    }
    return verdict;
  }

  Workers workers;
  assay::Renderer renderer;
  External external;
  Warn warn;
  LooseHistory history;
  /// For diagnosing a lag.
  std::optional<assay::Frame> earlier;
  std::shared_ptr<const Frame::State> last;

  /// What `last` started from, so that it can be checked again.
  struct Start {
    History images;
    LooseHistory history;
    std::optional<assay::Frame> earlier;
  } start;
};

Checker::Checker(const CheckOptions& options) : state_(std::make_unique<State>(options)) {}
Checker::~Checker() = default;
Checker::Checker(Checker&& other) noexcept = default;
Checker& Checker::operator=(Checker&& other) noexcept = default;

Verdict Checker::check(const Frame& frame, const std::vector<Buffer>& buffers) {
  return state_->take(frame, buffers, true);
}

void Checker::skip(const Frame& frame, const std::vector<Buffer>& buffers) {
  state_->take(frame, buffers, false);
}

}  // namespace assay::api
