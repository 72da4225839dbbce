// Microsoft's tokenised text: how to make it, list it, and walk over it without parsing it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "number/mbf/parse.hpp"
#include "syntax/parser.hpp"

namespace typein::microsoft {

using syntax::Cursor;

/// A character or a token::Keyword.
using Token = std::uint16_t;

namespace token {

/// Constants are stored in binary, after one of these.
enum Constant : std::uint8_t {
  Octal = 0x0B,
  Hexadecimal,
  LinePointer,
  LineNumber,
  Byte,
  Zero = 0x11,  ///< The next ten stand for 1 to 10.
  Integer = 0x1C,
  Single,
  Double = 0x1F,
};

// clang-format off
/// The keywords that tokenisers and tools must tell apart, whatever bytes a profile stores for them. A keyword
/// needs no name here to be part of a language.
enum Keyword : Token {
  End = 0x100, For, Next, Data, Input, Dim, Read, Let, Goto, Run, If, Restore, Gosub, Return, Rem, Print,
  List, On, Wait, Def, Poke, Cont, Llist, Else, Swap, Erase, Edit, Error, Resume, Delete, Auto, Renum, Defstr,
  Defint, Defsng, Defdbl, Line, While, Wend, Call, Common, Open, Field, Get, Load, Lset, Rset, Save, Reset,
  To, Then, Tab, Usr, Fn, Spc, Erl, Apostrophe, Varptr, InputFile, Sys, Set, Greater, Equal, Less, Plus,
  Minus, Times, Divide, Power, Xor, Eqv, Imp, Mod,
  Reserved,  ///< A statement of a larger edition of the same BASIC.
  Prefix,    ///< The first byte of two.
  Other,
  Function,  ///< Any but those that follow, as Vocabulary::classify gives it.
  Int, Fix, Cint, Sqr, Log, Rnd, Chr, Peek,
};

inline constexpr auto usual_spellings = std::to_array<std::pair<std::string_view, Keyword>>({
    {"END", End}, {"FOR", For}, {"NEXT", Next}, {"DATA", Data}, {"INPUT", Input}, {"DIM", Dim},
    {"READ", Read}, {"LET", Let}, {"GOTO", Goto}, {"RUN", Run}, {"IF", If}, {"RESTORE", Restore},
    {"GOSUB", Gosub}, {"RETURN", Return}, {"REM", Rem}, {"PRINT", Print}, {"LIST", List}, {"ON", On},
    {"WAIT", Wait}, {"DEF", Def}, {"POKE", Poke}, {"CONT", Cont}, {"LLIST", Llist}, {"ELSE", Else},
    {"SWAP", Swap}, {"ERASE", Erase}, {"EDIT", Edit}, {"ERROR", Error}, {"RESUME", Resume},
    {"DELETE", Delete}, {"AUTO", Auto}, {"RENUM", Renum}, {"DEFSTR", Defstr}, {"DEFINT", Defint},
    {"DEFSNG", Defsng}, {"DEFDBL", Defdbl}, {"LINE", Line}, {"WHILE", While}, {"WEND", Wend}, {"CALL", Call},
    {"COMMON", Common}, {"OPEN", Open}, {"FIELD", Field}, {"GET", Get}, {"LOAD", Load}, {"LSET", Lset},
    {"RSET", Rset}, {"SAVE", Save}, {"RESET", Reset}, {"TO", To}, {"THEN", Then}, {"TAB(", Tab}, {"USR", Usr},
    {"FN", Fn}, {"SPC(", Spc}, {"ERL", Erl}, {"'", Apostrophe}, {"VARPTR", Varptr}, {"INPUT#", InputFile},
    {"SYS", Sys}, {"SET", Set}, {">", Greater}, {"=", Equal}, {"<", Less}, {"+", Plus}, {"-", Minus},
    {"*", Times}, {"/", Divide}, {"^", Power}, {"XOR", Xor}, {"EQV", Eqv}, {"IMP", Imp}, {"MOD", Mod},
    {"INT", Int}, {"FIX", Fix}, {"CINT", Cint}, {"SQR", Sqr}, {"LOG", Log}, {"RND", Rnd}, {"CHR$", Chr},
    {"PEEK", Peek},
});
// clang-format on

constexpr Token spelled(std::string_view text) {
  for (const auto& [spelling, keyword] : usual_spellings) {
    if (spelling == text) return keyword;
  }
  return Other;
}

}  // namespace token

/// A row of the original's table of keywords.
struct Spelling {
  std::string_view text;
  /// The byte that is stored. A prefix, from FDh to FFh, is the high byte.
  std::uint16_t code = 0;
  Token token = token::spelled(text);
};

/// For a table whose words take the bytes from 80h in their order.
template <std::size_t size>
constexpr std::array<Spelling, size> in_order(std::array<Spelling, size> words) {
  for (std::size_t i = 0; i < size; ++i) words[i].code = 0x80 + i;
  return words;
}

constexpr bool is_blank(int c) { return c == ' ' || c == '\t' || c == '\n'; }
constexpr bool ends_statement(int c) { return c == ':' || c == 0; }
constexpr bool is_constant(int c) { return c >= token::Octal && c <= token::Double; }

/// With the bytes of a constant.
constexpr int token_length(std::uint8_t first) {
  switch (first) {
    case token::Byte: return 2;
    case token::Octal:
    case token::Hexadecimal:
    case token::LinePointer:
    case token::LineNumber:
    case token::Integer: return 3;
    case token::Single: return 5;
    case token::Double: return 9;
    default: return 1;
  }
}

constexpr std::uint16_t word_at(Cursor at) { return at[0] | at[1] << 8; }

// Text ends in zeros, so nothing here needs to be told where.

/// Gives text from outside the 64K enough of them for any token that it breaks off, and gives its start.
Cursor with_end_zeros(std::string& tokens);
Cursor skip_blanks(Cursor at);
/// The quote or zero that ends the characters of a string.
Cursor end_of_string(Cursor at);

/// The most that can be typed on a line, or that LIST shows of one.
inline constexpr std::size_t longest_line = 255;
inline constexpr std::uint16_t highest_line_number = 65529;  ///< In any profile.

struct TokenisedLine {
  std::optional<std::uint16_t> number;  ///< None for a direct command.
  std::string tokens;                   ///< Without the closing zero.
  std::vector<std::size_t> columns;     ///< Where in the text each byte of `tokens` came from.

