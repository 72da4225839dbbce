#include "machine/zx81/machine.hpp"

#include <algorithm>

#include "machine/mapped_memory.hpp"
#include "machine/zx81/characters.hpp"

namespace typein::zx81 {

Machine::Machine(Memory& shared_memory, zx::Areas& its_areas, Console& user)
    : memory(shared_memory),
      areas(its_areas),
      console(user),
      display(memory),
      mirror(console, alphabet),
      typist(
          zx::make_typist({console, clock, mirror, alphabet, [this](std::uint8_t key) { new_key_ = key; }})),
      keyboard(*typist),
      output(*this),
      processor(*this) {
  Keyboard::write_table(memory);
  Display::write_font(memory);
  memory.move(rom_size, 0, rom_size);
  initialise(ram_end);
}

void Machine::fit_rom(std::string_view image) {
  for (const Address start : {Address{0}, rom_size}) memory.set_text(start, image);
  has_own_rom_ = true;
}

void Machine::reset_for_new() {
  const Address ramtop = std::clamp<Address>(memory.word(sysvar::ramtop), zx::ram_start + 1024, ram_end);
  memory.fill(zx::ram_start, ramtop - zx::ram_start, 0);
  initialise(ramtop);
  mirror.upper_cleared();
  display.set_used_as_screen(false);
}

void Machine::initialise(Address ramtop) {
  constexpr std::uint8_t blank_lines = 55;  // Above the picture, on a British television.
  areas.set_ramtop(ramtop);
  memory[sysvar::err_nr] = memory[sysvar::db_st] = 0xFF;
  memory[sysvar::flags] = flags::running | flags::numeric;
  memory[sysvar::df_sz] = 2;
  memory[sysvar::margin] = blank_lines;
  memory.set_word(sysvar::last_k, Keyboard::no_keys);
  memory.set_word(sysvar::frames, 0xFFFF);
  memory[sysvar::cdflag] = cdflag::wants_slow | cdflag::is_slow;
  output.clear_printer_buffer();

  const int row_size = ramtop < Output::least_for_full_rows ? 1 : Display::columns + 1;
  const Address vars = program_start + 1 + Display::rows * row_size;
  for (Address row = program_start; row < vars; row += row_size) memory[row] = code::newline;
  memory[vars] = zx::end_marker;
  memory.set_word(sysvar::d_file, program_start);
  memory.set_word(sysvar::df_cc, program_start + 1);
  memory[sysvar::s_posn] = Output::left_edge;
  memory[sysvar::s_posn + 1] = Output::top_line;
  areas.vars.set(vars);
  areas.e_line.set(vars + 1);
  areas.clear_workspace();
}

// Memory and ports

std::uint8_t Machine::peek(Address address) {
  const Address place = address % ram_end;
  const unsigned in_rom = place % rom_size;
  const bool is_known =
      has_own_rom_ || in_rom >= font_address || in_rom - Keyboard::table < Keyboard::table_size;
  if (place < zx::ram_start && !is_known) refuse_absent_byte(address);
  if ((place == sysvar::last_k || place == sysvar::last_k + 1) && is_slow())
    memory.set_word(sysvar::last_k, keyboard.scan());
  return memory[place];
}

std::uint8_t Machine::in(std::uint16_t port) {
  constexpr std::uint8_t no_keys = 0x7F;
  return port % 2 != 0 ? 0xFF : no_keys & ~keyboard.read_lines(~port >> 8);
}

// Time

void Machine::set_slow(bool slow) {
  zx::set_bits(memory[sysvar::cdflag], cdflag::wants_slow, slow);
  follow_speed();
}

void Machine::follow_speed() {
  if (!is_slow()) processor.start_display();
  zx::set_bits(memory[sysvar::cdflag], cdflag::is_slow, memory[sysvar::cdflag] & cdflag::wants_slow);
}

void Machine::take_frames() {
  // Unless a person is waiting, frames do nothing but count.
  TStates count = console.keyboard().live() ? 0 : clock.skip_frames();
  for (; clock.frame_due(); ++count) {
    clock.take_frame(console);
    typist->frame();
  }
  if (!is_slow()) return;
  // Its top bit is set again as it passes zero.
  constexpr std::uint16_t top_bit = 0x8000;
  const std::uint16_t before = memory.word(sysvar::frames);
  const std::uint16_t after = before - count;
  const std::uint16_t frames = before < top_bit && count <= before ? after : after | top_bit;
  memory.set_word(sysvar::frames, frames == top_bit ? 0 : frames);
}

void Machine::stop_at_break() {
  if (console.keyboard().take_break()) throw BasicError{Fault::BreakRepeat};
}

void Machine::pause(std::uint16_t frames) {
  const bool for_ever = frames >= 0x8000;
  mirror.flush();
  typist->release();
  take_new_key();
  for (; frames > 0 && !new_key_; frames -= for_ever ? 0 : 1) {
    console.keep_pace();
    if (for_ever || console.keyboard().live()) typist->demand_key();
    clock.wait_for_frame();
    take_frames();
    stop_at_break();
  }
  if (take_new_key()) typist->key_taken();
  memory.set_word(sysvar::frames, for_ever ? 0xFFFF : 0xFF00);
  memory.set_word(sysvar::last_k, console.keyboard().live() ? keyboard.scan() : keyboard.state());
}

}  // namespace typein::zx81
