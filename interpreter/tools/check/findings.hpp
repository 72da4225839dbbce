#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "dialect/source.hpp"

namespace typein::check {

/// What the checker has found. Each finding quotes its line, so a file of rubbish could make gigabytes of
/// them. Beyond a limit they are only counted.
class Findings {
 public:
  /// `number` is that of the BASIC line, if there is one.
  void add(std::string message, const SourceLine& line, std::size_t column,
           std::optional<unsigned> number = std::nullopt) {
    if (findings_.size() == most_findings || bytes_ >= most_bytes) {
      ++left_out_;
      return;
    }
    bytes_ += message.size() + line.text.size();
    findings_.emplace(number ? std::optional(std::pair(*number, column)) : std::nullopt,
                      Diagnostic{std::move(message), line, column});
  }

  /// By line number and column. Those without a number come first, in the order in which they were added.
  std::vector<Diagnostic> in_order() && {
    std::vector<Diagnostic> diagnostics;
    diagnostics.reserve(findings_.size() + 1);
    for (auto& [place, diagnostic] : findings_) diagnostics.push_back(std::move(diagnostic));
    if (left_out_ > 0) diagnostics.push_back({fmt::format("and {} more findings", left_out_)});
    return diagnostics;
  }

 private:
  static constexpr std::size_t most_findings = 100'000;
  static constexpr std::size_t most_bytes = std::size_t{16} << 20;

  std::multimap<std::optional<std::pair<unsigned, std::size_t>>, Diagnostic> findings_;
  std::size_t bytes_ = 0;
  std::size_t left_out_ = 0;
};

}  // namespace typein::check
