#include "dialect/zx/conventions.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/rows.hpp"
#include "base/text.hpp"

namespace typein::zx {
namespace {

bool ends_with_lone_backslash(std::string_view text) {
  return (text.size() - trim_back(text, "\\").size()) % 2 != 0;
}

bool starts_line(const std::string& row, bool is_in_string, Interpreter& basic, const Profile& profile) {
  if (!leading_number(row)) return false;
  const std::string codes = profile.reading_of(profile.tokenise_line(row).codes);
  return !codes.empty() &&
         ((!is_in_string && static_cast<std::uint8_t>(codes[0]) >= Token::DefFn) || basic.parses(row));
}

/// The `@name` that a row starts with, if a colon follows it.
std::string_view label_of(std::string_view row) {
  const std::size_t end = row.starts_with('@') ? row.find_first_of(": \t") : npos;
  return end != npos && end > 1 && row[end] == ':' ? row.substr(0, end) : "";
}

std::string with_labels_replaced(std::string_view text, const Labels& labels) {
  constexpr std::size_t longest_label = 64;
  std::string result;
  while (!text.empty()) {
    std::size_t length = text[0] == '@' && !result.ends_with('\\') ? std::min(text.size(), longest_label) : 0;
    const auto splits_word = [&] {
      return length < text.size() && is_alphanumeric(text[length]) && is_alphanumeric(text[length - 1]);
    };
    while (length > 0 && (splits_word() || !labels.contains(text.substr(0, length)))) --length;
    result +=
        length > 0 ? std::to_string(labels.find(text.substr(0, length))->second) : std::string(1, text[0]);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

}  // namespace

std::optional<unsigned> take_number(std::string_view& text, int base) {
  unsigned value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc{}) return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

// A row such as `#0;"text"` is the wrapped end of a PRINT.
bool is_comment(std::string_view row) {
  if (!row.starts_with('#')) return false;
  row.remove_prefix(1);
  return !take_number(row) || !(row.starts_with(';') || row.starts_with(','));
}

std::optional<std::string_view> after_word(std::string_view row, std::string_view word) {
  const std::string_view first = first_word(row);
  return first.size() == word.size() && upper_case(first) == word
             ? std::optional(trim(row.substr(word.size())))
             : std::nullopt;
}

void join_continued_rows(Draft& draft, Interpreter& basic, const Profile& profile) {
  std::vector<SourceLine> rows;
  bool continues = false;
  bool quoted = false;
  for (SourceLine& row : draft.rows) {
    if (continues && starts_line(row.text, quoted, basic, profile)) {
      // BASin then drops the backslash. A remark may simply end in one.
      std::string& above = rows.back().text;
      if (!quoted && bare_code(above).size() == above.size()) above.pop_back();
      continues = false;
    }
    const bool was_quoted = continues && quoted;
    quoted = was_quoted != ends_in_string(row.text);
    if (std::exchange(continues, ends_with_lone_backslash(row.text))) {
      std::string& text = rows.back().text;
      text.pop_back();
      const std::string_view rest = was_quoted ? row.text : trim_front(row.text);
      if (rest.size() < row.text.size() && !text.empty() && is_alphanumeric(text.back())) text += ' ';
      text += rest;
      check_length(row.file.path(), rows.back().row, text.size());
      draft.changes.add("joined after a backslash", row.row);
    } else {
      rows.push_back(std::move(row));
    }
  }
  draft.rows = std::move(rows);
}

// Lines go from 10 in steps of 2, unless one has a number of its own, or a number and a step as in `9000+5`.
Labels number_labelled_rows(Draft& draft) {
  const auto has_label = [](const SourceLine& row) { return !label_of(trim_front(row.text)).empty(); };
  if (std::ranges::none_of(draft.rows, has_label)) return {};
  // A forum post may address somebody in that way.
  const auto is_numbered = [](const SourceLine& row) { return leading_number(row.text).has_value(); };
  const auto jumps_to_label = [](const SourceLine& row) { return trim_front(row.text).find('@', 1) != npos; };
  if (std::ranges::any_of(draft.rows, is_numbered) && std::ranges::none_of(draft.rows, jumps_to_label))
    return {};

  Labels labels;
  std::vector<SourceLine> rows;
  std::vector<std::string> waiting;
  unsigned next = 10;
  unsigned step = 2;
  for (const SourceLine& row : draft.rows) {
    std::string_view text = trim_front(row.text);
    if (const std::string_view label = label_of(text); !label.empty()) {
      waiting.emplace_back(label);
      text = trim_front(text.substr(label.size() + 1));
    }
    next = take_number(text).value_or(next);
    if (text.starts_with('+')) step = take_number(text = text.substr(1)).value_or(step);
    for (const std::string& label : waiting) labels[label] = next;
    if (trim_front(text).empty()) continue;
    waiting.clear();
    rows.push_back({row.file, row.row, std::to_string(next) + ' ' + std::string(trim_front(text))});
    next += step;
  }
  for (SourceLine& row : rows) row.text = with_labels_replaced(row.text, labels);
  draft.rows = std::move(rows);
  draft.changes.add("numbered the lines and their @labels");
  return labels;
}

}  // namespace typein::zx
