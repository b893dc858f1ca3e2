#include "cli/trace_lines.hpp"

#include <fmt/format.h>

#include <bit>

namespace assay {
namespace {

std::string listed(const std::vector<std::string>& parts) {
  return parts.size() == 1 ? parts[0] : fmt::format("({})", fmt::join(parts, ", "));
}

int hex_digits_of(const TraceNode& node) {
  const auto* const format = node.fact<std::string>("format");
  if (format == nullptr) return 0;
  if (*format == "s8") return 2;
  if (*format == "rgba16f") return 4;
  return *format == "d32" ? 8 : 0;
}

struct FactWords {
  const std::string& key;
  /// For codes that are patterns of bits, and 0 for those that count.
  int hex_digits;

  std::string operator()(bool holds) const { return holds ? key : "not " + key; }
  std::string operator()(std::int64_t number) const {
    return key.starts_with("stencil") ? fmt::format("{} {:#04x}", key, number)
                                      : fmt::format("{} {}", key, number);
  }
  std::string operator()(float number) const { return fmt::format("{} {:.6g}", key, number); }
  std::string operator()(const std::string& text) const {
    return (key == "fate" || key == "reason" ? "" : key + " ") + printable(text);
  }
  std::string operator()(const TraceFact::Codes& codes) const {
    std::vector<std::string> parts(codes.size());
    std::ranges::transform(codes, parts.begin(), [&](std::int64_t code) {
      return hex_digits > 0 ? fmt::format("0x{:0{}x}", code, hex_digits) : std::to_string(code);
    });
    return key + " " + listed(parts);
  }
};

}  // namespace

std::string bits_of(float value) {
  return fmt::format("{:#010x}", std::bit_cast<std::uint32_t>(value));
}

std::string printable(const std::string& text) {
  std::string result;
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    result += code < 0x20 || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, c);
  }
  return result;
}

std::string label_of(const TraceNode& node) {
  using Kind = TraceNode::Kind;
  const bool plain = node.kind == Kind::stage || node.kind == Kind::group ||
                     node.kind == Kind::value || node.kind == Kind::tap;
  return plain ? node.name : fmt::format("{} {}", name_of(node.kind), printable(node.name));
}

std::string content_of(const TraceNode& node, bool bits, bool verbose) {
  std::vector<std::string> decimals;
  std::vector<std::string> words;
  for (const float part : node.value) {
    decimals.push_back(fmt::format("{}", part));
    words.push_back(bits_of(part));
  }
  std::vector<std::string> facts;
  for (const TraceFact& fact : node.facts) {
    if (verbose || !fact.detail) {
      facts.push_back(std::visit(FactWords{fact.key, hex_digits_of(node)}, fact.value));
    }
  }

  std::vector<std::string> pieces;
  if (!decimals.empty()) pieces.push_back(listed(decimals));
  if (!decimals.empty() && bits) pieces.push_back(fmt::format("{}", fmt::join(words, " ")));
  if (!facts.empty()) pieces.push_back(fmt::format("{}", fmt::join(facts, ", ")));
  if (node.kind == TraceNode::Kind::stage && node.children.empty()) {
    pieces.emplace_back("not read by this pixel");
  }
  return fmt::format("{}", fmt::join(pieces, "  "));
}

std::string heading_of(const FrameTrace& trace) {
  return fmt::format("pixel ({}, {}) of frame {}", trace.pixel[0], trace.pixel[1], trace.frame);
}

std::string warning_of(const NonFinite& first) {
  return printable(fmt::format("the first NaN or infinity came from {}, and shows at {}",
                               first.operation, fmt::join(first.path, " > ")));
}

}  // namespace assay
