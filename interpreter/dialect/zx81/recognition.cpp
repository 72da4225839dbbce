// Whether a listing is meant for a ZX81. Nearly all of its BASIC is the Spectrum's too, so it takes a sign.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/erase.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "dialect/zx81/interpreter.hpp"
#include "dialect/zx81/text.hpp"
#include "machine/zx81/characters.hpp"
#include "machine/zx81/system_variables.hpp"

namespace typein::zx81 {
namespace {

using enum Clue::Kind;

/// Whether it starts with one of the machine's commands and has nothing after it, as far as is quick to see.
bool has_shape_of_line(const SourceLine& line) {
  std::string text(trim_front(line.text, " \t0123456789"));
  boost::algorithm::erase_all(text, R"(\")");  // It does not end a string.
  const std::string code = bare_code(text);
  const std::string_view word =
      std::string_view(code).substr(0, code.find_first_not_of(signs.substr(signs.find('A'))));
  bool is_command = word == "GO" || word.starts_with("RANDOMI");
  for (unsigned token = code::first_command; token <= 0xFF && !is_command; ++token)
    is_command = word == keyword(token);
  return is_command && (word == "REM" || code.find(':') == npos);
}

/// Those that start a line, with any that continue them. A listing with zmakebas's labels needs no numbers.
std::vector<SourceLine> program_rows(std::vector<SourceLine> rows) {
  const auto is_labelled = [](const SourceLine& row) { return trim_front(row.text).starts_with('@'); };
  const bool has_labels = std::ranges::any_of(rows, is_labelled);
  std::vector<SourceLine> kept;
  for (SourceLine& row : rows) {
    if (is_labelled(row)) row.text.erase(0, row.text.find(':') + 1);
    const std::string_view text = trim(row.text);
    const bool is_numbered = leading_number(text).has_value();
    if (!is_numbered && !kept.empty() && kept.back().text.ends_with('\\')) {
      kept.back().text.pop_back();
      kept.back().text += text;
    } else if (is_numbered || (has_labels && !text.empty() && !text.starts_with('#'))) {
      kept.push_back(std::move(row));
    }
  }
  return kept;
}

/// The tokens of a line, without its blanks, its remark or the insides of its strings.
std::string bare_reading(const SourceLine& line) {
  std::string bare;
  for (bool quoted = false; const char token : reading_of(tokenise_line(line.text).codes)) {
    if (token == '"') quoted = !quoted;
    if (!quoted && token != ' ') bare += token;
    if (!quoted && token == static_cast<char>(Token::Rem)) break;
  }
  return bare;
}

/// The tokeniser takes these too, but a ZX81 never lists them.
bool has_spectrums_spelling(const SourceLine& line) {
  const std::string code = bare_code(line.text);
  return std::ranges::any_of(std::array{"GO TO", "GO SUB", "RANDOMI"},
                             [&](const char* word) { return code.find(word) != npos; });
}

std::optional<std::string> own_keyword_in(std::string_view bare) {
  for (const std::uint8_t token : std::array<std::uint8_t, 6>{
           own_token::scroll, own_token::unplot, own_token::fast, own_token::slow, Token::Randomize, '^'}) {
    const std::size_t at = bare.find(static_cast<char>(token));
    // With an equals sign the word is a variable.
    if (at != npos && !bare.substr(at + 1).starts_with('='))
      return fmt::format("has the ZX81's {}", keyword_read_as(token));
  }
  return std::nullopt;
}

/// Whether it has a row of the machine's own escapes. One alone may be such as [Y] or 5%P.
bool has_own_notation(std::string_view text) {
  constexpr int telling = 6;
  for (std::size_t at = 0, weight = 0; at < text.size();) {
    const std::size_t start = at;
    const std::uint8_t character = read_character(text, at).value_or(code::space);
    const std::string_view piece = text.substr(start, at - start);
    const bool is_inverse = piece.size() > 1 && character >= code::inverse && is_upper(piece[1]);
    const bool is_hex = piece.size() == 3 && piece[0] == '\\' && is_digit(piece[1]);
    const bool is_grey = is_block(character) && (character & ~code::inverse) >= 8;
    const bool is_escape = is_hex || is_grey || (is_inverse && piece[0] != '\\');
    weight = is_escape ? weight + (piece[0] == '[' ? 2 : 3) : 0;
    if (weight >= telling) return true;
  }
  return false;
}

/// Whether it is a remark that starts with codes, as tools write machine code for a ZX81's first line.
bool is_remark_of_codes(std::string_view line) {
  const std::string_view statement = trim_front(line, " \t0123456789");
  return statement.starts_with(R"(REM \{)") && std::ranges::count(statement, '{') >= 4;
}

struct Access {
  std::uint8_t keyword;
  unsigned address;
};

std::vector<Access> accesses_in(std::string_view bare) {
  std::vector<Access> accesses;
  for (std::size_t at = 0; at < bare.size(); ++at) {
    const std::uint8_t token = bare[at];
    if (token != Token::Peek && token != Token::Poke && token != Token::Usr) continue;
    constexpr std::array<char, 4> openers{'(', static_cast<char>(Token::Val), '"'};
    if (const auto address = leading_number(trim_front(bare.substr(at + 1), openers.data())))
      accesses.push_back({token, *address});
  }
  return accesses;
}

/// These are in the top line of a Spectrum's screen, where its programs have no reason to single them out.
bool is_landmark(Access access) {
  constexpr std::array<unsigned, 4> poked{sysvar::ramtop, sysvar::frames, sysvar::s_posn, program_start};
  constexpr std::array<unsigned, 6> peeked{sysvar::d_file, sysvar::df_cc,  sysvar::vars,
                                           sysvar::e_line, sysvar::stkend, sysvar::last_k};
  const auto is_in = [&](const auto& words) {
    return std::ranges::count(words, access.address) + std::ranges::count(words, access.address - 1) > 0;
  };
  if (access.keyword == Token::Usr)
    return access.address >= first_remark && access.address < first_remark + 0x400;
  return access.address == sysvar::df_sz || access.address == first_remark || is_in(poked) ||
         (access.keyword == Token::Peek && is_in(peeked));
}

bool is_spectrums(Access access) {
  constexpr unsigned attributes = 22528;
  constexpr unsigned program = 23755;
  return (access.address >= attributes && access.address <= program) || access.address >= ram_end ||
         (access.keyword == Token::Poke && access.address >= zx::ram_start &&
          access.address < sysvar::ramtop);
}

/// What would speak for another dialect, and means as much here.
bool has_common_sign(std::string_view bare) {
  const auto is_own = [](Access access) {
    return access.address >= zx::ram_start && access.address < ram_end;
  };
  return std::ranges::any_of(bare,
                             [](std::uint8_t token) { return token == Token::At || token == Token::Tab; }) ||
         std::ranges::any_of(accesses_in(bare), is_own);
}

}  // namespace

Clues clues(std::string_view text, std::span<const SourceLine> lines) {
  constexpr std::size_t longest_weighed = 1 << 18;
  // Another dialect may have taken some rows for the continuations of others.
  std::vector<SourceLine> rows = rows_in(text.substr(0, longest_weighed));
  Clues found;
  Clues lesser;  // A Spectrum's program could have these too.
  Clues common;  // These count only beside another, and keep it from being outweighed.
  for (const SourceLine& row : rows) {
    const std::string_view header = trim(row.text);
    if (start_line_in(header))
      (header.starts_with('#') ? found : common).emplace_back(Sign, row, "names the line to start at");
  }
  const bool has_basins_header = !common.empty();
  rows = program_rows(std::move(rows));
  if (std::ranges::none_of(rows, has_shape_of_line)) rows.assign(lines.begin(), lines.end());
  const std::size_t shaped = std::ranges::count_if(rows, has_shape_of_line);
  if (rows.size() - shaped > std::max<std::size_t>(1, rows.size() / 10)) return {};

  if (!lines.empty() && extension_of(lines.front().file.path()) == ".B81")
    found.emplace_back(Sign, lines.front(), "is in a file that is named for the ZX81");
  bool may_be_spectrums = has_basins_header || shaped < rows.size();
  for (const SourceLine& row : rows) {
    const std::string bare = bare_reading(row);
    const std::vector<Access> accesses = accesses_in(bare);
    const bool is_spelled_otherwise = has_spectrums_spelling(row);
    may_be_spectrums =
        may_be_spectrums || is_spelled_otherwise || std::ranges::any_of(accesses, is_spectrums);
    if (const std::optional<std::string> what = own_keyword_in(bare); what && !is_spelled_otherwise)
      found.emplace_back(Sign, row, *what);
    if (has_own_notation(row.text)) lesser.emplace_back(Sign, row, "is written with the ZX81's characters");
    if (const auto mark = std::ranges::find_if(accesses, is_landmark); mark != accesses.end())
      lesser.emplace_back(Sign, row, fmt::format("uses the ZX81's address {}", mark->address));
    if (has_common_sign(bare)) common.emplace_back(Sign, row, "is written as a ZX81 demands");
  }
  if (rows.size() == 1 && is_remark_of_codes(rows.front().text))
    lesser.emplace_back(Sign, rows.front(), "is machine code in a remark, with no BASIC");
  if (!may_be_spectrums) found.insert(found.end(), lesser.begin(), lesser.end());
  if (!found.empty()) found.insert(found.end(), common.begin(), common.end());
  return found;
}

}  // namespace typein::zx81
