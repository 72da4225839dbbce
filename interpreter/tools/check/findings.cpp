#include "tools/check/findings.hpp"

#include <fmt/core.h>

namespace typein::check {
namespace {

constexpr std::size_t most_findings = 100'000;
constexpr std::size_t most_bytes = std::size_t{16} << 20;

}  // namespace

void Findings::add(std::string message, const SourceLine& line, std::size_t column,
                   std::optional<unsigned> number) {
  if (findings_.size() == most_findings || bytes_ >= most_bytes) {
    ++left_out_;
    return;
  }
  bytes_ += message.size() + line.text.size();
  findings_.emplace(number ? std::optional(std::pair(*number, column)) : std::nullopt,
                    Diagnostic{std::move(message), line, column});
}

std::vector<Diagnostic> Findings::in_order() && {
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(findings_.size() + 1);
  for (auto& [place, diagnostic] : findings_) diagnostics.push_back(std::move(diagnostic));
  if (left_out_ > 0) diagnostics.push_back({fmt::format("and {} more findings", left_out_)});
  return diagnostics;
}

}  // namespace typein::check
