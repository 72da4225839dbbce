#include "machine/spectrum/rom_stack.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/processor.hpp"
#include "machine/spectrum/records.hpp"
#include "number/zx/arithmetic.hpp"

namespace typein::spectrum {
namespace {

constexpr std::uint16_t command_line = 0xFFFE;  ///< In PPC.

/// Addresses in the ROM, with both ends included.
struct Stretch {
  Address first;
  Address last;

  constexpr bool has(Address address) const { return address >= first && address <= last; }
};

std::uint16_t pop_word(SavedState& state) {
  state.registers.sp += 2;
  return state.memory.word(state.registers.sp - 2);
}

/// The address of the word, among the topmost few of the stack.
std::optional<Address> find_on_stack(const SavedState& state, std::uint16_t value, unsigned words) {
  for (unsigned at = state.registers.sp; words > 0 && at < Memory::size; at += 2, --words) {
    if (state.memory.word(at) == value) return at;
  }
  return std::nullopt;
}

// ---- Variables ----

/// Does the rest of the LDIR by which the ROM closes a gap, or gives a variable its value.
void finish_copying(SavedState& state) {
  constexpr Address reclaiming = 0x19F7;
  constexpr Address assigning = 0x2BAB;
  const z80::Registers& registers = state.registers;
  if (registers.pc != reclaiming && registers.pc != assigning) return;
  for (unsigned at = 0; at < registers.bc(); ++at)
    state.memory[registers.de() + at] = state.memory[registers.hl() + at];
}

/// The ROM gives a string its value by adding a record and then removing the old one. Either may be half
/// done. Gives whether the new record was complete.
bool mend_variables(SavedState& state) {
  constexpr std::uint8_t string_kind = 0b010;
  const unsigned first = state.memory.word(sysvar::vars);
  std::string records;
  std::array<std::optional<std::pair<std::size_t, std::size_t>>, 32> strings;
  bool has_replaced = false;
  for (unsigned at = first; state.memory[at] != end_marker;) {
    const unsigned end = end_of_record(state.memory, at);
    // A protected program may have spoiled the records, which are then left as they are.
    if (end >= Memory::size || state.memory[at] >> 5 < string_kind) return false;
    if (state.memory[at] >> 5 == string_kind) {
      const auto old =
          std::exchange(strings.at(state.memory[at] & 0x1F), std::pair{records.size(), end - at});
      if (old && state.memory[end] == end_marker) records.erase(old->first, old->second), has_replaced = true;
    }
    records += state.memory.text(at, end - at);
    at = end;
  }
  records += static_cast<char>(end_marker);
  const Address edit_line = first + records.size();
  const bool was_sound = !has_replaced && edit_line == state.memory.word(sysvar::e_line);
  if (was_sound || first + records.size() > Memory::size - 3) return false;
  // The command that started the run may be half moved, and is not kept.
  records += {static_cast<char>(code::enter), static_cast<char>(end_marker)};
  state.memory.set_text(first, records);
  state.memory.set_word(sysvar::e_line, edit_line);
  state.memory.set_word(sysvar::worksp, edit_line + 2);
  return has_replaced;
}

// ---- Statements ----

/// How far the routine has got that is `depth` calls below the base of the stack.
Address place_at(const SavedState& state, int depth) {
  const Address slot = stack_base_of(state) - 2 * (depth + 1);
  return state.registers.sp <= slot ? state.memory.word(slot) : state.registers.pc;
}

bool is_running(const SavedState& state) {
  // These take the error address off the stack for a moment.
  constexpr Stretch go_sub{0x1EED, 0x1F04};
  constexpr Stretch go_back{0x1F23, 0x1F39};
  if (go_sub.has(state.registers.pc) || go_back.has(state.registers.pc)) return true;
  const Address base = stack_base_of(state);
  const bool has_own_handler =
      state.memory.word(base) >= ram_start && state.memory[sysvar::flags] & flags::running;
  return state.registers.sp <= base &&
         (state.memory.word(base) == memory_map.error_handler || has_own_handler);
}

/// A command is started by NSPPC alone, whatever NEWPPC holds.
bool is_entering_command(const SavedState& state) {
  const Address place = state.registers.pc;
  return Stretch{0x1B8A, 0x1B9D}.has(place) ||
         (Stretch{0x1BD1, 0x1BDB}.has(place) && state.memory.word(sysvar::ppc) == command_line);
}

/// For when the loop that runs the statements is between two.
std::optional<Progress> between_statements(const SavedState& state) {
  using enum Progress::Kind;
  constexpr Address after_statement = 0x1B76;
  const z80::Registers& registers = state.registers;
  const Address place = place_at(state, 0);
  if (place == after_statement && registers.pc != place) return std::nullopt;
  const std::uint16_t line = state.memory.word(sysvar::ppc);
  const std::uint8_t statement = state.memory[sysvar::subppc];
  const auto before = [&](int number) { return Progress{Before, line, static_cast<std::uint8_t>(number)}; };
  if (Stretch{0x1BB2, 0x1BC6}.has(place)) return Progress{AtEndOfLine, line, 1};
  // PPC has the new line, and SUBPPC is yet to follow.
  if (Stretch{0x1BCA, 0x1BDB}.has(place)) return before(1);
  if (Stretch{0x1BDF, 0x1BE0}.has(place)) return before(registers.d + place - 0x1BDF);
  if (Stretch{0x1B2F, 0x1B40}.has(place)) return before(statement);
  if (Stretch{0x1B28, 0x1B2C}.has(place) || Stretch{after_statement, 0x1BFF}.has(place))
    return before(statement + 1);
  return std::nullopt;
}

/// FOR marks its variable as a loop's before it makes room for the limit and the step.
void mend_loop_variable(SavedState& state) {
  constexpr Address after_making_room = 0x1D33;
  constexpr Stretch moving{0x1661, 0x1663};
  const z80::Registers& registers = state.registers;
  if (place_at(state, 1) != after_making_room || registers.pc == after_making_room) return;
  if (!moving.has(registers.pc)) {
    state.memory[state.memory.word(sysvar::mem) - 1] &= 0x7F;
  } else {
    const unsigned left = registers.bc();
    state.memory.move(registers.de() + 1 - left, registers.hl() + 1 - left, left);
  }
}

/// Where NEXT leads, if it has already added the step.
std::optional<Progress> after_step(SavedState& state) {
  constexpr Address storing = 0x1DC2;  // The calculator's place in NEXT's operations.
  constexpr Stretch stored{storing, 0x1DC4};
  constexpr Stretch testing{0x1DC4, 0x1DD9};
  const z80::Registers& registers = state.registers;
  const Address counter = state.memory.word(sysvar::mem);
  // The calculator has its place in either HL, or for a moment on the stack.
  const std::array places{registers.hl(), registers.alternate_hl, state.memory.word(registers.sp)};
  const bool has_added = std::ranges::any_of(places, [&](Address place) { return stored.has(place); });
  if (counter == sysvar::membot || !(has_added || testing.has(place_at(state, 1)))) return std::nullopt;
  if (std::ranges::count(places, storing) > 0)
    state.memory.move(counter, state.memory.word(sysvar::stkbot), zx::Number::size);
  const auto field = [&](unsigned index) {
    return zx::Number::load(state.memory.at(counter + index * zx::Number::size));
  };
  if (zx::loop_finished(field(0), field(1), field(2)))
    return Progress{Progress::Kind::Before, state.memory.word(sysvar::ppc),
                    static_cast<std::uint8_t>(state.memory[sysvar::subppc] + 1)};
  const Address loop_start = counter + 3 * zx::Number::size;
  return Progress{Progress::Kind::Jumping, state.memory.word(loop_start), state.memory[loop_start + 2]};
}

Address place_in_text(const SavedState& state) {
  // READ keeps its place in X PTR while it is away in the DATA.
  constexpr Stretch in_data{0x1DF9, 0x1E17};
  constexpr Stretch after_item{0x1E14, 0x1E26};
  constexpr Stretch before_next_item{0x1DEC, 0x1DED};
  const Address place = place_at(state, 1);
  const Address text = state.memory.word(in_data.has(place) ? sysvar::x_ptr : sysvar::ch_add);
  return text + (after_item.has(place) || before_next_item.has(place) ? 1 : 0);
}

/// Whether a LET has stored its value.
bool has_assigned(const SavedState& state) {
  constexpr Address after_value = 0x1C52;
  constexpr Stretch storing{0x2BAB, 0x2BAE};
  constexpr Stretch reclaiming{0x19E8, 0x19FA};
  const Address place = place_at(state, 1);
  if (!Stretch{after_value, 0x1C55}.has(place)) return false;
  return place != after_value || state.registers.pc == place || storing.has(state.registers.pc) ||
         reclaiming.has(state.registers.pc);
}

}  // namespace

void leave_interrupt(SavedState& state) {
  constexpr Stretch keyboard{0x028E, 0x03B4};
  constexpr Address after_keyboard = 0x004D;
  /// How many of AF, HL, BC and DE it has on the stack, from each address on.
  constexpr auto saved = std::to_array<std::pair<Address, int>>(
      {{0x38, 0}, {0x39, 1}, {0x3A, 2}, {0x49, 3}, {0x4A, 4}, {0x4E, 3}, {0x4F, 2}, {0x50, 1}, {0x51, 0}});
  z80::Registers& registers = state.registers;
  if (const auto call = find_on_stack(state, after_keyboard, 4); call && keyboard.has(registers.pc)) {
    registers.sp = *call;
    registers.pc = pop_word(state);
  }
  // The RET that ends it is also called for its own sake, and changes nothing.
  if (!Stretch{0x0038, 0x0052}.has(registers.pc)) return;
  if (registers.pc != 0x0052) registers.iff1 = registers.iff2 = true;
  const int count =
      (std::ranges::upper_bound(saved, registers.pc, {}, &std::pair<Address, int>::first) - 1)->second;
  if (count >= 4) registers.set_de(pop_word(state));
  if (count >= 3) registers.set_bc(pop_word(state));
  if (count >= 2) registers.set_hl(pop_word(state));
  if (count >= 1) registers.set_af(pop_word(state));
  registers.pc = pop_word(state);
}

Address stack_base_of(const SavedState& state) {
  // The handlers of the editor's echo, of the editor and of INPUT, each with the last ERR SP above it.
  Address base = state.memory.word(sysvar::err_sp);
  for (const Address handler : {0x1167, 0x107F, 0x213A}) {
    if (state.memory.word(base) == handler) base = state.memory.word(base + 2);
  }
  return base;
}

bool is_on_basic_stack(const SavedState& state) {
  constexpr unsigned most_popped = 6;
  const Address stack = state.registers.sp;
  return state.has_basic() && stack > state.memory.word(sysvar::e_line) &&
         stack <= stack_base_of(state) + most_popped;
}

bool is_in_editor(const SavedState& state) { return Stretch{0x0F2C, 0x15E5}.has(state.registers.pc); }

bool is_inside_usr(const SavedState& state) {
  for (unsigned at = state.registers.sp; at < stack_base_of(state); ++at) {
    if (state.memory.word(at) == stack_result && state.memory.word(at + 2) == after_usr) return true;
  }
  return false;
}

std::optional<RomCall> find_rom_call(const SavedState& state, const std::function<bool(Address)>& is_entry) {
  constexpr unsigned deepest = 64;
  constexpr Address print = 0x0010;
  constexpr std::uint8_t restart_to_print = 0xD7;
  const unsigned top = state.registers.sp;
  const unsigned base = stack_base_of(state);
  const unsigned end = std::min<unsigned>(top + deepest, top <= base ? base : Memory::size);
  for (unsigned at = top; at < end; at += 2) {
    const Address next = state.memory.word(at);
    if (next < ram_start) continue;
    const std::uint8_t opcode = state.memory[next - 3];
    const bool is_call = opcode == 0xCD || (opcode & 0xC7) == 0xC4;
    if (is_call && is_entry(state.memory.word(next - 2)))
      return RomCall{state.memory.word(next - 2), static_cast<Address>(at)};
    // One byte is too little to tell a return address from data.
    const bool is_printing = (at >= top + 4 && state.memory.word(at - 4) == after_channel) ||
                             (at <= top + 4 && Stretch{0x15F2, 0x1600}.has(state.registers.pc));
    if (is_printing && state.memory[next - 1] == restart_to_print)
      return RomCall{print, static_cast<Address>(at)};
  }
  return std::nullopt;
}

bool leave_rom_call(SavedState& state, RomCall call) {
  constexpr auto repeatable = std::to_array<Address>(
      {0x028E, 0x02BF, 0x0D6B, 0x0D6E, 0x0DAF, 0x10A8, 0x15D4, 0x15DE, 0x15E6, 0x1F3D, 0x1F54});
  constexpr Stretch beeper{0x03B5, 0x03F7};
  z80::Registers& registers = state.registers;
  // A channel's routine works in the other set of registers.
  const auto channel = find_on_stack(state, after_channel, (call.stack - registers.sp) / 2);
  if (channel || Stretch{0x15F3, 0x15FF}.has(registers.pc) || Stretch{0x15E7, 0x15ED}.has(registers.pc)) {
    registers.set_bc(std::exchange(registers.alternate_bc, registers.bc()));
    registers.set_de(std::exchange(registers.alternate_de, registers.de()));
    registers.set_hl(std::exchange(registers.alternate_hl, registers.hl()));
  }
  if (beeper.has(registers.pc)) registers.iff1 = registers.iff2 = true;
  registers.sp = call.stack;
  const bool repeats = std::ranges::count(repeatable, call.routine) > 0;
  registers.pc = repeats ? call.routine : pop_word(state);
  return repeats;
}

Progress settle_basic(SavedState& state) {
  using enum Progress::Kind;
  constexpr std::uint8_t no_jump = 0x80;
  constexpr Stretch pushed_return{0x1EFE, 0x1F02};
  constexpr Stretch clearing_for_run{0x1EA4, 0x1EEC};
  const z80::Registers& registers = state.registers;
  if (!is_running(state)) {
    state.memory.set_word(sysvar::err_sp, stack_base_of(state));
    return {};
  }
  finish_copying(state);
  mend_loop_variable(state);
  const bool is_assigned = has_assigned(state);
  const bool has_replaced_string = mend_variables(state);

  Progress progress{Inside, state.memory.word(sysvar::ppc), state.memory[sysvar::subppc],
                    place_in_text(state)};
  Address base = stack_base_of(state);
  if (Stretch{0x1E73, 0x1E76}.has(registers.pc) || Stretch{0x1F32, 0x1F33}.has(registers.pc)) {
    // GO TO and its kin are about to ask for their jump.
    progress = {Jumping, registers.hl(), registers.d};
  } else if (is_entering_command(state)) {
    progress = {Jumping, command_line, state.memory[sysvar::nsppc]};
  } else if (state.memory[sysvar::nsppc] < no_jump) {
    if (!clearing_for_run.has(place_at(state, 1)))
      progress = {Jumping, state.memory.word(sysvar::newppc), state.memory[sysvar::nsppc]};
  } else if (const std::optional<Progress> between = between_statements(state)) {
    progress = *between;
  } else if (const std::optional<Progress> stepped = after_step(state)) {
    progress = *stepped;
  } else if (is_assigned || (has_replaced_string && place_at(state, 1) == 0x1C52)) {
    progress.kind = Before;
    ++progress.statement;
  } else if (pushed_return.has(place_at(state, 1))) {
    base += 3;
  }
  // GO SUB may have left a line number in the place of the error address.
  if (Stretch{0x1EED, 0x1F02}.has(place_at(state, 1))) state.memory.set_word(base, memory_map.error_handler);
  state.memory.set_word(sysvar::err_sp, base);
  return progress;
}

}  // namespace typein::spectrum
