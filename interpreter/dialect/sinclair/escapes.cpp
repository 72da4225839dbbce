#include "dialect/sinclair/escapes.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "dialect/sinclair/text.hpp"
#include "dialect/zx/conventions.hpp"

namespace typein::sinclair {
namespace {

std::string escape(unsigned character) { return "\\{" + std::to_string(character) + '}'; }

constexpr std::size_t longest_group = 256;

/// `body` is such as `i2p6`, `vi` or `a2,3`, and `after` is the text that follows its brace.
std::optional<std::string> basin_controls(std::string_view body, std::string_view after) {
  constexpr std::string_view initials = "ipfbvoat";  // In the order of their codes.
  std::string codes;
  while (body.size() >= 2) {
    const std::size_t kind = initials.find(to_lower(body[0]));
    if (kind == npos) return std::nullopt;
    const unsigned control = code::ink + kind;
    const std::size_t video = initials[kind] == 'v' ? std::string_view("ni").find(to_lower(body[1])) : npos;
    body.remove_prefix(video == npos ? 1 : 2);
    const std::optional<unsigned> first = video == npos ? take_number(body) : video;
    if (!first) return std::nullopt;
    codes += escape(control) + escape(*first);
    if (control == code::at) {
      const std::optional<unsigned> column =
          body.starts_with(',') ? take_number(body = body.substr(1)) : std::nullopt;
      if (!column) return std::nullopt;
      codes += escape(*column);
    }
    // BASin writes the second byte of a TAB as a character of its own. A person leaves it out.
    if (control == code::tab && !(body.empty() && after.starts_with("\\#"))) codes += escape(*first >> 8);
  }
  return body.empty() && !codes.empty() ? std::optional(codes) : std::nullopt;
}

/// `body` is such as `INK 2`, `AT 3,4` or `TAB 5,0`.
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
  const bool has_second = control == code::at || (control == code::tab && !body.empty());
  const std::optional<unsigned> second = has_second ? take_number(body) : 0;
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
std::optional<std::string_view> braced(std::string_view text, std::size_t longest = 16) {
  const std::size_t close = text.starts_with('{') ? text.substr(0, longest).find('}') : npos;
  return close == npos ? std::nullopt : std::optional(text.substr(1, close - 1));
}

/// Of the tokeniser's escape that the text starts with, or 1 if its backslash is only a backslash.
std::size_t escape_length(std::string_view text) {
  std::size_t length = 0;
  spectrum::take_character(text, length);
  return length;
}

/// Braces are ordinary characters too. They count as bas2tap's if one pair holds a control, outside a remark.
/// Or else every pair must hold one of its escapes, and the file must write its graphics in no other way.
bool is_for_bas2tap(const Draft& draft) {
  bool has_escape = false;
  bool has_other = false;
  for (const SourceLine& row : draft.rows) {
    has_other = has_other || characters_in(row.text) != row.text.size();
    const std::size_t remark = bare_code(row.text).size();
    for (std::size_t at = 0; (at = row.text.find_first_of("{\\", at)) != npos;) {
      const std::string_view rest = std::string_view(row.text).substr(at);
      const std::size_t length = escape_length(rest);
      const std::optional<std::string_view> body = braced(rest);
      if (body && at < remark && bas2tap_control(upper_case(*body))) return true;
      has_escape = has_escape || body;
      has_other = has_other || length > 1 || rest.starts_with("\\#") || rest.starts_with("\\{") ||
                  (body && !bas2tap_escape(upper_case(*body)));
      at += length;
    }
  }
  return has_escape && !has_other;
}

struct Replacement {
  std::size_t length = 1;
  std::optional<std::string> text = std::nullopt;  ///< None to keep that much as it is.
  std::string_view why = {};
};

Replacement replacement_at(std::string_view text, bool bas2tap, bool in_code) {
  constexpr std::string_view basin = "read BASin's escapes";
  constexpr std::string_view as_bas2tap = "read {} as bas2tap's escapes";
  if (bas2tap && text[0] == '\\') return {1, "\\\\", as_bas2tap};
  if (bas2tap && text[0] == '\t' && !in_code) return {1, escape(code::comma), as_bas2tap};
  if (text.starts_with("\\#") && text.size() >= 5 && std::ranges::all_of(text.substr(2, 3), is_digit)) {
    return {5, escape(leading_number(text.substr(2, 3)).value_or(0)), basin};
  }
  if (text[0] == '\\') {
    const std::optional<std::string_view> body = braced(text.substr(1), longest_group);
    const std::size_t length = body.value_or("").size() + 3;
    if (auto codes = body ? basin_controls(*body, text.substr(length)) : std::nullopt)
      return {length, std::move(codes), basin};
    return {escape_length(text)};
  }
  if (const std::optional<std::string_view> body = bas2tap ? braced(text) : std::nullopt) {
    if (auto codes = bas2tap_escape(upper_case(*body)))
      return {body->size() + 2, std::move(codes), as_bas2tap};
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

}  // namespace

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

std::string basin_codes(std::string_view text) {
  std::string own;
  while (!text.empty()) {
    const Replacement found = replacement_at(text, false, false);
    own += found.text ? *found.text : text.substr(0, found.length);
    text.remove_prefix(std::min(found.length, text.size()));
  }
  return spectrum::to_codes(own);
}

bool has_telling_escape(std::string_view text) {
  for (std::size_t at = 0; (at = text.find('{', at)) != npos; ++at) {
    const std::string_view rest = text.substr(at);
    if (at > 0 && text[at - 1] == '\\'
            ? basin_controls(braced(rest, longest_group).value_or(""), "").has_value()
            : bas2tap_control(upper_case(braced(rest).value_or(""))).has_value())
      return true;
  }
  return false;
}

}  // namespace typein::sinclair
