#include "tools/help.hpp"

#include <fmt/core.h>

#include <string>

#include "base/text.hpp"

namespace typein {
namespace {

std::string bare(std::string_view keyword) {
  std::string word = upper_case(keyword);
  std::erase_if(word, [](char c) { return c == ' ' || c == '('; });
  return word;
}

}  // namespace

std::optional<Help> find_help(const Dialect& dialect, std::string_view keyword) {
  const std::vector<Help> entries = dialect.help();
  for (const char* ending : {"", "$", "#"}) {
    for (const Help& entry : entries) {
      if (bare(entry.keyword) == bare(keyword) + ending) return entry;
    }
  }
  return std::nullopt;
}

std::string help_text(const Help& entry) {
  const std::string example = entry.example.empty() ? "" : fmt::format("  Example: {}\n", entry.example);
  return fmt::format("{}\n  {}\n{}", entry.syntax, entry.meaning, example);
}

}  // namespace typein
