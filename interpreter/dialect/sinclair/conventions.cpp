#include "dialect/sinclair/conventions.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/rows.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "dialect/sinclair/basin_variables.hpp"
#include "dialect/sinclair/escapes.hpp"
#include "dialect/sinclair/text.hpp"

namespace typein::sinclair {
namespace {

/// The letters and digits round a place in the text.
std::string_view word_at(std::string_view text, std::size_t at) {
  std::size_t end = at;
  while (end < text.size() && is_alphanumeric(text[end])) ++end;
  while (at > 0 && is_alphanumeric(text[at - 1])) --at;
  while (at < end && is_digit(text[at])) ++at;
  return text.substr(at, end - at);
}

// ---- Rows that are no part of the program ----

/// A row such as `#0;"text"` is the wrapped end of a PRINT.
bool is_comment(std::string_view row) {
  if (!row.starts_with('#')) return false;
  row.remove_prefix(1);
  return !take_number(row) || !(row.starts_with(';') || row.starts_with(','));
}

/// What follows the word that a row starts with, if it does start so. `word` is in capitals.
std::optional<std::string_view> after_word(std::string_view row, std::string_view word) {
  const std::string_view first = first_word(row);
  return first.size() == word.size() && upper_case(first) == word
             ? std::optional(trim(row.substr(word.size())))
             : std::nullopt;
}

/// Takes out the comments, BASin's header and txt2bas's directives.
class HeaderReader {
 public:
  explicit HeaderReader(Draft& draft) : draft_(draft) {
    std::vector<SourceLine> rows;
    for (SourceLine& row : draft.rows) {
      const std::string_view text = trim_front(row.text);
      if (take_basin_row(text, row.row) || take_directive(text)) continue;
      if (is_comment(text)) {
        draft.changes.add("skipped # comments", row.row);
      } else {
        rows.push_back(numbered(std::move(row)));
      }
    }
    draft.rows = std::move(rows);
  }

  /// Such as `@start`, if that is how the header says where the program starts.
  std::optional<SourceLine> start_label;

 private:
  bool take_basin_row(std::string_view text, int row) {
    ProgramHeader& header = draft_.header;
    if (is_basin_variable(text) || (in_header_ && text.starts_with("Var "))) {
      const std::optional<std::string> record = basin_variable(text);
      // More than the machine holds is enough to be refused.
      if (record && header.variables.size() < Memory::size) header.variables += *record;
      if (!record) draft_.changes.add("skipped a variable of BASin's that cannot be read", row);
      return true;
    }
    const std::string_view start = after_word(text, "AUTO").value_or("");
    if (!in_header_ && !number_in<unsigned>(start)) return false;
    if (const std::optional<unsigned> line = leading_number(start)) {
      // BASin writes two spaces, as a number, for a program that does not start itself.
      if (*line <= highest_line_number && *line != ' ' * 257) header.start_line = line;
      return true;
    }
    if (start.starts_with('@')) start_label = {draft_.rows[0].file, row, std::string(start)};
    return start.starts_with('@') || after_word(text, "CHECK");
  }

  bool take_directive(std::string_view text) {
    if (const auto name = after_word(text, "#PROGRAM"); name && text[1] == 'p') {
      draft_.header.name = spectrum::to_codes(name->substr(0, name->find(' ')));
    } else if (const auto line = after_word(text, "#AUTOSTART");
               line && (line->empty() || leading_number(*line))) {
      starts_at_next_ = line->empty();
      if (leading_number(*line) <= highest_line_number) draft_.header.start_line = leading_number(*line);
    } else if (auto numbers = after_word(text, "#AUTOLINE")) {
      next_number_ = take_number(*numbers);
      step_ = leading_number(trim_front(*numbers, ", ")).value_or(10);
    } else {
      return false;
    }
    return true;
  }

  SourceLine numbered(SourceLine row) {
    if (next_number_ && !leading_number(row.text)) {
      row.text = std::to_string(*next_number_) + ' ' + std::string(trim_front(row.text));
      draft_.changes.add("numbered the lines as #autoline says");
    }
    if (const std::optional<unsigned> number = leading_number(row.text)) {
      in_header_ = false;
      if (next_number_) next_number_ = *number + step_;
      if (std::exchange(starts_at_next_, false)) draft_.header.start_line = number;
    }
    return row;
  }

