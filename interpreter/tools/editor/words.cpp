// Help for the word under the cursor, and the words that could complete it.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/visible.hpp"
#include "tools/editor/document.hpp"
#include "tools/help.hpp"

namespace typein::editor {
namespace {

/// How much of the text spells the keyword, or 0. A blank inside it may be left out.
std::size_t spelled_length(std::string_view text, std::string_view keyword) {
  std::size_t length = 0;
  for (const char c : keyword) {
    if (c == ' ') {
      length = text.size() - trim_front(text.substr(length)).size();
    } else if (length == text.size() || to_upper(text[length++]) != c) {
      return 0;
    }
  }
  return length;
}

/// Whether all that follows its keyword is plain text, as in a remark.
bool is_plain_text(const check::Statement& statement) {
  return statement.kind == check::Statement::Kind::Passive && statement.mentions.empty();
}

/// The name or the number that ends there.
Span word_before(std::string_view text, std::size_t end) {
  std::size_t begin = end - (text.substr(0, end).ends_with('$') ? 1 : 0);
  while (begin > 0 && is_alphanumeric(text[begin - 1])) --begin;
  const std::string_view name = trim_front(Span{begin, end}.in(text), "0123456789");
  return {name.empty() ? begin : end - name.size(), end};
}

}  // namespace

/// Reads the statement from its start, since where blanks count for nothing only that tells where a word
/// begins.
std::optional<Explanation> Document::keyword_at(const check::Statement& statement, std::size_t column) const {
  const std::string_view line = outline_.value().lines[statement.line].text;
  const std::vector<Help> entries = dialect_->help();
  auto name = statement.mentions.begin();
  for (std::size_t at = statement.column; at <= column && at < line.size();) {
    while (name != statement.mentions.end() && name->end <= at) ++name;
    const Help* entry = nullptr;
    std::size_t length = 1;
    if (name != statement.mentions.end() && name->column <= at) {
      length = name->end - at;
    } else if (line[at] == '"') {
      length = std::min(line.find('"', at + 1), line.size()) + 1 - at;
    } else if (finds_keywords_in_names_ || at == 0 || !is_letter(line[at]) || !is_letter(line[at - 1])) {
      for (const Help& each : entries) {
        const std::size_t spelled = spelled_length(line.substr(at), each.keyword);
        const bool runs_on = !finds_keywords_in_names_ && at + spelled < line.size() &&
                             is_letter(line[at + spelled]) && is_letter(each.keyword.back()) &&
                             !each.keyword.ends_with("FN");
        if (spelled > (entry == nullptr ? 0 : length) && !runs_on) entry = &each, length = spelled;
      }
    }
    if (entry != nullptr && column < at + length)
      return Explanation{span_of({statement.line, {at, at + length}}),
                         std::string(trim_back(help_text(*entry), "\n"))};
    if (is_plain_text(statement)) break;
    at += length;
  }
  return std::nullopt;
}

std::optional<Explanation> Document::explanation(std::size_t offset) {
  const std::optional<Place> place = place_at(offset);
  const check::Statement* statement = place ? statement_at(*place) : nullptr;
  if (statement == nullptr) return std::nullopt;
  const std::size_t column = place->columns.begin;
  for (const check::Reference& reference : statement->references) {
    const Span columns{reference.line.column, reference.line.end};
    if (const auto line = target_of(reference); line && columns.begin <= column && column < columns.end)
      return Explanation{span_of({place->line, columns}), visible(trim(outline().lines[*line].text))};
  }
  return keyword_at(*statement, column);
}

std::vector<Completion> Document::completions(std::size_t offset) {
  using Kind = Completion::Kind;
  const std::string_view before = text().substr(0, offset);
  const Span span = word_before(text(), offset);
  const std::string_view word = span.in(text());
  const std::optional<Place> place = place_at(offset);
  const check::Statement* statement = place ? statement_at(*place) : nullptr;
  const std::size_t column = place ? place->columns.begin : 0;
  const bool is_quoted =
      ends_in_string(place ? std::string_view(outline().lines[place->line].text).substr(0, column)
                           : before.substr(before.find_last_of("\r\n") + 1));
  const bool is_remark =
      statement != nullptr && is_plain_text(*statement) && column > statement->column + word.size();
  if (is_quoted || is_remark || is_machine_code_) return {};

  std::vector<Completion> found;
  const auto offer = [&](Kind kind, std::string_view whole, std::string_view detail) {
    if (upper_case(whole).starts_with(upper_case(word)))
      found.push_back({kind, span, visible(whole), visible(detail)});
  };
  if (!word.empty() && is_digit(word.front())) {
    const auto ends_here = [&](const check::Reference& to) { return to.line.end == column; };
    if (statement == nullptr || std::ranges::none_of(statement->references, ends_here)) return {};
    for (const check::Line& line : outline().lines)
      offer(Kind::Line, std::to_string(line.number), trim(line.text));
    return found;
  }
  const bool in_lower_case = std::ranges::any_of(word, is_lower);
  for (const Help& entry : dialect_->help()) {
    if (is_letter(entry.keyword.front()))
      offer(Kind::Keyword, in_lower_case ? lower_case(entry.keyword) : std::string(entry.keyword),
            entry.syntax);
  }
  std::set<std::string_view> offered;
  for (const check::Statement& each : outline().statements) {
    for (const check::Mention& name : each.mentions) {
      const bool is_being_typed = &each == statement && name.column <= column && column <= name.end;
      if (is_being_typed || (name.is_parameter && &each != statement) ||
          !offered.insert(name.identity).second)
        continue;
      offer(name.identity.starts_with("FN ") ? Kind::Function : Kind::Variable, trim_back(name.spelling, ")"),
            "");
    }
  }
  return found;
}

}  // namespace typein::editor
