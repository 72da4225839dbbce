#include "machine/c64/petscii.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "base/text.hpp"

namespace typein::petscii {
namespace {

constexpr int shift = 96;  ///< From a small letter in ASCII to the shifted letter.
constexpr std::size_t longest_escape = 24;

struct Named {
  std::uint8_t code;
  std::string_view
      names;  ///< Each between bars, without spaces, hyphens or dots. The first is the one to write.
};

constexpr std::array<Named, 48> named{{
    {3, "|stop|runstop|"},
    {5, "|wht|white|"},
    {8, "|dish|up/lolockon|"},
    {9, "|ensh|up/lolockoff|"},
    {13, "|return|cr|"},
    {14, "|swlc|lowercase|"},
    {17, "|down|dn|cd|crsrdown|cursordown|"},
    {18, "|rvon|rvson|rvs|reverseon|reverse|"},
    {19, "|home|hm|"},
    {20, "|del|delete|"},
    {27, "|esc|"},
    {28, "|red|"},
    {29, "|rght|right|rt|crsrright|cursorright|"},
    {30, "|grn|green|"},
    {31, "|blu|blue|"},
    {32, "|space|spaces|"},
    {92, "|pound|"},
    {94, "|uparrow|arrowup|"},
    {95, "|leftarrow|arrowleft|"},
    {129, "|orng|orange|"},
    {133, "|f1|"},
    {134, "|f3|"},
    {135, "|f5|r5|"},  // petcat has the second by a slip.
    {136, "|f7|"},
    {137, "|f2|"},
    {138, "|f4|"},
    {139, "|f6|"},
    {140, "|f8|"},
    {141, "|sret|shiftreturn|"},
    {142, "|swuc|uppercase|"},
    {144, "|blk|black|"},
    {145, "|up|cu|crsrup|cursorup|"},
    {146, "|rvof|rvsoff|off|reverseoff|"},
    {147, "|clr|clear|cls|"},
    {148, "|inst|insert|"},
    {149, "|brn|brown|"},
    {150, "|lred|lightred|ltred|ligred|pink|"},
    {151, "|gry1|gray1|grey1|darkgray|darkgrey|"},
    {152, "|gry2|gray2|grey2|gray|grey|"},
    {153, "|lgrn|lightgreen|ltgreen|liggreen|"},
    {154, "|lblu|lightblue|ltblue|ligblue|"},
    {155, "|gry3|gray3|grey3|lightgray|lightgrey|"},
    {156, "|pur|purple|"},
    {157, "|left|lf|cl|crsrleft|cursorleft|"},
    {158, "|yel|yellow|"},
    {159, "|cyn|cyan|"},
    {160, "|shiftspace|shspace|"},
    {pi, "|pi|"},
}};

/// A key that changes the others, and the codes that it gives with each of `keys`.
struct Modifier {
  std::string_view prefix;
  std::string_view short_prefix;  ///< CBM prg Studio's.
  std::string_view codes;
};

constexpr std::string_view keys = "abcdefghijklmnopqrstuvwxyz+-@*\\^";
constexpr std::array<Modifier, 3> modifiers{{
    {"ctrl-", "ct ", "\1\2\3\4\5\6\7\10\11\12\13\14\15\16\17\20\21\22\23\24\25\26\27\30\31\32"},
    {"shift-", "sh ",
     "\xC1\xC2\xC3\xC4\xC5\xC6\xC7\xC8\xC9\xCA\xCB\xCC\xCD\xCE\xCF\xD0\xD1\xD2\xD3\xD4\xD5\xD6\xD7\xD8\xD9"
     "\xDA\xDB\xDD\xBA\xC0\xA9\xDE"},
    {"cbm-", "cm ",
     "\xB0\xBF\xBC\xAC\xB1\xBB\xA5\xB4\xA2\xB5\xA1\xB6\xA7\xAA\xB9\xAF\xAB\xB2\xAE\xA3\xB8\xBE\xB3\xBD\xB7"
     "\xAD\xA6\xDC\xA4\xDF\xA8\xDE"},
}};

constexpr std::array<Named, 4> symbols{{{92, "£"}, {94, "↑"}, {95, "←"}, {pi, "π"}}};

/// Its place in `keys`, or one beyond them.
std::size_t key_named(std::string_view name) {
  if (name == "asterisk") name = "*";
  if (name == "pound") name = "\\";
  return name.size() == 1 ? keys.find(name) : keys.size();
}

std::optional<std::uint8_t> code_named(std::string name) {
  if (name.starts_with('$')) return number_in<std::uint8_t>(name.substr(1), 16);
  if (const auto code = number_in<std::uint8_t>(name, 10)) return code;
  name = lower_case(name);
  for (const auto& [prefix, short_prefix, codes] : modifiers) {
    if (!name.starts_with(prefix) && !name.starts_with(short_prefix)) continue;
    const std::size_t key = key_named(name.substr((name.starts_with(prefix) ? prefix : short_prefix).size()));
    if (key < codes.size()) return codes[key];
  }
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '-' || letter == '.'; });
  if (name.find('|') != std::string::npos) return std::nullopt;
  for (const auto& [code, names] : named) {
    if (names.find('|' + name + '|') != std::string_view::npos) return code;
  }
  return std::nullopt;
}

