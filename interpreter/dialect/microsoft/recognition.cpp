#include "dialect/microsoft/recognition.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "dialect/microsoft/saved_program.hpp"
#include "machine/petscii.hpp"

namespace typein::microsoft {

bool draws_on_trs80(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    std::string code = ':' + bare_code(trim_front(line, " \t0123456789"));
    std::erase(code, ' ');
    if (code.find("PRINT@") != std::string::npos) return true;
    for (const std::string_view set : {":SET(", "THENSET(", "ELSESET("}) {
      const std::size_t at = code.find(set);
      if (at == std::string::npos) continue;
      // An array may be called SET.
      if (code.substr(at, code.find(':', at + 1) - at).find(")=") == std::string::npos) return true;
    }
  }
  return false;
}

bool draws_on_commodore(std::string_view text) {
  if (petscii::has_escape(text)) return true;
  std::string code = upper_case(text);
  std::erase(code, ' ');
  constexpr std::array<std::string_view, 3> signs{"PRINTCHR$(147)", "POKE53280,", "POKE53281,"};
  const auto is_there = [&](std::string_view sign) { return code.find(sign) != std::string::npos; };
  // On a TRS-80, that character is a graphic.
  return std::ranges::any_of(signs, is_there) && !draws_on_trs80(text);
}

bool is_prg(std::string_view name, std::string_view /*bytes*/) { return upper_case(name).ends_with(".PRG"); }

bool owns(std::string_view /*name*/, std::string_view bytes) { return is_binary(bytes); }

}  // namespace typein::microsoft
