#include "dialect/source.hpp"

#include <algorithm>
#include <string_view>

#include "base/rows.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/visible.hpp"

namespace typein {
namespace {

/// Of a line, how many bytes are quoted on either side of the place.
constexpr std::size_t quoted_reach = 400;

std::string printable(std::string_view text) {
  std::string blanked(text);
  std::ranges::replace_if(
      blanked, [](char c) { return c == '\t' || c == '\n'; }, ' ');
  return visible(blanked);
}

std::string place_of(const SourceLine& line) {
  return (line.file.empty() ? "line " : line.file + ":") + std::to_string(line.row);
}

std::size_t characters_before(const Diagnostic& diagnostic) {
  return characters_in(diagnostic.line->text.substr(0, diagnostic.column.value_or(0)));
}

std::string with_source(const std::string& place, const Diagnostic& diagnostic) {
  const std::string_view line = diagnostic.line->text;
  const std::size_t column = std::min(diagnostic.column.value_or(0), line.size());
  const std::size_t start = column - std::min(column, quoted_reach);
  const std::string before = (start > 0 ? "..." : "") + printable(line.substr(start, column - start));
  const std::string after =
      printable(line.substr(column, quoted_reach)) + (line.size() - column > quoted_reach ? "..." : "");
  std::string text = printable(place + ": " + diagnostic.message) + "\n  " + before + after;
  if (diagnostic.column) text += "\n  " + std::string(characters_in(before), ' ') + '^';
  return text;
}

/// Such as "lines 1-3, 7".
std::string ranges_of(std::vector<std::pair<int, int>> rows) {
  std::ranges::sort(rows);
  std::string text;
  for (auto range = rows.begin(); range != rows.end();) {
    if (text.size() > 2 * quoted_reach) return text + ", ...";
    auto [first, last] = *range;
    for (; range != rows.end() && range->first <= last + 1; ++range) last = std::max(last, range->second);
    text += !text.empty() ? ", " : first == last && range == rows.end() ? "line " : "lines ";
    text += std::to_string(first) + (last == first ? "" : '-' + std::to_string(last));
  }
  return text;
}

}  // namespace

FileName::FileName(std::string path) {
  if (!path.empty()) path_ = std::make_shared<const std::string>(std::move(path));
}

const std::string& FileName::path() const {
  static const std::string none;
  return path_ ? *path_ : none;
}

void Changes::add(std::string_view what, std::optional<int> row) {
  auto change = std::ranges::find(changes_, what, &Change::what);
  if (change == changes_.end()) change = changes_.insert(change, {std::string(what), {}});
  if (!row) return;
  if (auto& rows = change->rows;
      !rows.empty() && (*row == rows.back().second || *row == rows.back().second + 1)) {
    rows.back().second = *row;
  } else {
    rows.emplace_back(*row, *row);
  }
}

std::string Changes::note(const std::string& name) const {
  std::string text;
  for (const auto& [what, rows] : changes_) {
    text.append(text.empty() ? name + ": note: " : "; ").append(what);
    if (!rows.empty()) text += " (" + ranges_of(rows) + ')';
  }
  return printable(text);
}

std::string to_text(const Diagnostic& diagnostic) {
  if (!diagnostic.line) return "typein: " + printable(diagnostic.message);
  return with_source(place_of(*diagnostic.line), diagnostic);
}

std::string to_finding(const Diagnostic& diagnostic) {
  if (!diagnostic.line) return to_text(diagnostic);
  return with_source(place_of(*diagnostic.line) + ':' + std::to_string(characters_before(diagnostic) + 1),
                     diagnostic);
}

std::vector<SourceLine> rows_in(std::string_view text) {
  std::vector<SourceLine> rows;
  for (int row = 1; !text.empty(); ++row) {
    const std::string_view first = text.substr(0, text.find_first_of("\r\n"));
    if (!is_blank_row(first)) rows.push_back({{}, row, std::string(first)});
    text.remove_prefix(first.size());
    text.remove_prefix(std::min<std::size_t>(text.size(), text.starts_with("\r\n") ? 2 : 1));
  }
  return rows;
}

std::optional<unsigned> leading_number(std::string_view text) {
  std::optional<unsigned> number;
  for (const char c : trim_front(text)) {
    if (!is_digit(c)) break;
    number = std::min(10 * number.value_or(0) + (c - '0'), 1'000'000U);
  }
  return number;
}

std::optional<std::string> as_digits(std::string_view word) {
  // A lone I is a common variable, where a lone O or l is not.
  if (word == "I") return std::nullopt;
  std::string digits(word);
  std::ranges::transform(digits, digits.begin(), as_digit);
  return std::ranges::all_of(digits, is_digit) ? std::optional(digits) : std::nullopt;
}

std::optional<std::string> with_number_mended(std::string_view text) {
  constexpr std::size_t longest_number = 5;
  const std::string_view rest = trim_front(text);
  const std::string_view word = first_word(rest);
  const std::string_view body = trim_front(rest.substr(word.size()));
  const bool has_statement = !body.empty() && (is_letter(body[0]) || body[0] == '?' || body[0] == '\'');
  if (word.size() < 2 || word.size() > longest_number || !has_statement) return std::nullopt;
  const std::optional<std::string> digits = as_digits(word);
  if (!digits || *digits == word || digits->starts_with('0')) return std::nullopt;
  return std::string(text).replace(text.size() - rest.size(), word.size(), *digits);
}

bool ends_in_string(std::string_view text) { return std::ranges::count(text, '"') % 2 != 0; }

std::string bare_code(std::string_view text) {
  std::string code;
  bool quoted = false;
  for (const char c : text) {
    quoted = quoted != (c == '"');
    code += quoted && c != '"' ? ' ' : to_upper(c);
    if (code.ends_with("REM") && (code.size() == 3 || !is_letter(code[code.size() - 4]))) break;
  }
  return code;
}

}  // namespace typein