/// Some characters of text and the codes that they stand for.
struct Piece {
  std::size_t length;
  std::uint8_t code;
  std::uint8_t count = 1;
  bool is_named = false;
};

std::optional<Piece> leading_escape(std::string_view text) {
  if (!text.starts_with('{')) return std::nullopt;
  const std::size_t close = text.substr(0, longest_escape).find('}');
  if (close == std::string_view::npos) return std::nullopt;
  std::string_view name = text.substr(1, close - 1);
  std::optional<std::uint8_t> count;
  if (const std::size_t star = name.rfind('*');
      star < name.size() && (count = number_in<std::uint8_t>(name.substr(star + 1), 10))) {
    name = name.substr(0, star);
    // tok64 repeats any character.
    if (name.size() == 1) return Piece{close + 1, from_key(name[0]), *count};
  } else if (const std::size_t digits = name.find_first_not_of("0123456789");
             digits < name.size() && (count = number_in<std::uint8_t>(name.substr(0, digits), 10))) {
    name = trim_front(name.substr(digits));
  }
  const auto code = code_named(std::string{name});
  if (!code) return std::nullopt;
  return Piece{close + 1, *code, count.value_or(1), count || !is_digit(name[0])};
}

Piece leading_piece(std::string_view text) {
  if (const auto escape = leading_escape(text)) return *escape;
  for (const auto& [code, symbol] : symbols) {
    if (text.starts_with(symbol)) return {symbol.size(), code};
  }
  return {1, from_key(text.front())};
}

std::string escape_of(std::uint8_t code) {
  const auto* found = std::ranges::find(named, code, &Named::code);
  if (found == named.end()) return fmt::format("{{${:02x}}}", code);
  return fmt::format("{{{}}}", found->names.substr(1, found->names.find('|', 1) - 1));
}

std::string text_of(std::uint8_t code) {
  if (code == pi) return "~";
  if (code >= ' ' && code <= '_') return {static_cast<char>(code)};
  if (code >= '`' + shift && code <= '}' + shift) return {static_cast<char>(code - shift)};
  return escape_of(code);
}

}  // namespace

std::uint8_t from_key(char key) {
  if (key == '\n') return 13;
  if (key == '~') return pi;
  return key >= '`' && key <= '}' ? key + shift : key;
}

std::string from_text(std::string_view text) {
  std::string codes;
  while (!text.empty()) {
    const Piece piece = leading_piece(text);
    codes.append(piece.count, static_cast<char>(piece.code));
    text.remove_prefix(piece.length);
  }
  return codes;
}

std::string to_text(std::string_view codes) {
  // From the right, to see whether a brace would open an escape by chance.
  std::string text;
  for (; !codes.empty(); codes.remove_suffix(1)) {
    const std::string spelling = text_of(codes.back());
    text.insert(0, spelling);
    if (spelling == "{" && leading_escape(text)) text.replace(0, 1, escape_of(codes.back()));
  }
  return text;
}

std::string with_shifts_escaped(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::size_t length = leading_piece(text).length;
    escaped += is_lower(text[0]) ? fmt::format("{{sh {}}}", text[0]) : text.substr(0, length);
    text.remove_prefix(length);
  }
  return escaped;
}

bool has_escape(std::string_view text) {
  for (std::size_t open = 0; (open = text.find('{', open)) != std::string_view::npos; ++open) {
    const auto escape = leading_escape(text.substr(open));
    if (escape && escape->is_named) return true;
  }
  return false;
}

}  // namespace typein::petscii