  bool blank() const { return tokens.find_first_not_of(" \t\n") == std::string::npos; }
};

class Lexicon;

/// A way to store lines. The functions are described below, where they are called.
struct LineFormat {
  TokenisedLine (*tokenise)(std::string_view text, mbf::Alarm&, const Lexicon&, std::size_t number_end);
  std::string (*detokenise)(Cursor tokens, const Lexicon&);
  Cursor (*end_of_name)(Cursor at, const Lexicon&);
  std::pair<std::uint16_t, Cursor> (*line_number)(Cursor at, const Lexicon&);
  /// The end of the line number after GOTO, or null.
  Cursor (*end_of_destination)(Cursor at, const Lexicon&);
  std::string_view number_characters;  ///< Of a number that is stored as text.
  std::string_view opening_brackets;   ///< Of subscripts.
  std::string_view closing_brackets;
  bool packs_numbers;
  bool finds_keywords_in_names;
};

/// Keywords are whole words, and numbers are stored in binary.
extern const LineFormat packed_lines;
/// Keywords are found even inside names, numbers stay as they were typed, and blanks count for nothing.
extern const LineFormat crunched_lines;

/// Where the profiles that have packed lines differ.
struct Packing {
  mbf::Parsed (*parse)(std::string_view text, mbf::ParseMode mode, mbf::Alarm& alarm);
  std::string (*single_text)(mbf::Single number);
  std::string (*double_text)(mbf::Double number);
  bool returns_to_line = false;        ///< Digits after RETURN are a line number.
  bool drops_stray_letters = false;    ///< Those beyond ASCII, outside strings, remarks and DATA.
  bool keeps_blank_of_line_0 = false;  ///< The one after the number, which LIST then leaves out.
  bool mistakes_go_to = true;          ///< With more than one blank, GO TO is GOSUB.
};
extern const Packing basic_80_packing;

/// How one profile spells and stores its words.
class Lexicon {
 public:
  struct Rules {
    const LineFormat& format;
    std::size_t significant;  ///< Characters of a name.
    std::string_view type_signs;
    std::uint16_t highest_line_number;
    bool keeps_indentation = true;
    std::uint16_t link_bits = 0xFFFF;  ///< A line's link ends a saved program if these are all zero.
    // Between the host's text and the machine's characters.
    std::string (*encode)(std::string_view) = [](std::string_view text) { return std::string(text); };
    std::string (*decode)(std::string_view) = [](std::string_view codes) { return std::string(codes); };
    const Packing& packing = basic_80_packing;
  };

