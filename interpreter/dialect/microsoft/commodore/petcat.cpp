#include "dialect/microsoft/commodore/petcat.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "dialect/interpreter.hpp"
#include "machine/c64/petscii.hpp"

namespace typein::microsoft {
namespace {

/// Whether its strings would have more shifted letters, which are graphics, than plain ones.
bool has_small_strings(const Draft& draft) {
  int lead = 0;
  for (const SourceLine& row : draft.rows) {
    bool quoted = false;
    for (const char code : petscii::from_text(row.text)) {
      quoted = quoted != (code == '"');
      if (quoted && is_upper(static_cast<char>(code & 0x7F))) lead += is_upper(code) ? -1 : 1;
    }
  }
  return lead > 0;
}

bool uses_screen(const SourceLine& row) {
  const std::string code = bare_code(row.text);
  return petscii::has_escape(row.text) || code.find("POKE") != std::string::npos ||
         code.find("CHR$(147)") != std::string::npos;
}

}  // namespace

void swap_petcat_case(Draft& draft, Interpreter& basic) {
  const bool live = basic.console().keyboard().live();
  if (!live || std::ranges::none_of(draft.rows, uses_screen) || !has_small_strings(draft)) return;
  for (SourceLine& row : draft.rows) {
    if (!leading_number(row.text)) continue;
    for (char& c : row.text) c = is_upper(c) ? to_lower(c) : to_upper(c);
  }
  draft.changes.add("took small letters for the unshifted ones, as petcat does");
}

}  // namespace typein::microsoft
