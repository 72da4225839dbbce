#include "machine/zx81/characters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace typein::zx81 {
namespace {

constexpr std::uint8_t first_function = 64;

// clang-format off
constexpr std::array<std::string_view, 256 - code::quote_image> keywords{
    "\"\"", "AT", "TAB", "", "CODE", "VAL", "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT",
    "SQR", "SGN", "ABS", "PEEK", "USR", "STR$", "CHR$", "NOT", "**", "OR", "AND", "<=", ">=", "<>", "THEN", "TO",
    "STEP", "LPRINT", "LLIST", "STOP", "SLOW", "FAST", "NEW", "SCROLL", "CONT", "DIM", "REM", "FOR", "GOTO",
    "GOSUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE", "NEXT", "POKE", "PRINT", "PLOT", "RUN", "SAVE", "RAND",
    "IF", "CLS", "UNPLOT", "CLEAR", "RETURN", "COPY"};
// clang-format on
constexpr std::array<std::string_view, 3> bare_functions{"RND", "INKEY$", "PI"};

constexpr std::array<std::string_view, 256> appearances = [] {
  constexpr std::array<std::string_view, code::quote> blocks{" ", "▘", "▝", "▀",    "▖",   "▌",
                                                             "▞", "▛", "▒", "🮏", "🮎"};
  constexpr std::array<std::string_view, code::quote> inverses{"█", "▟", "▙",    "▄",    "▜",   "▐",
                                                               "▚", "▗", "🮐", "🮑", "🮒"};
  std::array<std::string_view, 256> table{};
  table.fill("?");
  for (int c = 0; c < code::quote; ++c) table[c] = blocks[c], table[c | code::inverse] = inverses[c];
  for (const char& sign : signs)
    table[code_of(sign)] = table[code_of(sign) | code::inverse] =
        sign == '#' ? "£" : std::string_view(&sign, 1);
  std::ranges::copy(bare_functions, &table[first_function]);
  for (std::size_t at = 0; at < keywords.size(); ++at) {
    if (!keywords[at].empty()) table[code::quote_image + at] = keywords[at];
  }
  table[code::quote_image] = "\"";
  return table;
}();

struct Escape {
  std::string_view text;
  std::uint8_t character;
};

/// The greys are those of zxtext2p, of zmakebas, and of p2txt. A listing is written with the first that fits.
constexpr auto escapes = std::to_array<Escape>({{"\\,,", 9},
                                                {"\\~~", 10},
                                                {"\\@@", 136},
                                                {"\\;;", 137},
                                                {"\\!!", 138},
                                                {"\\##", 8},
                                                {"\\!:", 8},
                                                {"\\!.", 9},
                                                {"\\!'", 10},
                                                {"\\|:", 136},
                                                {"\\|.", 137},
                                                {"\\|'", 138},
                                                {"[,,]", 137},
                                                {"[~~]", 138},
                                                {"\\\\", code_of('#')},
                                                {"\\\"", code::quote_image},
                                                {"`", code::quote_image},
                                                {"\t", code::space}});

/// In a block's escape, each of these draws one side: neither quarter, the top, the bottom, or both.
constexpr std::string_view sides = " '.:";

// Each of these takes what it reads from the front of the text, and else leaves that as it is.

std::optional<std::uint8_t> take_plain(std::string_view& text) {
  if (text.empty()) return std::nullopt;
  if (const char sign = to_upper(text.front()); sign == ' ' || signs.find(sign) != npos) {
    text.remove_prefix(1);
    return code_of(sign);
  }
  for (int character = 1; character < (code::quote | code::inverse); ++character) {
    const std::string_view shown = appearances[character];
    if (!is_displayable(character) || !text.starts_with(shown)) continue;
    text.remove_prefix(shown.size());
    return character;
  }
  return std::nullopt;
}

std::optional<std::uint8_t> take_inverse(std::string_view& text) {
  const bool is_bracketed = text.starts_with('[');
  if (!is_bracketed && !text.starts_with('%')) return std::nullopt;
  std::string_view rest = text.substr(1);
  const std::optional<std::uint8_t> plain = take_plain(rest);
  if (!plain || (is_bracketed && !rest.starts_with(']'))) return std::nullopt;
  text = rest.substr(is_bracketed ? 1 : 0);
  return *plain ^ code::inverse;
}

std::optional<std::uint8_t> take_escape(std::string_view& text) {
  const auto taking = [&](std::size_t length, std::optional<std::uint8_t> character) {
    if (character) text.remove_prefix(length);
    return character;
  };
  for (const auto& [spelling, character] : escapes) {
    if (text.starts_with(spelling)) return taking(spelling.size(), character);
  }
  if (text.size() < 3 || text.front() != '\\') return std::nullopt;
  if (const std::size_t left = sides.find(text[1]), right = sides.find(text[2]);
      left != npos && right != npos) {
    const unsigned quarters = (left & 1) | (right & 1) << 1 | (left & 2) << 1 | (right & 2) << 2;
    return taking(3, quarters < 8 ? quarters : quarters ^ 0x8F);
  }
  if (text[1] != '{') return taking(3, number_in<std::uint8_t>(text.substr(1, 2), 16));
  constexpr std::size_t longest_number = 16;
  const std::size_t close = text.substr(0, longest_number).find('}');
  if (close == npos) return std::nullopt;
  const std::string digits = upper_case(text.substr(2, close - 2));
  const int base = digits.starts_with("0X") ? 16 : digits.starts_with('0') ? 8 : 10;
  return taking(close + 1,
                number_in<std::uint8_t>(std::string_view(digits).substr(base == 16 ? 2 : 0), base));
}

std::uint8_t take_key(std::string_view text, std::size_t& position) {
  return read_character(text, position).value_or(alphabet.no_key);
}

bool is_unfinished(std::string_view text) {
  if (text.starts_with('[')) return text.size() < 6 && text.find(']') == npos;
  if (text.starts_with("\\{")) return text.find('}') == npos;
  if (text.starts_with('\\')) return text.size() < 3 && text != "\\\\" && text != "\\\"";
  if (text.starts_with('%')) text.remove_prefix(1);
  return text.empty() || text.size() < character_length(text.front());
}

std::string as_shown(std::string_view codes) {
  std::string text;
  for (const std::uint8_t character : codes) {
    if (has_space_before(character) && !text.empty() && text.back() != ' ') text += ' ';
    text.append(appearances[character]).append(has_space_after(character) ? " " : "");
  }
  return text;
}

}  // namespace