  /// Where two words have one code, LIST uses the first.
  constexpr Lexicon(Rules how, std::span<const Spelling> words) : rules(how), spellings(words) {
    for (std::size_t byte = 0; byte < tokens.size(); ++byte) tokens[byte] = byte;
    for (std::size_t row = words.size(); row > 0; --row) {
      const auto [text, code, token] = words[row - 1];
      rows_[code % codes] = row;
      tokens[code > 0xFF ? code >> 8 : code] = code > 0xFF ? Token{token::Prefix} : token;
    }
  }

  // Each gives null if there is no such keyword.
  const Spelling* find(std::string_view text) const;
  const Spelling* keyword(Cursor at) const {
    const std::size_t row = rows_[code(at) % codes];
    return row == 0 ? nullptr : &spellings[row - 1];
  }

  bool has_prefix(Cursor at) const { return tokens[*at] == token::Prefix; }
  bool has_constant(Cursor at) const { return is_constant(*at) && rules.format.packs_numbers; }
  std::uint16_t code(Cursor at) const { return has_prefix(at) ? at[0] << 8 | at[1] : at[0]; }
  Token token(Cursor at) const {
    return has_prefix(at) && keyword(at) != nullptr ? keyword(at)->token : tokens[*at];
  }
  int length(Cursor at) const { return has_constant(at) ? token_length(*at) : has_prefix(at) ? 2 : 1; }

  /// The end of a token, with any plain text that it brings: a string, a remark or the items of DATA.
  Cursor end_of_word(Cursor at) const;
  /// The colon or zero that ends the statement. Adds to `ifs` the IFs on the way.
  Cursor end_of_statement(Cursor at, int& ifs) const;
  Cursor end_of_statement(Cursor at) const;
  Cursor end_of_line(Cursor at) const;
  /// The end of the variable name at `at`, with its type sign, or null if there is none or it is too long.
  Cursor end_of_name(Cursor at) const { return rules.format.end_of_name(at, *this); }
  /// Past the type sign at `sign` if there is one, or else `stem_end`.
  Cursor after_type_sign(Cursor sign, Cursor stem_end) const;
  /// The end of a number that is stored as text.
  Cursor end_of_digits(Cursor at) const;
  /// The line number at `at` and its end, which is null if there is none or it is too high.
  std::pair<std::uint16_t, Cursor> line_number(Cursor at) const {
    return rules.format.line_number(at, *this);
  }

  Rules rules;
  std::span<const Spelling> spellings;
  std::array<Token, 256> tokens{};  ///< By the first byte.

 private:
  static constexpr std::size_t codes = 0x400;  ///< The low bits tell the three prefixes apart.
  std::array<std::uint16_t, codes> rows_{};    ///< In `spellings`, counting from 1.
};

/// Reads digits, with any blanks between them, for as long as they make a line number.
std::uint16_t take_line_number(std::string_view text, std::size_t& at);
/// The number that a line starts with, if it does.
std::optional<std::uint16_t> line_number_of(std::string_view text);

/// A constant that is too large raises the alarm. Throws BasicError. Blanks do not end a line number, so
/// AUTO and EDIT, which supply the number, say with `number_end` where it stops.
inline TokenisedLine tokenise(std::string_view text, mbf::Alarm& alarm, const Lexicon& lexicon,
                              std::size_t number_end = std::string_view::npos) {
  return lexicon.rules.format.tokenise(text, alarm, lexicon, number_end);
}

/// The same without an alarm. Gives nothing for a line that cannot be stored.
std::optional<TokenisedLine> try_tokenise(std::string_view text, const Lexicon& lexicon);

/// What LIST shows after the line number and its blank.
inline std::string detokenise(Cursor tokens, const Lexicon& lexicon) {
  return lexicon.rules.format.detokenise(tokens, lexicon);
}

}  // namespace typein::microsoft
