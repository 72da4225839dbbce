#include "tools/page/file_names.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"

namespace typein {
namespace {

constexpr std::array opening_words{"LOAD", "OPEN", "CHAIN", "MERGE", "RUN"};
/// What the machines add to a name that has none.
constexpr std::array implied_extensions{"",     ".tap", ".tzx", ".hex", ".bin", ".scr",
                                        ".asm", ".bas", ".prg", ".p00", ".t64", ".seq",
                                        ".s00", ".cas", ".dat", ".p",   ".81",  ".p81"};

/// Such as SCORES for `@0:SCORES,S,W`, and SCORES.DAT for `SCORES/DAT:1`.
std::string bare_name(std::string_view constant) {
  constant = constant.substr(0, constant.find(','));
  const std::size_t colon = constant.find(':');
  std::string name(trim(colon <= 2 ? constant.substr(colon + 1) : constant.substr(0, colon)));
  std::ranges::replace(name, '/', '.');
  return name;
}

std::vector<FileMention> mentions_in(std::string_view line) {
  std::vector<FileMention> mentions;
  std::string statement;  // So far, in capitals and without its strings.
  for (std::size_t at = 0; at < line.size() && !trim_front(statement, " 0123456789").starts_with("REM");
       ++at) {
    if (line[at] == ':') {
      statement.clear();
    } else if (line[at] == '"') {
      const std::size_t end = std::min(line.find('"', at + 1), line.size());
      const auto is_in_statement = [&](const char* word) { return statement.find(word) != npos; };
      mentions.push_back({bare_name(line.substr(at + 1, end - at - 1)),
                          std::ranges::any_of(opening_words, is_in_statement)});
      at = end;
    } else {
      statement += to_upper(line[at]);
    }
  }
  return mentions;
}

}  // namespace

std::vector<std::string> FileMention::host_names() const {
  if (name.empty()) return {};
  std::vector<std::string> names;
  names.reserve(implied_extensions.size());
  for (const char* extension : implied_extensions) names.push_back(name + extension);
  return names;
}

bool FileMention::matches(std::string_view host_name) const {
  return std::ranges::count(host_names(), upper_case(host_name), upper_case) != 0;
}

std::vector<FileMention> file_mentions(std::span<const NumberedLine> lines) {
  std::vector<FileMention> mentions;
  std::set<FileMention> seen;
  for (const NumberedLine& line : lines) {
    for (FileMention& mention : mentions_in(line.source.text)) {
      if (seen.insert(mention).second) mentions.push_back(std::move(mention));
    }
  }
  return mentions;
}

}  // namespace typein
