#include "dialect/dialect.hpp"

#include <algorithm>
#include <array>

#include "dialect/analyser.hpp"
#include "dialect/microsoft/commodore/profile.hpp"
#include "dialect/microsoft/mbasic/profile.hpp"
#include "dialect/microsoft/trs80/profile.hpp"
#include "dialect/sinclair/conventions.hpp"
#include "dialect/sinclair/interpreter.hpp"
#include "dialect/sinclair/recognition.hpp"

namespace typein {

std::span<const Dialect> dialects() {
  static const std::array all{
      microsoft::mbasic_dialect,
      Dialect{.name = "sinclair",
              .title = "Sinclair 48K BASIC",
              .switch_on = sinclair::switch_on,
              .format = sinclair::format,
              .clues = sinclair::clues,
              .analyser = sinclair::analyser,
              .help = sinclair::help,
              .tidy = sinclair::tidy,
              .strings_hold_utf8 = false},
      microsoft::commodore_dialect,
      microsoft::level_2_dialect,
  };
  return all;
}

const Dialect* find_dialect(std::string_view name) {
  const auto found = std::ranges::find(dialects(), name, &Dialect::name);
  return found == dialects().end() ? nullptr : &*found;
}

}  // namespace typein
