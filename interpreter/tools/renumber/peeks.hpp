// What a program's PEEKs may read, as far as its outline tells.
#pragma once

#include <vector>

#include "tools/check/flow.hpp"

namespace typein {

struct Peek {
  enum class Target : std::uint8_t {
    Range,        ///< From `first` to `last`.
    OwnText,      ///< The address is worked out from the pointer to the program.
    RunningLine,  ///< The number of the line that is being run.
    Anywhere,     ///< The user chooses the address, with no base that would keep it in another area.
  };

  const check::Statement* statement;
  std::size_t column;
  Target target;
  unsigned first = 0;
  unsigned last = 0;
};

/// Leaves out those of which nothing is known.
std::vector<Peek> find_peeks(const check::Outline& outline, const check::Flow& flow);

}  // namespace typein
