// Memory and the Z80: PEEK, POKE and USR.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "dialect/zx81/keywords/rules.hpp"
#include "machine/empty_memory.hpp"

namespace typein::zx81 {
namespace {

// What the original spends, in T-states.
constexpr int peek_cost = 3'500;
constexpr int poke_cost = 1'500;

/// The screen, and the free memory: nothing has to know that it is read or written.
bool is_plain(const Runtime& basic, Address address) {
  return address < basic.areas.vars.get() ? address > basic.memory.word(sysvar::d_file)
                                          : address >= basic.areas.stkend.get() && address < ram_end;
}

/// The original's interpreter keeps its place in these, and bytecode has no use for them.
void note_unkept(Runtime& basic, Address address) {
  constexpr std::array words{sysvar::dest, sysvar::ch_add, sysvar::x_ptr, sysvar::strlen, sysvar::t_addr};
  const bool is_unkept =
      std::ranges::any_of(words, [=](Address word) { return address == word || address == word + 1; });
  if (!is_unkept || std::exchange(basic.has_noted_unkept, true)) return;
  basic.environment.console.note(
      fmt::format("line {}: note: typein does not keep the system variable at {} up to date",
                  basic.statement().line, address));
}

Number peek(Runtime& basic, Word address) {
  const Address place = address.value % ram_end;
  if (place >= zx::ram_start && place < program_start) {
    note_unkept(basic, place);
    basic.publish_state();
  }
  if (place >= basic.areas.vars.get()) basic.variables.flush();
  return Number::whole(basic.machine.peek(address.value));
}

Maybe<Number> quick_peek(Runtime& basic, Word address) {
  return is_plain(basic, address.value) ? Maybe(Number::whole(basic.memory[address.value])) : std::nullopt;
}

Number peek_stack_end(Runtime& basic, Word address, Word waiting) {
  const Address end = basic.areas.stkend.get() + waiting.value * Number::size;
  return Number::whole(address.value == sysvar::stkend ? z80::low(end) : z80::high(end));
}

/// Programs work out their free memory from STKEND. The original has the operands that wait below that.
void compile_peek(Compiler& compiler) {
  const Operand address = compiler.peek();
  const bool is_known = address.kind == Operand::Kind::Constant && address.type == Type::Real;
  const int place = is_known ? zx::quick_round(address.cell().as<Number>()).value_or(0) : 0;
  if (place != sysvar::stkend && place != sysvar::stkend + 1)
    return zx::costing<operation<peek, quick_peek>, peek_cost>(compiler);
  compiler.push(compiler.constant(Number::whole(compiler.stacked_values() - 1)));
  zx::costing<operation<peek_stack_end>, peek_cost>(compiler);
}

vm::Detour poke(Runtime& basic, Number address, Number value) {
  const std::uint8_t byte = basic.model.to_signed_byte(value).value() & 0xFF;
  const Address place = basic.whole_number(address);
  basic.publish_state();
  basic.variables.lend();
  basic.machine.poke(place, byte);
  basic.absorb_writes();
  if (place % ram_end == sysvar::cdflag) basic.hasten_safepoint();
  return follow_writes(basic);
}

bool quick_poke(Runtime& basic, Word address, Byte value) {
  if (!is_plain(basic, address.value)) return false;
  basic.machine.poke(address.value, value.value);
  return true;
}

Number call(Runtime& basic, Word address) {
  basic.settle_time();
  basic.variables.lend();
  // What earlier calls have left under the machine's stack is no code.
  constexpr unsigned used_stack = 256;
  const auto is_systems = [&](unsigned last) {
    return last + used_stack >= basic.areas.stack_base() && last < basic.memory.word(sysvar::ramtop);
  };
  if (address.value >= zx::ram_start && address.value < ram_end)
    refuse_empty_routine(basic.memory, address.value, is_systems);
  try {
    const std::uint16_t result = basic.machine.processor.usr(address.value);
    basic.absorb_writes();
    return Number::whole(result);
  } catch (...) {
    basic.absorb_writes();
    throw;
  }
}

void compile_usr(Compiler& compiler) { compiler.apply_call(operation<call>); }

void note_usr(outline::Builder& builder, const Node& node) {
  builder.statement().routines.push_back(zx::operand_of(builder, node));
}

/// A POKE of NXTLIN makes a jump, and CONT goes to the line that OLDPPC holds.
void note_poke(outline::Builder& builder, const Node& address) {
  check::Statement& statement = builder.statement();
  statement.poked = builder.value_of(address).constant;
  const auto changes = [&](Address word) { return statement.poked == word || statement.poked == word + 1; };
  if (changes(sysvar::nxtlin))
    statement.references.push_back({outline::Link::Jump, builder.place_of(address)});
  if (changes(sysvar::oldppc))
    statement.references.push_back({outline::Link::Passive, builder.place_of(address)});
}

}  // namespace

void add_machine_code(zx::Vocabulary& words) {
  words.add_function(Token::Peek, vm::compiles<compile_peek>,
                     {"PEEK address", "Reads a byte of memory.", "PRINT PEEK 16396+256*PEEK 16397"},
                     vm::compiles<zx::note_peek>);
  words.add_function(
      Token::Usr, vm::compiles<compile_usr>,
      {"USR address", "Runs Z80 code and gives BC. The code is usually in a REM in the first line.",
       "RAND USR 16514"},
      vm::compiles<note_usr>);
  words.add_statement(Token::Poke,
                      rule(outline::notes<note_poke>[number] >> ',' >> number >> end >>
                           Then{costs<poke, poke_cost, quick_poke>}),
                      {"POKE address,byte", "Writes a byte of memory.", "POKE 16418,0"});
}

}  // namespace typein::zx81
