#include "terminal/key_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "host/keyboard.hpp"

namespace typein {
namespace {

/// A report has one more than their sum.
enum Modifier : std::uint8_t { WithShift = 1, WithAlt = 2, WithControl = 4, WithCapsLock = 64 };
/// Super, Hyper and Meta, whose shortcuts are not meant for a program.
constexpr unsigned desktop_modifiers = 8 | 16 | 32;

// Keys that are no characters have numbers from Unicode's area for private use.
constexpr unsigned first_functional = 57344;
constexpr unsigned last_functional = 63743;
constexpr unsigned first_on_keypad = 57399;
constexpr auto keypad = std::to_array<std::string_view>(
    {"0",      "1",      "2",       "3",       "4",      "5",      "6",       "7",      "8",      "9",
     ".",      "/",      "*",       "-",       "+",      "\n",     "=",       ",",      "\x1B[D", "\x1B[C",
     "\x1B[A", "\x1B[B", "\x1B[5~", "\x1B[6~", "\x1B[H", "\x1B[F", "\x1B[2~", "\x1B[3~"});

std::string_view modifier_numbered(unsigned code) {
  switch (code) {
    case 57441: return modifier_key::shift;
    case 57447: return modifier_key::right_shift;
    case 57442:
    case 57448: return modifier_key::control;
    case 57443:
    case 57449: return modifier_key::alt;
    default: return {};
  }
}

std::string_view part_of(std::string_view text, char separator, int index) {
  for (; index > 0; --index) text.remove_prefix(std::min(text.find(separator), text.size() - 1) + 1);
  return text.substr(0, text.find(separator));
}

/// Fields are separated by semicolons, and their parts by colons.
std::optional<unsigned> parameter(std::string_view fields, int field, int part) {
  return number_in<unsigned>(part_of(part_of(fields, ';', field), ':', part));
}

/// Empty for a number that is no character.
std::string character_numbered(unsigned code) {
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  const bool is_functional = code >= first_functional && code <= last_functional;
  if (code == 0 || code > 0x10FFFF || is_surrogate || is_functional) return {};
  return code == '\r' ? "\n" : to_utf8(code);
}

/// What a key of the main block types, for a report that does not say.
std::string implied_text(std::string_view fields, unsigned modifiers) {
  const unsigned code = parameter(fields, 0, 0).value_or(0);
  const bool shifted = (modifiers & WithShift) != 0;
  if (code == '\t' && shifted) return "\x1B[Z";
  // On another alphabet's layout, Ctrl-C is where the C would be.
  const unsigned latin = code > '~' ? parameter(fields, 0, 2).value_or(code) : code;
  if ((modifiers & WithControl) != 0 && (latin == ' ' || (latin >= '@' && latin <= '~')))
    return {static_cast<char>(latin & 0x1F)};
  const std::string text = character_numbered(shifted ? parameter(fields, 0, 1).value_or(code) : code);
  return shifted != ((modifiers & WithCapsLock) != 0) ? upper_case(text) : text;
}

void describe_numbered_key(KeyReport& report, std::string_view fields, unsigned modifiers) {
  const unsigned code = parameter(fields, 0, 0).value_or(0);
  if (code >= first_functional && code <= last_functional) {
    if (code - first_on_keypad < keypad.size()) report.text = keypad.at(code - first_on_keypad);
    report.name = report.text.empty() ? modifier_numbered(code) : report.text;
    return;
  }
  for (int part = 0; const auto character = parameter(fields, 2, part); ++part)
    report.text += character_numbered(*character);
  const bool is_plain = !report.text.empty() || (modifiers & (WithControl | WithAlt)) == 0;
  if (report.text.empty()) report.text = implied_text(fields, modifiers);
  if (code != 0) report.name = is_plain && code != '\t' ? report.text : character_numbered(code);
  if (!is_plain && (modifiers & WithAlt) != 0 && !report.text.empty()) report.text.insert(0, "\x1B");
}

}  // namespace

std::optional<KeyReport> parse_key_report(std::string_view sequence) {
  constexpr std::string_view introducer = "\x1B[";
  if (!sequence.starts_with(introducer) || sequence.size() == introducer.size()) return std::nullopt;
  const char last = sequence.back();
  const std::string_view fields = sequence.substr(introducer.size(), sequence.size() - introducer.size() - 1);
  const unsigned event = parameter(fields, 1, 1).value_or(1);
  if (std::string_view("u~ABCDEFHPQS").find(last) == npos ||
      fields.find_first_not_of("0123456789:;") != npos || event < 1 || event > 3)
    return std::nullopt;

  const unsigned code = parameter(fields, 0, 0).value_or(1);
  const unsigned modifiers = std::max(parameter(fields, 1, 0).value_or(1), 1U) - 1;
  KeyReport report{static_cast<KeyReport::Event>(event), fmt::format("{}{}", code, last), {}, {}};
  if (last == 'u') {
    describe_numbered_key(report, fields, modifiers);
  } else {
    const unsigned shifts = modifiers & (WithShift | WithAlt | WithControl);
    report.name =
        last == '~' ? fmt::format("\x1B[{}~", code) : fmt::format("\x1B{}{}", last < 'P' ? '[' : 'O', last);
    report.text = shifts == 0 ? report.name : fmt::format("\x1B[{};{}{}", code, shifts + 1, last);
  }
  if ((modifiers & desktop_modifiers) != 0) report.name = report.text = "";
  return report;
}

}  // namespace typein
