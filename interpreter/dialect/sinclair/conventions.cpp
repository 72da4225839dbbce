#include "dialect/sinclair/conventions.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>
#include <utility>

#include "base/rows.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "dialect/sinclair/text.hpp"

namespace typein::sinclair {
namespace {

std::string escape(unsigned character) { return "\\{" + std::to_string(character) + '}'; }

/// Takes a number off the front of the text.
std::optional<unsigned> take_number(std::string_view& text, int base = 10) {
  unsigned value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc{}) return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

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

void drop_comments_and_header(Draft& draft) {
  bool in_header = true;
  std::erase_if(draft.rows, [&](const SourceLine& row) {
    const std::string_view text = trim_front(row.text);
    in_header = in_header && !leading_number(text);
    const std::optional<unsigned> start =
        text.starts_with("Auto ") ? leading_number(text.substr(5)) : std::nullopt;
    if (in_header && start) {
      // BASin writes two spaces, as a number, for a program that does not start itself.
      if (*start <= highest_line_number && *start != ' ' * 257) draft.start_line = start;
    } else if (in_header && (text.starts_with("Check ") || text.starts_with("Var "))) {
      draft.changes.add("skipped BASin's checksum and variables", row.row);
    } else if (is_comment(text)) {
      draft.changes.add("skipped # comments", row.row);
    } else {
      return false;
    }
    return true;
  });
}

bool ends_with_lone_backslash(std::string_view text) {
  return (text.size() - trim_back(text, "\\").size()) % 2 != 0;
}

void join_continued_rows(Draft& draft, Interpreter& basic) {
  std::vector<SourceLine> rows;
  bool continues = false;
  bool quoted = false;
  for (SourceLine& row : draft.rows) {
    // A remark may simply end in a backslash.
    continues = continues && !(leading_number(row.text) && !tokenise_line(row.text).codes.empty() &&
                               basic.parses(row.text));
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
void number_labelled_rows(Draft& draft) {
  const auto has_label = [](const SourceLine& row) { return !label_of(trim_front(row.text)).empty(); };
  if (std::ranges::none_of(draft.rows, has_label)) return;
  // A forum post may address somebody in that way.
  const auto is_numbered = [](const SourceLine& row) { return leading_number(row.text).has_value(); };
  const auto jumps_to_label = [](const SourceLine& row) { return trim_front(row.text).find('@', 1) != npos; };
  if (std::ranges::any_of(draft.rows, is_numbered) && std::ranges::none_of(draft.rows, jumps_to_label))
    return;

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
}

// ---- Escapes ----

/// `body` is such as `i2p6` or `vi`.
std::optional<std::string> basin_colours(std::string_view body) {
  constexpr std::string_view initials = "ipfbvo";  // In the order of their codes.
  std::string codes;
  for (; body.size() >= 2; body.remove_prefix(2)) {
    const std::size_t kind = initials.find(to_lower(body[0]));
    const std::size_t value =
        std::string_view(to_lower(body[0]) == 'v' ? "ni" : "0123456789").find(to_lower(body[1]));
    if (kind == npos || value == npos) return std::nullopt;
    codes += escape(code::ink + kind) + escape(value);
  }
  return body.empty() && !codes.empty() ? std::optional(codes) : std::nullopt;
}

/// `body` is such as `INK 2` or `AT 3,4`.
std::optional<std::string> bas2tap_control(std::string_view body) {
  constexpr std::array<std::string_view, 8> names{"INK",     "PAPER", "FLASH", "BRIGHT",
                                                  "INVERSE", "OVER",  "AT",    "TAB"};
  const auto* name =
      std::ranges::find_if(names, [&](std::string_view word) { return body.starts_with(word); });
  if (name == names.end()) return std::nullopt;
  const unsigned control = code::ink + (name - names.begin());
  body = trim_front(body.substr(name->size()));
  const std::optional<unsigned> first = take_number(body);
  body = trim_front(body, ", ");
  const std::optional<unsigned> second = control == code::at ? take_number(body) : 0;
  if (!first || !second || !body.empty()) return std::nullopt;
  return escape(control) + escape(*first) + (spectrum::operand_count(control) == 2 ? escape(*second) : "");
}

std::optional<std::string> bas2tap_escape(std::string_view body) {
  if (body == "(C)") return "\\*";
  if (body == "CODE") return escape(Token::Code);
  if (body == "CAT") return escape(Token::Cat);
  if (body.size() == 1 && body[0] >= 'A' && body[0] <= 'U') return std::string{'\\', to_lower(body[0])};
  if (body.size() != 2) return bas2tap_control(body);
  // A block is named by its key, with a plus for CAPS SHIFT.
  if ((body[0] == '-' || body[0] == '+') && body[1] >= '1' && body[1] <= '8') {
    return escape(code::first_block + ((body[1] - '0') % 8 ^ (body[0] == '+' ? 15 : 0)));
  }
  const std::optional<unsigned> character = take_number(body, 16);
  return character && body.empty() ? std::optional(escape(*character)) : std::nullopt;
}

/// What lies between the brace that the text starts with and the next.
std::optional<std::string_view> braced(std::string_view text) {
  constexpr std::size_t longest = 16;
  const std::size_t close = text.starts_with('{') ? text.substr(0, longest).find('}') : npos;
  return close == npos ? std::nullopt : std::optional(text.substr(1, close - 1));
}

/// Braces are ordinary characters too. They count as bas2tap's only if every pair holds one of its escapes,
/// and the file writes its graphics in no other way.
bool is_for_bas2tap(const Draft& draft) {
  bool found = false;
  for (const SourceLine& row : draft.rows) {
    if (characters_in(row.text) != row.text.size() || row.text.find('\\') != npos) return false;
    for (std::size_t at = 0; (at = row.text.find('{', at)) != npos; ++at) {
      const std::optional<std::string_view> body = braced(std::string_view(row.text).substr(at));
      if (body && !bas2tap_escape(upper_case(*body))) return false;
      found = found || body;
    }
  }
  return found;
}

struct Replacement {
  std::size_t length = 1;
  std::optional<std::string> text = std::nullopt;  ///< None to keep that much as it is.
  std::string_view why = {};
};

Replacement replacement_at(std::string_view text, bool bas2tap, bool in_code) {
  constexpr std::string_view basin = "read BASin's escapes";
  if (text.starts_with("\\#") && text.size() >= 5 && std::ranges::all_of(text.substr(2, 3), is_digit)) {
    return {5, escape(leading_number(text.substr(2, 3)).value_or(0)), basin};
  }
  if (text[0] == '\\') {
    const std::optional<std::string_view> body = braced(text.substr(1));
    return body ? Replacement{body->size() + 3, basin_colours(*body), basin} : Replacement{2};
  }
  if (const std::optional<std::string_view> body = bas2tap ? braced(text) : std::nullopt) {
    return {body->size() + 2, bas2tap_escape(upper_case(*body)), "read {} as bas2tap's escapes"};
  }
  if (in_code && text[0] == '\t') return {1, " ", "replaced tabs"};
  if (in_code && to_upper(text[0]) == 'B' && upper_case(text.substr(0, 6)) == "BIN 0X") {
    std::string_view rest = text.substr(6);
    if (const std::optional<unsigned> value = take_number(rest, 16)) {
      return {text.size() - rest.size(), std::to_string(*value), "wrote BIN 0x in decimal"};
    }
  }
  return {};
}

void replace_escapes(Draft& draft) {
  const bool bas2tap = is_for_bas2tap(draft);
  for (SourceLine& row : draft.rows) {
    const std::size_t remark = bare_code(row.text).size();
    const std::size_t indent = row.text.size() - trim_front(row.text).size();
    std::string text = row.text.substr(0, indent);
    bool quoted = false;
    for (std::size_t at = indent; at < row.text.size();) {
      const std::string_view rest = std::string_view(row.text).substr(at);
      const Replacement found = replacement_at(rest, bas2tap, !quoted && at < remark);
      if (found.text) draft.changes.add(found.why, row.row);
      text += found.text ? *found.text : rest.substr(0, found.length);
      quoted = quoted != (rest[0] == '"');
      at += found.length;
    }
    row.text = std::move(text);
  }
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
  drop_comments_and_header(draft);
  join_continued_rows(draft, basic);
  number_labelled_rows(draft);
  replace_escapes(draft);
  note_foreign_characters(draft);
  draft.respell = [names = assigned_names(draft), &basic](const std::string& text) {
    return respell(text, names, basic);
  };
}

}  // namespace typein::sinclair
