// The ways in which zxtext2p, zmakebas and p2txt write a program as text.
#include "dialect/zx/conventions.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "dialect/zx81/interpreter.hpp"
#include "dialect/zx81/runtime.hpp"
#include "machine/zx81/characters.hpp"

namespace typein::zx81 {
namespace {

/// Takes out the comments and the line to start at. Gives whether a comment names zmakebas.
bool take_header(Draft& draft) {
  bool names_zmakebas = false;
  std::erase_if(draft.rows, [&](const SourceLine& row) {
    const std::string_view text = trim(row.text);
    if (const std::optional<unsigned> line = start_line_in(text)) {
      draft.header.start_line = line;
      return true;
    }
    if (!text.starts_with('#')) return false;
    names_zmakebas = names_zmakebas || lower_case(text).find("zmakebas") != npos;
    draft.changes.add("skipped # comments", row.row);
    return true;
  });
  return names_zmakebas;
}

/// Takes a keyword as LIST shows it off the front of the text.
std::optional<char> take_keyword(std::string_view& text) {
  // From the top, since the commands are the longer words.
  for (unsigned token = 0xFF; token > 0; --token) {
    std::string_view rest = text;
    if (has_space_before(token) && rest.starts_with(' ')) rest.remove_prefix(1);
    if (keyword(token).empty() || !rest.starts_with(keyword(token))) continue;
    rest.remove_prefix(keyword(token).size());
    if (has_space_after(token) && !rest.empty() && !rest.starts_with(' ')) continue;
    text = rest.substr(has_space_after(token) && !rest.empty() ? 1 : 0);
    return static_cast<char>(token);
  }
  return std::nullopt;
}

/// Nothing if it has what may stand for more than one code.
std::optional<std::string> with_keywords_as_codes(std::string_view remark) {
  const auto is_there = [&](const char* sign) { return remark.find(sign) != npos; };
  if (std::ranges::any_of(std::array{"#", "?", "**", "<=", ">=", "<>", "\\"}, is_there)) return std::nullopt;
  std::string codes;
  while (!remark.empty()) {
    std::optional<char> code = take_keyword(remark);
    std::size_t length = 0;
    if (!code) code = read_character(remark, length);
    if (!code) return std::nullopt;
    codes += *code;
    remark.remove_prefix(length);
  }
  return in_hexadecimal(codes);
}

/// Magazines and p2txt print machine code as LIST shows it, where a keyword looks like its letters. Nearly
/// all code has a RET, which shows as TAN.
void read_spelled_code(Draft& draft) {
  const auto first = std::ranges::find_if(
      draft.rows, [](const SourceLine& row) { return leading_number(row.text).has_value(); });
  const auto any_row_has = [&](const char* word) {
    return std::ranges::any_of(draft.rows,
                               [&](const SourceLine& row) { return bare_code(row.text).find(word) != npos; });
  };
  if (first == draft.rows.end()) return;
  const std::string reading = reading_of(tokenise_line(first->text).codes) + ' ';
  if (!reading.starts_with(static_cast<char>(Token::Rem)) || reading.find("TAN ") == npos ||
      !any_row_has("USR"))
    return;

  // A program that POKEs may only be keeping room there.
  const std::size_t start = first->text.find("REM ");
  const std::string_view remark =
      start == npos ? "" : trim_back(std::string_view(first->text).substr(start + 4));
  const bool is_code = remark.ends_with("TAN") && any_row_has("USR 165") && !any_row_has("POKE");
  if (const std::optional<std::string> codes = is_code ? with_keywords_as_codes(remark) : std::nullopt) {
    first->text.replace(start + 4, npos, *codes);
    draft.changes.add("read the keywords in the first remark as machine code", first->row);
  } else {
    draft.changes.add(
        R"(stored the first remark as letters; as machine code it needs codes, such as \C9 for TAN)",
        first->row);
  }
}

// ---- zmakebas has small letters for inverse ones, and a backslash before any other inverse character ----

/// Calls `visit(piece, is_literal)` for each character or escape of a line, as zmakebas parts them. It is
/// literal in a string or a remark.
template <class Visit>
void for_each_piece(std::string_view text, Visit visit) {
  const TypedLine line = tokenise_line(text);
  const std::string reading = reading_of(line.codes);
  const bool is_remark = reading.starts_with(static_cast<char>(Token::Rem));
  const std::size_t remark = is_remark ? line.columns.at(1) : npos;
  bool quoted = false;
  for (std::size_t at = 0, length = 1; at < text.size(); at += length) {
    const std::string_view rest = text.substr(at);
    const auto is_in = [&](std::size_t index, std::string_view set) {
      return index < rest.size() && set.find(rest[index]) != npos;
    };
    length = 1;
    if (rest.starts_with('\\')) length = is_in(1, " '.:!|") && is_in(2, " '.:") ? 3 : 2;
    if (rest.starts_with("\\{")) length = std::min(rest.find('}'), rest.size() - 1) + 1;
    quoted = quoted != rest.starts_with('"');
    visit(rest.substr(0, length), quoted || at >= remark);
  }
}

struct Evidence {
  bool has_small_literals = false;
  bool has_small_keywords = false;
  bool has_own_escapes = false;      ///< Which no other notation has.
  bool has_typical_escapes = false;  ///< Which others take too.
  bool has_other_escapes = false;

