#include "dialect/sinclair/statements.hpp"

#include <algorithm>

namespace typein::sinclair {

// As on the machine, this goes by the ENTERs and not by the lengths of the lines.
std::optional<Address> search_program(const Memory& memory, Address from, Token keyword) {
  const Cursor base = memory.at(0);
  const Cursor end = base + Memory::size;
  for (Cursor at = base + from; at < end; at = end_of_statement(at, end)) {
    if (*at != ':' && *at != Token::Then) {
      if (Program::ends_at(at[1])) break;
      at += 4;
    }
    // The ROM passes over every control but ENTER, which gets it back in step after a line with a spare
    // ENTER.
    do at = skip_blanks(at + 1, end);
    while (at < end && *at < code::ink && *at != code::enter);
    if (*at == keyword) return at + 1 - base;
  }
  return std::nullopt;
}

void watch_program(Memory& memory, const Program& program) {
  memory.watch(sysvar::prog, sysvar::prog + 2);
  const Address last = program.address_of(Memory::size);
  // Lines that a POKE has cut off may still run, and another POKE may bring them back.
  if (last < program.limit()) memory.watch(last, program.limit());
  const Cursor base = memory.at(0);
  for (const Program::Line& line : program.lines()) {
    const Cursor end = base + line.address + 4 + program.codes(line).size();
    Cursor at = skip_blanks(base + line.address + 4, end);
    while (at < end && *at != Token::Rem) at = skip_blanks(end_of_statement(at, end) + 1, end);
    memory.watch(line.address, std::min<std::ptrdiff_t>(at + 1 - base, Memory::size - 1));
  }
}

}  // namespace typein::sinclair
