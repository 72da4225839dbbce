#include "session/transcripts/reports.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/visible.hpp"

namespace typein::transcripts {
namespace {

std::string xml(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool markup = std::string_view("&<>\"").find(c) != std::string_view::npos;
    escaped += markup ? fmt::format("&#{};", int{c}) : std::string{c};
  }
  return escaped;
}

std::size_t count_reached(const std::map<int, CoveredLine>& lines) {
  return std::ranges::count_if(lines, [](const auto& line) { return line.second.reached; });
}

std::string figure(std::string_view name, std::size_t reached, std::size_t all) {
  return fmt::format("{}: {} of {} lines reached ({}%)\n", name, reached, all,
                     all == 0 ? 100 : 100 * reached / all);
}

}  // namespace

void Results::add(Result result) {
  constexpr std::size_t most_report_bytes = std::size_t{4} << 20;
  report_bytes_ += result.report.size();
  if (report_bytes_ > most_report_bytes) {
    result.report.resize(result.report.find('\n') + 1);
    result.report.shrink_to_fit();
  }
  tests_.push_back(std::move(result));
}

std::size_t Results::count(Verdict::Kind kind) const {
  return std::ranges::count(tests_, kind, &Result::kind);
}

std::string junit_report(const Results& results) {
  using enum Verdict::Kind;
  std::string text = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="typein" tests="{}" failures="{}" errors="{}">
)",
                                 results.tests().size(), results.count(Failed), results.count(Unusable));
  for (const auto& [name, kind, report, seconds] : results.tests()) {
    text += fmt::format(R"(  <testcase classname="typein" name="{0}" file="{0}" time="{1:.3f}")",
                        xml(visible(name)), seconds);
    text += kind == Passed ? "/>\n"
                           : fmt::format(">\n    <{0} message=\"{1}\">{2}</{0}>\n  </testcase>\n",
                                         kind == Failed ? "failure" : "error",
                                         xml(report.substr(0, report.find('\n'))), xml(report));
  }
  text += "</testsuite>\n";
  return text;
}

std::string coverage_report(const Coverage& coverage) {
  std::string missed;
  std::string figures;
  std::size_t reached = 0;
  std::size_t all = 0;
  for (const auto& [file, lines] : coverage) {
    for (const auto& [row, line] : lines) {
      if (!line.reached)
        missed += visible(fmt::format("{}:{}: not reached: {}", file, row, line.text)) + '\n';
    }
    figures += figure(visible(file), count_reached(lines), lines.size());
    reached += count_reached(lines);
    all += lines.size();
  }
  return missed + figures + (coverage.size() == 1 ? "" : figure("in all", reached, all));
}

std::string lcov_report(const Coverage& coverage) {
  std::string text;
  for (const auto& [file, lines] : coverage) {
    text += fmt::format("SF:{}\n", visible(file));
    for (const auto& [row, line] : lines) text += fmt::format("DA:{},{:d}\n", row, line.reached);
    text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", lines.size(), count_reached(lines));
  }
  return text;
}

}  // namespace typein::transcripts