// Games read the digits that bear the arrows, without SHIFT.
constexpr zx::Alphabet alphabet{.no_key = code::cursor,
                                .enter = code::newline,
                                .erase = code::rubout,
                                .edit = code::edit,
                                .up = code_of('7'),
                                .down = code_of('6'),
                                .left = code_of('5'),
                                .right = code_of('8'),
                                .recall = code_of('7'),
                                .error_mark = code_of('?'),
                                .take_character = take_key,
                                .is_unfinished = is_unfinished,
                                .is_typable = is_displayable,
                                .is_blank = [](std::uint8_t character) { return character == code::space; },
                                .appearance = [](std::uint8_t character) { return appearances[character]; },
                                .as_shown = as_shown};

std::string_view keyword(std::uint8_t token) {
  if (token >= code::quote_image) return keywords[token - code::quote_image];
  const unsigned index = token - first_function;
  return index < bare_functions.size() ? bare_functions[index] : "";
}

bool has_space_before(std::uint8_t token) {
  return token >= code::power && is_letter(appearances[token].front());
}

bool has_space_after(std::uint8_t token) {
  const char last = appearances[token].back();
  return token >= code::quote_image && (is_letter(last) || last == '$');
}

std::optional<std::uint8_t> read_character(std::string_view text, std::size_t& position) {
  std::string_view rest = text.substr(position);
  std::optional<std::uint8_t> character;
  for (const auto take : {take_plain, take_escape, take_inverse}) {
    if (!character) character = take(rest);
  }
  if (!character) rest.remove_prefix(std::clamp<std::size_t>(character_length(rest.front()), 1, rest.size()));
  position = text.size() - rest.size();
  return character;
}

std::string screen_text(std::uint8_t character) {
  if (!is_displayable(character)) return fmt::format("\\{{{}}}", character);
  return std::string(character >= code::inverse && !is_block(character) ? "%" : "")
      .append(appearances[character]);
}

std::string to_escaped_text(std::string_view codes) {
  std::string text;
  for (const std::uint8_t character : codes) {
    // Few fonts have these greys.
    const bool is_rare = appearances[character].size() == 4 && is_block(character);
    text += is_rare ? std::string(std::ranges::find(escapes, character, &Escape::character)->text)
                    : screen_text(character);
  }
  return text;
}

}  // namespace typein::zx81