  bool is_for_zmakebas() const {
    return !has_other_escapes && (has_own_escapes || (has_typical_escapes && !has_small_keywords));
  }
};

Evidence evidence_in(const Draft& draft) {
  Evidence found;
  for (const SourceLine& row : draft.rows) {
    if (!leading_number(row.text)) continue;
    for_each_piece(row.text, [&](std::string_view piece, bool is_literal) {
      (is_literal ? found.has_small_literals : found.has_small_keywords) |= is_lower(piece.front());
      found.has_other_escapes |= piece == "%" || piece == "\\#" || piece == "\\~";
      found.has_typical_escapes |=
          piece == "`" || (piece.size() == 3 && (piece[1] == '!' || piece[1] == '|'));
      if (piece.size() != 2 || piece.front() != '\\') return;
      std::size_t at = piece.data() - row.text.data();
      found.has_own_escapes |= !read_character(row.text, at);
    });
  }
  return found;
}

std::string from_zmakebas(std::string_view text) {
  const TypedLine line = tokenise_line(text);
  std::string marked;
  for_each_piece(text, [&](std::string_view piece, bool is_literal) {
    // It stores no blank outside strings and remarks, and the addresses of later lines depend on that.
    if (!is_literal && piece == " " &&
        std::ranges::binary_search(line.columns, static_cast<std::size_t>(piece.data() - text.data())))
      return;
    const bool is_escaped = piece.size() == 2 && piece != "\\\\";
    if (is_literal && (is_escaped || is_lower(piece.front()))) {
      marked.append(1, '%').append(piece == "\\@" ? "#" : upper_case(piece.substr(piece.size() - 1)));
    } else {
      marked += piece;
    }
  });
  return marked;
}

}  // namespace

std::optional<unsigned> start_line_in(std::string_view row) {
  constexpr std::string_view directive = "#!basic-start=";
  const std::optional<unsigned> line = number_in<unsigned>(
      row.starts_with(directive) ? row.substr(directive.size()) : zx::after_word(row, "AUTO").value_or(""));
  return line <= zx::highest_stored_number ? line : std::nullopt;
}

void tidy(Draft& draft, Interpreter& basic) {
  const bool names_zmakebas = take_header(draft);
  zx::join_continued_rows(draft, basic, profile);
  zx::number_labelled_rows(draft);
  read_spelled_code(draft);
  const Evidence evidence = evidence_in(draft);
  if (!names_zmakebas && !evidence.is_for_zmakebas()) {
    if (evidence.has_small_literals && !evidence.has_small_keywords)
      draft.changes.add("read small letters as capitals; after a row `# zmakebas` they are inverse ones");
    return;
  }
  for (SourceLine& row : draft.rows) {
    if (leading_number(row.text)) row.text = from_zmakebas(row.text);
  }
  if (evidence.has_small_literals && !names_zmakebas)
    draft.changes.add("read small letters in strings and remarks as inverse, as zmakebas does");
}

}  // namespace typein::zx81
