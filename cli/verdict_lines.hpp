// A verdict in words, for the terminal, JUnit and the page alike.
#pragma once

#include "cli/verdict_summary.hpp"

namespace assay {

/// For any POSIX shell. With `visible`, control characters are written as bash's $'\x0a'.
std::string shell_command(std::span<const std::string> words, bool visible);

/// The device, and the bounds that it was judged by.
std::string bounds_line(const Verdict& verdict);
std::string closing_line(const Verdict& verdict, const VerdictSummary& summary);
/// A line for each thing that is said, with the targets that it is said of.
std::vector<std::string> remark_lines(std::span<const Remark> remarks, std::size_t frame_count);

std::string failure_heading(const CheckFailure& failure);
/// Each is a label and its text.
std::vector<std::array<std::string, 2>> failure_facts(const CheckFailure& failure);
std::vector<std::string> failure_lines(const CheckFailure& failure);

std::vector<std::string> verdict_lines(const Verdict& verdict);
/// Without the trace.
std::vector<std::string> verdict_lines(const PixelVerdict& verdict);

}  // namespace assay
