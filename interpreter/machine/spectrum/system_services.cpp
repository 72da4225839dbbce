#include <string>

#include "base/error.hpp"
#include "base/text.hpp"
#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/machine.hpp"
#include "machine/spectrum/services.hpp"
#include "number/zx/arithmetic.hpp"

namespace typein::spectrum {
namespace {

using z80::Registers;

// Control

void only_return(Machine& /*machine*/, Registers& /*registers*/) {}

void jump_to_hl(Machine& /*machine*/, Registers& registers) {
  registers.sp -= 2;
  registers.pc = registers.hl();
}

void switch_off(Machine& /*machine*/, Registers& /*registers*/) { throw Halt{Halt::Cause::Exit}; }

void give_report(Machine& machine, Registers& /*registers*/) {
  throw BasicError{Fault::Numbered, static_cast<std::uint8_t>(machine.memory[sysvar::err_nr] + 1)};
}

/// A program catches errors by putting the address of its own handler where ERR_SP points.
void raise(Machine& machine, Registers& registers) {
  const Address stack = machine.memory.word(sysvar::err_sp);
  const Address handler = machine.memory.word(stack);
  // The original's editor has handlers of its own.
  if (handler == memory_map.error_handler || (handler < ram_start && !machine.has_own_rom()))
    give_report(machine, registers);
  machine.memory.set_word(sysvar::stkend, machine.memory.word(sysvar::stkbot));
  registers.pc = handler;
  registers.sp = stack + 2;
}

void raise_l(Machine& machine, Registers& registers) {
  machine.memory[sysvar::err_nr] = registers.l;
  raise(machine, registers);
}

void raise_next_byte(Machine& machine, Registers& registers) {
  machine.memory.set_word(sysvar::x_ptr, machine.memory.word(sysvar::ch_add));
  registers.l = machine.memory[registers.pc];
  raise_l(machine, registers);
}

void refuse_input(Machine& /*machine*/, Registers& /*registers*/) { throw BasicError{Fault::InvalidDevice}; }

void frame_interrupt(Machine& machine, Registers& /*registers*/) {
  machine.count_frames(1);
  machine.processor.enable_interrupts();
}

/// The caller has pushed AF and HL, so what was taken for its return address is that HL.
void finish_frame_interrupt(Machine& machine, Registers& registers) {
  registers.set_hl(registers.pc);
  registers.set_af(machine.memory.word(registers.sp));
  registers.pc = machine.memory.word(registers.sp + 2);
  registers.sp += 4;
  frame_interrupt(machine, registers);
}

// The text of a line

void next_byte(Machine& machine, Registers& registers) {
  registers.set_hl(machine.memory.word(sysvar::ch_add) + 1);
  machine.memory.set_word(sysvar::ch_add, registers.hl());
  registers.a = machine.memory[registers.hl()];
}

void next_character(Machine& machine, Registers& registers) {
  next_byte(machine, registers);
  this_character(machine, registers);
}

void test_letter(Machine& /*machine*/, Registers& registers) { set_carry(registers, is_letter(registers.a)); }
void test_digit(Machine& /*machine*/, Registers& registers) { set_carry(registers, !is_digit(registers.a)); }
void test_letter_or_digit(Machine& /*machine*/, Registers& registers) {
  set_carry(registers, is_letter(registers.a) || is_digit(registers.a));
}

// The keyboard

void scan_keys(Machine& machine, Registers& registers) {
  const std::optional<Chord> found = machine.keyboard.scan();
  const Chord chord = found.value_or(Chord{});
  registers.set_de(z80::join(chord.shift, chord.key));
  set_zero(registers, found.has_value());
}

/// The keyboard does that at each poll.
void update_last_key(Machine& machine, Registers& /*registers*/) { machine.processor.note_key_scan(); }

void test_key(Machine& /*machine*/, Registers& registers) {
  const std::optional<std::uint8_t> legend = Chord{.key = registers.e, .shift = registers.d}.legend();
  registers.b = registers.d;
  registers.d = 0;
  registers.a = legend.value_or(registers.e);
  set_carry(registers, legend.has_value());
}

/// E has the legend, B the shift, and D is as FLAGS.
void decode_tested_key(Machine& machine, Registers& registers) {
  const bool keyword =
      registers.e >= 'A' && !(registers.d & flags::letter_mode) && registers.b != Chord::symbol_shift;
  const bool capitals = machine.memory[sysvar::flags2] & flags2::caps_lock;
  registers.a = keyword ? Token::New + registers.e - 'A' : decode_key(registers.e, registers.b, capitals);
}

void give_key(Registers& registers, std::optional<std::uint8_t> key) {
  registers.a = key.value_or(0);
  set_carry(registers, key.has_value());
  set_zero(registers, !key);
}

void poll_keyboard(Machine& machine, Registers& registers) {
  give_key(registers, machine.editor.poll_keyboard());
}

void poll_channel(Machine& machine, Registers& registers) {
  give_key(registers, machine.editor.poll_channel());
}

void wait_for_channel(Machine& machine, Registers& registers) {
  give_key(registers, machine.editor.wait_for_channel());
}

/// Ctrl-C stops machine code by itself, so BREAK is never seen to be down.
void test_break(Machine& /*machine*/, Registers& registers) { set_carry(registers, true); }

void pause(Machine& machine, Registers& registers) {
  machine.wait_for_key_or_frames(registers.bc());
  registers.set_bc(0);
}

void pause_from_stack(Machine& machine, Registers& /*registers*/) {
  machine.pause(zx::to_word(machine.processor.calculator().pop()));
}

// Sound and the tape

void sound(Machine& machine, Registers& registers) {
  machine.beep(zx::Note::from_registers(registers.de(), registers.hl()));
  registers.set_de(0);
}

void beep(Machine& machine, Registers& /*registers*/) {
  const zx::Number pitch = machine.processor.calculator().pop();
  machine.beep(zx::beep(machine.processor.calculator().pop(), pitch));
}

void leave_tape(Machine& machine, Registers& /*registers*/) {
  machine.display.set_border(machine.memory[sysvar::bordcr] >> 3);
  machine.processor.enable_interrupts();
}

void save_block(Machine& machine, Registers& registers) {
  std::string data;
  for (unsigned offset = 0; offset < registers.de(); ++offset) data += machine.memory[registers.ix + offset];
  machine.record(TapeBlock::record(registers.a, data));
  leave_tape(machine, registers);
}

/// IX points at the header, and HL at the data.
void save_file(Machine& machine, Registers& registers) {
  constexpr int header_length = 17;
  constexpr int length_field = 11;
  machine.output.prompt_for_tape();
  registers.a = TapeBlock::header_flag;
  registers.set_de(header_length);
  save_block(machine, registers);
  registers.a = TapeBlock::data_flag;
  registers.set_de(machine.memory.word(registers.ix + length_field));
  registers.ix = registers.hl();
  save_block(machine, registers);
}

/// Loads if carry is set, and otherwise verifies.
void load_block(Machine& machine, Registers& registers) {
  machine.extend_tape();
  const TapeBlock* const block = machine.tape.next();
  if (!block) throw Halt{Halt::Cause::InputEnded, "tape ran out"};
  auto [data, succeeded] = block->read(registers.a, registers.de());
  for (const std::uint8_t byte : data) {
    if (registers.f & z80::flag::carry) {
      machine.poke(registers.ix, byte);
    } else if (machine.memory[registers.ix] != byte) {
      succeeded = false;
      break;
    }
    ++registers.ix;
    registers.set_de(registers.de() - 1);
  }
  if (succeeded && registers.a != TapeBlock::header_flag) machine.tape.found();
  registers.set_af(succeeded ? z80::flag::carry : 0);
  leave_tape(machine, registers);
}

/// Loaders that choose their own border and return address come in here, with AF put aside.
void load_block_later(Machine& machine, Registers& registers) {
  registers.set_af(registers.alternate_af);
  load_block(machine, registers);
}

void require_block(Machine& machine, Registers& registers) {
  load_block(machine, registers);
  if (!(registers.f & z80::flag::carry)) throw BasicError{Fault::TapeError};
}

// The areas of memory

/// Tells whatever was compiled from the bytes above `at` that they are about to move.
void disturb_from(Memory& memory, Address at) {
  for (Address address = at; address < memory.word(sysvar::stkend); ++address)
    memory.poke(address, memory[address]);
}

void make_room(Machine& machine, Registers& registers) {
  disturb_from(machine.memory, registers.hl());
  machine.areas.make_room(registers.hl(), registers.bc());
  registers.set_hl(registers.hl() - 1);
  registers.set_de(registers.hl() + registers.bc());
  registers.set_bc(0);
}

void make_room_for_one(Machine& machine, Registers& registers) {
  registers.set_bc(1);
  make_room(machine, registers);
}

/// Channel R prints with this, into the edit line or the workspace.
void insert_at_cursor(Machine& machine, Registers& registers) {
  set_bits(machine.memory[sysvar::mode], 1, false);
  registers.set_hl(machine.memory.word(sysvar::k_cur));
  make_room_for_one(machine, registers);
  machine.poke(registers.de(), registers.a);
  registers.set_de(registers.de() + 1);
  machine.memory.set_word(sysvar::k_cur, registers.de());
}

void reclaim(Machine& machine, Registers& registers) {
  disturb_from(machine.memory, registers.hl());
  machine.areas.reclaim(registers.hl(), registers.bc());
  registers.set_bc(0);
}

/// From DE up to HL: gives the length in BC, and exchanges the two.
void difference(Machine& /*machine*/, Registers& registers) {
  const Address end = registers.hl();
  registers.set_bc(end - registers.de());
  registers.set_hl(registers.de());
  registers.set_de(end);
}

void reclaim_between(Machine& machine, Registers& registers) {
  difference(machine, registers);
  reclaim(machine, registers);
}

void reserve_workspace(Machine& machine, Registers& registers) {
  registers.set_de(machine.areas.reserve_workspace(registers.bc()));
  registers.set_hl(registers.de() + registers.bc() - 1);
}

void empty_edit_line(Machine& machine, Registers& /*registers*/) {
  clear_edit_line(machine.memory, machine.areas);
}
void empty_workspace(Machine& machine, Registers& /*registers*/) { machine.areas.clear_workspace(); }

/// Gives minus the free bytes in HL. The original counts the return addresses of its own `calls`.
void measure_room(Machine& machine, Registers& registers, int calls) {
  const Address stack = registers.sp - 2 * calls;
  machine.areas.require_room(registers.bc(), stack);
  registers.set_de(machine.memory.word(sysvar::stkend) + registers.bc());
  registers.set_hl(registers.de() + memory_map.safety_margin - stack);
  set_carry(registers, true);
}

void require_room(Machine& machine, Registers& registers) { measure_room(machine, registers, 1); }

void used_memory(Machine& machine, Registers& registers) {
  registers.set_bc(0);
  measure_room(machine, registers, 2);
  registers.set_bc(registers.hl());
}

void next_record(Machine& machine, Registers& registers) {
  registers.set_de(end_of_record(machine.memory, registers.hl()));
  registers.set_bc(registers.de() - registers.hl());
}

void find_line(Machine& machine, Registers& registers) {
  const Memory& memory = machine.memory;
  const auto number_at = [&](unsigned address) { return z80::join(memory[address], memory[address + 1]); };
  registers.set_bc(registers.hl());
  unsigned line = memory.word(sysvar::prog);
  registers.set_de(line);
  for (; line < Memory::size && number_at(line) < registers.bc(); line = end_of_record(memory, line)) {
    registers.set_de(line);
  }
  registers.set_hl(line);
  set_zero(registers, number_at(line) == registers.bc());
  set_carry(registers, false);
}

}  // namespace

void this_character(Machine& machine, z80::Registers& registers) {
  const Memory& memory = machine.memory;
  unsigned address = memory.word(sysvar::ch_add);
  while (address < Memory::size && memory[address] <= ' ' && memory[address] != code::enter) {
    address += 1 + operand_count(memory[address]);
  }
  machine.memory.set_word(sysvar::ch_add, address);
  registers.set_hl(address);
  registers.a = memory[address];
  set_carry(registers, false);
  set_zero(registers, registers.a == code::enter || registers.a == '!');
}

std::vector<Service> system_services() {
  return {
      {0x0000, "leave", switch_off},
      {0x0008, "give a report", raise_next_byte},
      {0x0018, "this character of the line", this_character},
      {0x0020, "next character of the line", next_character},
      {0x0030, "reserve workspace", reserve_workspace, for_programs},
      {0x0038, "the frame interrupt", frame_interrupt},
      {0x003A, "the frame interrupt, with AF and HL pushed", finish_frame_interrupt, for_programs},
      {0x0052, "return", only_return, for_programs},
      {0x0055, "give the report in L", raise_l},
      {0x0058, "give the report in ERR NR", raise},
      {0x006F, "jump to HL", jump_to_hl, for_programs},
      {0x0074, "next byte of the line", next_byte, for_programs},
      {0x007C, "return", only_return, for_programs},
      {0x028E, "scan the keys", scan_keys},
      {0x02BF, "update LAST K", update_last_key},
      {0x031E, "test a scanned key", test_key, for_programs},
      {0x0333, "decode a tested key", decode_tested_key, for_programs},
      {0x03B5, "sound a note", sound},
      {0x03F8, "BEEP", beep, for_programs},
      {0x04C2, "save a block", save_block},
      {0x04C6, "save a block", save_block, for_programs},
      {0x053F, "leave the tape routines", leave_tape, for_programs},
      {0x0556, "load or verify a block", load_block},
      {0x0562, "load or verify a block", load_block_later, for_programs},
      {0x0802, "load a block or give report R", require_block, for_programs},
      {0x096F, "return", only_return, for_programs},
      {0x0970, "save a header and its data", save_file},
      {routine::insert_in_line, "channel R's output routine", insert_at_cursor, for_programs},
      {routine::read_key, "channel K's input routine", poll_keyboard},
      {memory_map.error_handler, "give the report in ERR NR", give_report},
      {routine::no_input, "give report J", refuse_input},
      {0x15D4, "wait for input", wait_for_channel},
      {0x15DE, "wait for input", wait_for_channel},
      {0x15E6, "poll for input", poll_channel},
      {0x162C, "jump to HL", jump_to_hl, for_programs},
      {0x1652, "make room for a byte", make_room_for_one, for_programs},
      {0x1655, "make room", make_room, for_programs},
      {0x16B0, "clear the edit line", empty_edit_line, for_programs},
      {0x16BF, "clear the workspace", empty_workspace, for_programs},
      {0x196E, "find a line", find_line, for_programs},
      {0x19B8, "next line or variable", next_record, for_programs},
      {0x19DD, "length from DE to HL", difference, for_programs},
      {0x19E5, "reclaim from DE to HL", reclaim_between, for_programs},
      {0x19E8, "reclaim", reclaim, for_programs},
      {0x1F05, "test for room", require_room, for_programs},
      {0x1F1A, "memory in use", used_memory, for_programs},
      {0x1F3A, "PAUSE", pause_from_stack, for_programs},
      {0x1F3D, "pause", pause},
      {0x1F54, "test BREAK", test_break},
      {0x2C88, "test for a letter or a digit", test_letter_or_digit, for_programs},
      {0x2C8D, "test for a letter", test_letter, for_programs},
      {0x2D1B, "test for a digit", test_digit, for_programs},
  };
}

}  // namespace typein::spectrum
