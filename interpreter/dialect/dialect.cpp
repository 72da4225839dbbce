#include "dialect/dialect.hpp"

#include <algorithm>
#include <array>

#include "dialect/analyser.hpp"
#include "dialect/microsoft/clues/clues.hpp"
#include "dialect/microsoft/commodore/petcat.hpp"
#include "dialect/microsoft/interpreter.hpp"
#include "dialect/microsoft/recognition.hpp"
#include "dialect/sinclair/conventions.hpp"
#include "dialect/sinclair/interpreter.hpp"
#include "dialect/sinclair/recognition.hpp"

namespace typein {

std::span<const Dialect> dialects() {
  static constexpr std::array all{
      Dialect{.name = "mbasic",
              .title = "MBASIC 5.21",
              .switch_on = microsoft::switch_on<microsoft::mbasic>,
              .format = microsoft::mbasic_format,
              .clues = microsoft::clues::for_mbasic,
              .analyser = microsoft::analyser<microsoft::mbasic>,
              .help = microsoft::help<microsoft::mbasic>,
              .list_width = 80},
      Dialect{.name = "sinclair",
              .title = "Sinclair 48K BASIC",
              .switch_on = sinclair::switch_on,
              .format = sinclair::format,
              .clues = sinclair::clues,
              .analyser = sinclair::analyser,
              .help = sinclair::help,
              .tidy = sinclair::tidy,
              .strings_hold_utf8 = false},
      Dialect{.name = "cbm",
              .title = "Commodore BASIC V2",
              .switch_on = microsoft::switch_on<microsoft::commodore>,
              .format = microsoft::commodore_format,
              .clues = microsoft::clues::for_commodore,
              .analyser = microsoft::analyser<microsoft::commodore>,
              .help = microsoft::help<microsoft::commodore>,
              .tidy = microsoft::swap_petcat_case,
              .strings_hold_utf8 = false},
      Dialect{.name = "trs80",
              .title = "TRS-80 Level II BASIC",
              .switch_on = microsoft::switch_on<microsoft::level_2>,
              .format = microsoft::level_2_format,
              .clues = microsoft::clues::for_level_2,
              .analyser = microsoft::analyser<microsoft::level_2>,
              .help = microsoft::help<microsoft::level_2>,
              .strings_hold_utf8 = false},
  };
  return all;
}

const Dialect* find_dialect(std::string_view name) {
  const auto found = std::ranges::find(dialects(), name, &Dialect::name);
  return found == dialects().end() ? nullptr : &*found;
}

}  // namespace typein
