#include "cli/report_page.hpp"

#include <fmt/core.h>
#include <page.hpp>

#include "cli/print.hpp"
#include "cli/trace_json.hpp"
#include "cli/verdict_json.hpp"
#include "cli/verdict_lines.hpp"

namespace assay {
namespace {

std::string png_url(std::string_view png) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = "data:image/png;base64,";
  for (std::size_t at = 0; at < png.size(); at += 3) {
    const std::string_view part = png.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < part.size(); ++i) bits |= (part[i] & 0xFFU) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) {
      url += i <= part.size() ? digits[(bits >> (18 - 6 * i)) & 63] : '=';
    }
  }
  return url;
}

Ordered failure_for_page(const CheckFailure& failure) {
  Ordered json{{"heading", failure_heading(failure)},
               {"description", failure.description},
               {"facts", Ordered::array()},
               {"traces", Ordered::array()}};
  for (const auto& fact : failure_facts(failure)) json["facts"].emplace_back(fact);
  for (const FrameTrace& trace : failure.trace) {
    json["traces"].push_back(trace_for_page(trace, false));
  }
  if (failure.worst) json["pixel"] = failure.worst->pixel;
  if (const auto& pictures = failure.pictures) {
    json["pictures"] = {{"size", pictures->size},
                        {"golden", png_url(pictures->golden)},
                        {"candidate", png_url(pictures->candidate)},
                        {"difference", png_url(pictures->difference)},
                        {"legend", pictures->legend}};
  }
  return json;
}

}  // namespace

std::string report_page(const Verdict& verdict, const std::string& title) {
  const VerdictSummary summary = summarise(verdict);
  Ordered data{{"title", title},
               {"closing", closing_line(verdict, summary)},
               {"bounds", bounds_line(verdict)},
               {"size", verdict.size},
               {"stages", verdict_json(verdict)["stages"]},
               {"unchecked", remark_lines(summary.unchecked, verdict.frames.size())},
               {"notes", remark_lines(summary.notes, verdict.frames.size())},
               {"failures", Ordered::array()}};
  for (const CheckFailure& failure : verdict.failures) {
    data["failures"].push_back(failure_for_page(failure));
  }
  // With no "<" in it, nothing in a user's name can end the element that holds the data.
  const std::string text =
      replaced(data.dump(-1, ' ', false, Ordered::error_handler_t::replace), "<", "\\u003c");
  return fmt::format(page::report_html, page::trace_css, page::report_css, text, page::trace_js,
                     page::report_js);
}

}  // namespace assay
