#include "dialect/dialect.hpp"

#include <algorithm>
#include <array>

#include "dialect/microsoft/commodore/profile.hpp"
#include "dialect/microsoft/gwbasic/profile.hpp"
#include "dialect/microsoft/mbasic/profile.hpp"
#include "dialect/microsoft/trs80/profile.hpp"
#include "dialect/sinclair/interpreter.hpp"
#include "dialect/zx81/interpreter.hpp"

namespace typein {

std::span<const Dialect> dialects() {
  static const std::array all{
      microsoft::mbasic_dialect,
      sinclair::dialect,
      microsoft::commodore_dialect,
      microsoft::level_2_dialect,
      microsoft::disk_basic_dialect,
      microsoft::gwbasic_dialect,
      zx81::dialect,
  };
  return all;
}

const Dialect* find_dialect(std::string_view name) {
  const auto found = std::ranges::find(dialects(), name, &Dialect::name);
  return found == dialects().end() ? nullptr : &*found;
}

std::vector<std::string> terminal_names() {
  std::vector<std::string> names;
  for (const Dialect& dialect : dialects())
    names.insert(names.end(), dialect.terminals.begin(), dialect.terminals.end());
  return names;
}

}  // namespace typein
