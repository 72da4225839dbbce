#include "machine/spectrum/characters.hpp"

#include <array>
#include <cstdlib>

#include "base/utf8.hpp"

namespace typein::spectrum {
namespace {

// clang-format off
constexpr std::array<std::string_view, 256 - code::first_token> keywords{
    "RND", "INKEY$", "PI", "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB", "VAL$", "CODE", "VAL", "LEN", "SIN",
    "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT", "SQR", "SGN", "ABS", "PEEK", "IN", "USR", "STR$",
    "CHR$", "NOT", "BIN", "OR", "AND", "<=", ">=", "<>", "LINE", "THEN", "TO", "STEP", "DEF FN", "CAT",
    "FORMAT", "MOVE", "ERASE", "OPEN #", "CLOSE #", "MERGE", "VERIFY", "BEEP", "CIRCLE", "INK", "PAPER",
    "FLASH", "BRIGHT", "INVERSE", "OVER", "OUT", "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW",
    "BORDER", "CONTINUE", "DIM", "REM", "FOR", "GO TO", "GO SUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE",
    "NEXT", "POKE", "PRINT", "PLOT", "RUN", "SAVE", "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR", "RETURN", "COPY"};
// clang-format on

constexpr std::uint8_t up_arrow = '^';
constexpr std::uint8_t pound = '`';
constexpr std::uint8_t copyright = 127;

constexpr std::string_view ascii =
    R"( !"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~)";

constexpr std::array<std::string_view, 256> appearances = [] {
  constexpr std::array<std::string_view, 16> blocks{" ", "▝", "▘", "▀", "▗", "▐", "▚", "▜",
                                                    "▖", "▞", "▌", "▛", "▄", "▟", "▙", "█"};
  std::array<std::string_view, 256> table{};
  for (int c = ' '; c < copyright; ++c) table[c] = ascii.substr(c - ' ', 1);
  table[up_arrow] = "↑";
  table[pound] = "£";
  table[copyright] = "©";
  for (int c = code::first_block; c < code::first_udg; ++c) table[c] = blocks[c - code::first_block];
  for (int c = code::first_udg; c < code::first_token; ++c) table[c] = table['A' + c - code::first_udg];
  for (int c = code::first_token; c < 256; ++c) table[c] = keywords[c - code::first_token];
  return table;
}();

/// In a block's escape, each of these draws one side: neither quarter, the top, the bottom, or both.
constexpr std::string_view sides = " '.:";

/// `text` starts after the backslash and is not empty. Gives the code, and sets how much of `text` it took. A
/// backslash that starts no escape is a backslash.
std::uint8_t read_escape(std::string_view text, std::size_t& length) {
  const std::size_t left = sides.find(text[0]);
  const std::size_t right = text.size() > 1 ? sides.find(text[1]) : sides.npos;
  if (left != sides.npos && right != sides.npos) {
    length = 2;
    return code::first_block + (left & 1) * 2 + (left & 2) * 4 + (right & 1) + (right & 2) * 2;
  }
  constexpr std::size_t longest_number = 16;
  if (const std::size_t close = text[0] == '{' ? text.substr(0, longest_number).find('}') : text.npos;
      close != text.npos) {
    const std::string digits(text.substr(1, close - 1));
    char* end = nullptr;
    const long character = std::strtol(digits.c_str(), &end, 0);
    length = digits.empty() || *end != 0 ? 0 : close + 1;
    return length == 0 ? '\\' : character;
  }
  length = 1;
  const int letter = text[0] | 0x20;
  if (letter >= 'a' && letter <= 'u') return code::first_udg + letter - 'a';
  if (text[0] == '*') return copyright;
  if (text[0] == '\\' || text[0] == '@' || text[0] == pound) return text[0];
  length = 0;
  return '\\';
}

bool is_unfinished(std::string_view text) {
  if (text.front() != '\\') return text.size() < character_length(text.front());
  if (text.size() == 1 || text[1] == '{') return text.find('}') == text.npos;
  return text.size() == 2 && sides.find(text[1]) != sides.npos;
}

bool is_typable(std::uint8_t character) { return character >= ' ' && character < code::first_udg; }
bool is_blank(std::uint8_t character) { return character == ' ' || character == code::first_block; }

/// Colours are left out.
std::string as_shown(std::string_view codes) {
  std::string text;
  for (std::size_t index = 0; index < codes.size(); ++index) {
    const std::uint8_t character = codes[index];
    index += operand_count(character);
    if (has_space_before(character) && !text.empty() && text.back() != ' ') text += ' ';
    text += appearance(character);
    if (has_space_after(character) && index + 1 < codes.size()) text += ' ';
  }
  return text;
}

}  // namespace

constexpr zx::Alphabet alphabet{.no_key = 0,
                                .enter = code::enter,
                                .erase = code::erase,
                                .edit = code::edit,
                                .up = code::up,
                                .down = code::down,
                                .left = code::left,
                                .right = code::right,
                                .recall = code::caps_lock,
                                .error_mark = '?',
                                .take_character = take_character,
                                .is_unfinished = is_unfinished,
                                .is_typable = is_typable,
                                .is_blank = is_blank,
                                .appearance = appearance,
                                .as_shown = as_shown};

std::string_view keyword(std::uint8_t token) {
  return token >= code::first_token ? appearances[token] : std::string_view{};
}

bool has_space_before(std::uint8_t token) { return token >= Token::Or && keyword(token).front() >= 'A'; }

bool has_space_after(std::uint8_t token) {
  return token > Token::Pi && (keyword(token).back() >= 'A' || keyword(token).back() == '$');
}

std::string_view appearance(std::uint8_t character) { return appearances[character]; }

std::uint8_t take_character(std::string_view text, std::size_t& position) {
  const std::string_view rest = text.substr(position);
  const std::uint8_t first = rest.front();
  if (first >= 0x80) {
    for (int character = up_arrow; character < code::first_udg; ++character) {
      if (!rest.starts_with(appearances[character])) continue;
      position += appearances[character].size();
      return character;
    }
  }
  ++position;
  if (first != '\\' || rest.size() == 1) return first;
  std::size_t length = 0;
  const std::uint8_t character = read_escape(rest.substr(1), length);
  position += length;
  return character;
}

std::string to_codes(std::string_view text) { return alphabet.to_codes(text); }

std::string to_escaped_text(std::string_view codes) {
  std::string text;
  for (const std::uint8_t character : codes) {
    if (character < ' ' || character >= code::first_token) {
      text += "\\{" + std::to_string(character) + '}';
    } else if (character >= code::first_udg) {
      text += {'\\', static_cast<char>('a' + character - code::first_udg)};
    } else if (character == code::first_block) {
      text += "\\  ";
    } else if (character == '\\') {
      text += "\\\\";
    } else if (character == up_arrow) {
      text += '^';
    } else {
      text += appearances[character];
    }
  }
  return text;
}

std::string line_number_text(unsigned number) {
  if (number < 1000) return std::to_string(number);
  return static_cast<char>('0' + number / 1000) + std::to_string(1000 + number % 1000).substr(1);
}

}  // namespace typein::spectrum
