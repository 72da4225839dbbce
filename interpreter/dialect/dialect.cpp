#include "dialect/dialect.hpp"

#include <algorithm>
#include <array>

#include "dialect/microsoft/clues/clues.hpp"
#include "dialect/microsoft/profiles/petcat.hpp"
#include "dialect/microsoft/recognition.hpp"
#include "dialect/microsoft/session.hpp"
#include "dialect/sinclair/conventions.hpp"
#include "dialect/sinclair/recognition.hpp"
#include "dialect/sinclair/session.hpp"

namespace typein {

std::span<const Dialect> dialects() {
  static constexpr std::array all{
      Dialect{.name = "mbasic",
              .title = "MBASIC 5.21",
              .switch_on = microsoft::switch_on<microsoft::mbasic>,
              .format = microsoft::mbasic_format,
              .clues = microsoft::clues::for_mbasic,
              .list_width = 80},
      Dialect{.name = "sinclair",
              .title = "Sinclair 48K BASIC",
              .switch_on = sinclair::switch_on,
              .format = sinclair::format,
              .clues = sinclair::clues,
              .tidy = sinclair::tidy,
              .strings_hold_utf8 = false},
      Dialect{.name = "cbm",
              .title = "Commodore BASIC V2",
              .switch_on = microsoft::switch_on<microsoft::commodore>,
              .format = microsoft::commodore_format,
              .clues = microsoft::clues::for_commodore,
              .tidy = microsoft::swap_petcat_case,
              .strings_hold_utf8 = false},
      Dialect{.name = "trs80",
              .title = "TRS-80 Level II BASIC",
              .switch_on = microsoft::switch_on<microsoft::level_2>,
              .format = microsoft::level_2_format,
              .clues = microsoft::clues::for_level_2,
              .strings_hold_utf8 = false},
  };
  return all;
}

const Dialect* find_dialect(std::string_view name) {
  const auto found = std::ranges::find(dialects(), name, &Dialect::name);
  return found == dialects().end() ? nullptr : &*found;
}

}  // namespace typein
