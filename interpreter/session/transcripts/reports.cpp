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

struct Tally {
  std::size_t lines = 0;
  std::size_t reached = 0;
  std::size_t branches = 0;
  std::size_t taken = 0;

  void add(const CoveredLine& line) {
    ++lines;
    reached += line.reached ? 1 : 0;
    for (const CoveredFork& fork : line.forks) {
      branches += fork.taken.size();
      taken += std::ranges::count(fork.taken, true);
    }
  }
};

std::string figure(std::string_view name, std::size_t part, std::size_t all, std::string_view what) {
  return fmt::format("{}: {} of {} {} ({}%)\n", name, part, all, what, all == 0 ? 100 : 100 * part / all);
}

std::string figures_of(std::string_view name, const Tally& tally) {
  return figure(name, tally.reached, tally.lines, "lines reached") +
         (tally.branches == 0 ? "" : figure(name, tally.taken, tally.branches, "branches taken"));
}

/// Such as "never true". Empty if all its branches were taken.
std::string gap_in(const CoveredFork& fork) {
  if (!fork.reached) return "never ran";
  std::vector<std::size_t> missed;
  for (std::size_t way = 0; way < fork.taken.size(); ++way) {
    if (!fork.taken[way]) missed.push_back(way + 1);
  }
  if (missed.empty()) return {};
  if (fork.is_if) return fork.taken[vm::Branch::if_true] ? "never false" : "never true";
  return fmt::format("never chose {}", fmt::join(missed, ", "));
}

/// What the tests have missed in a line. Empty for nothing.
std::string gaps_in(const CoveredLine& line) {
  if (!line.reached) return "not reached";
  std::vector<std::string> gaps;
  for (auto fork = line.forks.begin(); fork != line.forks.end(); ++fork) {
    const std::string gap = gap_in(*fork);
    if (gap.empty()) continue;
    std::string name = fork->is_if ? "IF" : "ON";
    if (std::ranges::count(line.forks, fork->is_if, &CoveredFork::is_if) > 1)
      name += fmt::format(" {}",
                          std::ranges::count(line.forks.begin(), fork + 1, fork->is_if, &CoveredFork::is_if));
    gaps.push_back(fmt::format("{} {}", name, gap));
  }
  return fmt::to_string(fmt::join(gaps, "; "));
}

std::string lcov_branches(int row, const CoveredLine& line) {
  std::string text;
  for (std::size_t block = 0; block < line.forks.size(); ++block) {
    const CoveredFork& fork = line.forks[block];
    for (std::size_t way = 0; way < fork.taken.size(); ++way) {
      const char count = fork.taken[way] ? '1' : '0';
      text += fmt::format("BRDA:{},{},{},{}\n", row, block, way, fork.reached ? count : '-');
    }
  }
  return text;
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
  Tally total;
  for (const auto& [file, lines] : coverage) {
    Tally tally;
    for (const auto& [row, line] : lines) {
      if (const std::string gaps = gaps_in(line); !gaps.empty())
        missed += visible(fmt::format("{}:{}: {}: {}", file, row, gaps, line.text)) + '\n';
      tally.add(line);
      total.add(line);
    }
    figures += figures_of(visible(file), tally);
  }
  return missed + figures + (coverage.size() == 1 ? "" : figures_of("in all", total));
}

std::string lcov_report(const Coverage& coverage) {
  std::string text;
  for (const auto& [file, lines] : coverage) {
    text += fmt::format("SF:{}\n", visible(file));
    Tally tally;
    for (const auto& [row, line] : lines) {
      text += lcov_branches(row, line);
      tally.add(line);
    }
    text += fmt::format("BRF:{}\nBRH:{}\n", tally.branches, tally.taken);
    for (const auto& [row, line] : lines) text += fmt::format("DA:{},{:d}\n", row, line.reached);
    text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", tally.lines, tally.reached);
  }
  return text;
}

}  // namespace typein::transcripts
