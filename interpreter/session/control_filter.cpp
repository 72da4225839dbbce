#include "session/control_filter.hpp"

#include <cstdint>

#include "base/utf8.hpp"

namespace typein {
namespace {

constexpr char escape = '\x1B';
constexpr std::size_t longest_sequence = 64;

constexpr bool is_printable(char byte) { return byte >= ' ' && byte <= '~'; }
constexpr bool is_one_of(char byte, std::string_view set) { return set.find(byte) != std::string_view::npos; }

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

}  // namespace typein
