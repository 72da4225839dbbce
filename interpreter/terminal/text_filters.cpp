#include "terminal/text_filters.hpp"

#include <algorithm>
#include <cstdint>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace typein {
namespace {

constexpr char escape = '\x1B';
constexpr std::size_t longest_sequence = 64;

constexpr bool is_printable(char byte) { return byte >= ' ' && byte <= '~'; }
constexpr bool is_one_of(char byte, std::string_view set) { return set.find(byte) != std::string_view::npos; }

constexpr bool is_c1_control(char32_t code) { return code >= 0x80 && code < 0xA0; }

/// A careless terminal would take an overlong form for a control too.
bool is_safe_character(std::string_view bytes) {
  const std::optional<Character> character = first_character(bytes);
  return character && !is_c1_control(character->code);
}

/// For a whole sequence, without its ESC.
bool is_harmless(std::string_view sequence) {
  if (sequence.size() == 1) return is_one_of(sequence.front(), "78DEM");
  if (sequence == "[?25h" || sequence == "[?25l") return true;
  return sequence.front() == '[' && sequence.size() < longest_sequence &&
         sequence.find_first_not_of("0123456789;:", 1) == sequence.size() - 1 &&
         is_one_of(sequence.back(), "@ABCDEFGHJKLMPSTXdfmsu");
}

std::size_t keyword_length(std::string_view line, std::size_t at, std::span<const std::string> keywords) {
  if (!is_letter(line[at])) return 0;
  std::size_t longest = 0;
  for (const std::string& keyword : keywords) {
    if (keyword.size() <= longest || !line.substr(at).starts_with(keyword)) continue;
    const std::size_t end = at + keyword.size();
    if (end == line.size() || !is_letter(line[end]) || !is_letter(keyword.back())) longest = keyword.size();
  }
  return longest;
}

}  // namespace

std::string ControlFilter::pass(std::string_view bytes) {
  std::string safe;
  for (const char byte : bytes) {
    if (!held_.empty() && continue_held(byte, safe)) continue;
    const auto code = static_cast<std::uint8_t>(byte);
    if (byte == escape || (code >= 0xC2 && code <= 0xF4)) {
      held_ = byte;
    } else if (code >= 0x80) {
      safe += replacement_character;
    } else if (is_printable(byte) || is_one_of(byte, "\a\b\t\n\v\f\r")) {
      safe += byte;
    }
  }
  return safe;
}

bool ControlFilter::continue_held(char byte, std::string& safe) {
  if (held_.front() != escape) {
    const bool belongs = continues_character(byte);
    if (belongs && (held_ += byte).size() < character_length(held_.front())) return true;
    safe += belongs && is_safe_character(held_) ? held_ : replacement_character;
    held_.clear();
    return belongs;
  }
  // A control string runs to BEL or ESC \. One that is never closed hides no more than its line.
  const bool in_string = held_.size() > 1 && is_one_of(held_[1], "]PX^_k");
  if (in_string ? is_one_of(byte, "\a\x1B\n") : !is_printable(byte)) {
    held_.clear();
    return in_string && byte == '\a';
  }
  if (in_string) return true;
  if (held_.size() <= longest_sequence) held_ += byte;
  const bool opens = held_.size() == 2 && is_one_of(byte, "[]PX^_k");
  if (opens || byte < (held_[1] == '[' ? '@' : '0')) return true;
  if (is_harmless(std::string_view(held_).substr(1))) safe += held_;
  held_.clear();
  return true;
}

std::string without_c1_controls(std::string_view text) {
  std::string safe;
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    const Character character = first_character(text).value_or(Character{0, 1});
    length = character.length;
    safe += is_c1_control(character.code) ? replacement_character : text.substr(0, length);
  }
  return safe;
}

void follow_open_line(std::string& line, std::string_view text) {
  constexpr std::size_t longest_prompt = 1024;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == escape) {
      const bool has_parameters = text[++at] == '[';
      if (has_parameters) at = text.find_first_not_of("0123456789;:?", at + 1);
      if (text[at] != 'm') line.clear();
    } else if (byte == '\b') {
      drop_last_character(line);
    } else if (is_one_of(byte, "\n\v\f\r") || line.size() >= longest_prompt) {
      line.clear();
    } else if (byte != '\a') {
      line += byte;
    }
  }
}

std::string colour_listed_line(std::string_view line, std::span<const std::string> keywords) {
  constexpr std::string_view number_colour = "33";
  constexpr std::string_view keyword_colour = "1;34";
  constexpr std::string_view string_colour = "32";
  constexpr std::string_view remark_colour = "2";

  std::string coloured;
  std::size_t at = 0;
  const auto take = [&](std::size_t end, std::string_view colour = {}) {
    const std::string_view piece = line.substr(at, end - at);
    at += piece.size();
    if (colour.empty() || piece.empty()) return void(coloured += piece);
    coloured.append("\x1B[").append(colour).append("m").append(piece).append("\x1B[m");
  };
  take(line.find_first_not_of(" 0123456789"), number_colour);
  while (at < line.size()) {
    if (line[at] == '"') {
      take(std::min(line.find('"', at + 1), line.size()) + 1, string_colour);
    } else if (const std::size_t length = keyword_length(line, at, keywords); length > 0) {
      const bool remark = line.substr(at, length) == "REM";
      take(at + length, keyword_colour);
      if (remark) take(line.size(), remark_colour);
    } else {
      take(std::max<std::size_t>(at + 1,
                                 std::find_if_not(line.begin() + at, line.end(), is_letter) - line.begin()));
    }
  }
  return coloured;
}

}  // namespace typein
