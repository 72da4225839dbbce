#include "dialect/sinclair/conventions.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "dialect/sinclair/basin_variables.hpp"
#include "dialect/sinclair/escapes.hpp"
#include "dialect/sinclair/runtime.hpp"
#include "dialect/zx/conventions.hpp"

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
  join_continued_rows(draft, basic, profile);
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