  Draft& draft_;
  bool in_header_ = true;
  bool starts_at_next_ = false;
  std::optional<unsigned> next_number_;
  unsigned step_ = 0;
};

bool ends_with_lone_backslash(std::string_view text) {
  return (text.size() - trim_back(text, "\\").size()) % 2 != 0;
}

bool starts_line(const std::string& row, bool is_in_string, Interpreter& basic) {
  if (!leading_number(row)) return false;
  const std::string codes = tokenise_line(row).codes;
  return !codes.empty() &&
         ((!is_in_string && static_cast<std::uint8_t>(codes[0]) >= Token::DefFn) || basic.parses(row));
}

void join_continued_rows(Draft& draft, Interpreter& basic) {
  std::vector<SourceLine> rows;
  bool continues = false;
  bool quoted = false;
  for (SourceLine& row : draft.rows) {
    if (continues && starts_line(row.text, quoted, basic)) {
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

// ---- zmakebas's labels ----

/// The `@name` that a row starts with, if a colon follows it.
std::string_view label_of(std::string_view row) {
  const std::size_t end = row.starts_with('@') ? row.find_first_of(": \t") : npos;
  return end != npos && end > 1 && row[end] == ':' ? row.substr(0, end) : "";
}

using Labels = std::map<std::string, unsigned, std::less<>>;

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

/// Lines go from 10 in steps of 2, unless one has a number of its own, or a number and a step as in `9000+5`.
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

/// The bytes of any other character stand for themselves, and show as graphics or keywords.
void note_foreign_characters(Draft& draft) {
  for (const SourceLine& row : draft.rows) {
    if (!leading_number(row.text)) continue;
    for (std::size_t at = 0; at < row.text.size();) {
      const std::size_t start = at;
      const bool is_ascii = static_cast<std::uint8_t>(row.text[at]) < code::first_block;
      spectrum::take_character(row.text, at);
      if (!is_ascii && at == start + 1)
        draft.changes.add("kept as bytes the characters that the Spectrum lacks", row.row);
    }
  }
}

// ---- Names that are spelled like keywords ----

using Names = std::set<std::string, std::less<>>;

Names assigned_names(const Draft& draft) {
  Names names;
  for (const SourceLine& row : draft.rows) {
    const std::string code = bare_code(row.text);
    for (std::size_t at = 0; (at = code.find("LET ", at)) != npos; ++at) {
      const std::string_view rest = trim_front(std::string_view(code).substr(at + 3));
      if (word_at(code, at) == "LET") names.emplace(word_at(rest, 0));
    }
  }
  return names;
}

/// Whether a variable could stand before that code.
bool may_follow_name(std::uint8_t next) {
  if (next >= code::first_token) return next >= Token::Or && next <= Token::Step && next != Token::Line;
  return !is_alphanumeric(static_cast<char>(next)) && next != '"' && next != '(' && next != '.';
}

/// Writes the keywords of a line in capitals and its names in small letters, which leaves no doubt.
std::string respell(const std::string& text, const Names& names, Interpreter& basic) {
  const TypedLine line = tokenise_line(text, true);
  std::string capitals = text;
  std::vector<std::size_t> doubtful;  // Offsets of the keywords that may be names.
  bool quoted = false;
  for (std::size_t at = 0; at < line.codes.size(); ++at) {
    const auto c = static_cast<std::uint8_t>(line.codes[at]);
    quoted = quoted != (c == '"');
    if (quoted || c < code::first_token || !is_letter(text[line.columns[at]])) continue;
    for (std::size_t i = line.columns[at]; i < line.columns[at + 1]; ++i) capitals[i] = to_upper(text[i]);
    if (c == Token::Rem) break;
    const std::string word = upper_case(word_at(text, line.columns[at]));
    const bool stands_alone = word != spectrum::keyword(c) || may_follow_name(line.codes[at + 1]);
    const bool starts_statement =
        at == 0 || line.codes[at - 1] == ':' || line.codes[at - 1] == static_cast<char>(Token::Then);
    if (names.contains(word) && stands_alone && !starts_statement) doubtful.push_back(at);
  }
  const bool is_plain = doubtful.empty() && (capitals == text || tokenise_line(text).codes == line.codes);
  if (is_plain || line.verbatim || basic.parses(text)) return text;

  const auto with_case = [&](std::string changed, std::size_t at, char (*convert)(char)) {
    for (std::size_t i = line.columns[at]; i < line.columns[at + 1]; ++i) changed[i] = convert(changed[i]);
    return changed;
  };
  for (const std::size_t at : doubtful) capitals = with_case(std::move(capitals), at, to_lower);
  constexpr std::size_t most_trials = 256;
  doubtful.resize(std::min(doubtful.size(), most_trials));
  for (const std::size_t at : doubtful) {
    if (std::string keyword = with_case(capitals, at, to_upper); basic.parses(keyword))
      capitals = std::move(keyword);
  }
  return basic.parses(capitals) ? capitals : text;
}

}  // namespace

void tidy(Draft& draft, Interpreter& basic) {
  const std::optional<SourceLine> start = HeaderReader(draft).start_label;
  join_continued_rows(draft, basic);
  const Labels labels = number_labelled_rows(draft);
  if (start && labels.contains(start->text)) {
    draft.header.start_line = labels.at(start->text);
  } else if (start) {
    draft.changes.add("found no label for Auto to start at", start->row);
  }
  replace_escapes(draft);
  note_foreign_characters(draft);
  draft.respell = [names = assigned_names(draft), &basic](const std::string& text) {
    return respell(text, names, basic);
  };
}

}  // namespace typein::sinclair
