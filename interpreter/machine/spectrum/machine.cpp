#include "machine/spectrum/machine.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/colours.hpp"

namespace typein::spectrum {
namespace {

constexpr int udg_bytes = 8 * (code::first_token - code::first_udg);
constexpr std::uint8_t speaker_bit = 0x10;

constexpr bool reaches_ula(std::uint16_t port) { return port % 2 == 0; }

/// The font, the keys' legends, and the places that programs rely on for IM 2, as docs/spectrum.md lists
/// them.
void write_read_only_memory(Memory& memory) {
  for (int character = ' '; character < code::first_block; ++character) {
    write_glyph(memory, font_address + 8 * (character - ' '), built_in_glyph(character));
  }
  constexpr Address legends = 0x0205;
  for (std::uint8_t key = 0; key < Chord::caps_shift; ++key)
    memory[legends + key] = Chord{.key = key, .shift = Chord::caps_shift}.legend().value();
  constexpr Address unused = 0x386E;
  memory.fill(unused, font_address - unused, 0xFF);
  // Those bytes lead an interrupt to FFFFh. A JR there takes its distance from address 0, and lands at FFF4h.
  memory[0] = 0xFFF4 - 0x10001;
  // With I at 9 an interrupt goes to 65129, and with I at 40 to 32348.
  for (const auto& [page, routine] : {std::pair{9, 65129}, std::pair{40, 32348}})
    memory.set_word(page << 8 | 0xFF, routine);
}

/// Code that sets the machine up afresh copies the channels and streams from here, so this keeps the ones
/// that have just been made.
void write_initial_tables(Memory& memory) {
  constexpr Address initial_channels = 0x15AF;
  constexpr Address initial_streams = 0x15C6;
  constexpr int open_streams = stream::printer - stream::system_lower + 1;
  memory.move(initial_channels, first_channel, memory.word(sysvar::prog) - first_channel);
  memory.move(initial_streams, sysvar::strms, 2 * open_streams);
}

}  // namespace

Machine::Machine(Memory& shared_memory, Console& user)
    : memory(shared_memory),
      console(user),
      areas(memory),
      channels(memory),
      display(memory),
      graphics(memory, display, clock),
      mirror(console),
      keyboard(console.keyboard().live() ? make_live_keyboard(*this) : make_script_keyboard(*this)),
      output(*this),
      editor(*this),
      processor(*this) {
  std::fill_n(memory.at(0), Memory::size, 0);
  write_read_only_memory(memory);
  constexpr Address first_udg = Memory::size - udg_bytes;
  memory.move(first_udg, font_address + 8 * ('A' - ' '), udg_bytes);
  memory.set_word(sysvar::udg, first_udg);
  memory.set_word(sysvar::p_ramt, Memory::size - 1);
  memory[sysvar::rasp] = 64;
  initialise(first_udg - 1);
  write_initial_tables(memory);
  clock = {};
}

void Machine::reset_for_new() {
  const Address ramtop = memory.word(sysvar::ramtop);
  const std::uint16_t udg = memory.word(sysvar::udg);
  const std::uint16_t top_of_ram = memory.word(sysvar::p_ramt);
  const std::uint16_t rasp_and_pip = memory.word(sysvar::rasp);
  memory.fill(ram_start, std::max(ramtop, first_channel) + 1 - ram_start, 0);
  memory.set_word(sysvar::udg, udg);
  memory.set_word(sysvar::p_ramt, top_of_ram);
  memory.set_word(sysvar::rasp, rasp_and_pip);
  initialise(ramtop);
}

void Machine::initialise(Address ramtop) {
  areas.set_ramtop(ramtop);
  const Address program = channels.install();
  memory.set_word(sysvar::prog, program);
  memory.set_word(sysvar::datadd, program - 1);
  memory.set_word(sysvar::vars, program);
  memory[program] = end_marker;
  memory.set_word(sysvar::e_line, program + 1);
  areas.clear_edit_line();

  memory.set_word(sysvar::chars, font_address - 8 * ' ');
  memory[sysvar::kstate] = memory[sysvar::kstate + 4] = 0xFF;
  memory[sysvar::repdel] = 35;
  memory[sysvar::repper] = 5;
  memory[sysvar::attr_p] = attribute::black_on_white;
  output.set_border(7);
  output.select(stream::printer);
  output.clear_printer_buffer();
  memory[sysvar::df_sz] = 2;
  output.cls();
  display.set_used_as_screen(false);
  processor.reset();
}

// Ports

std::uint8_t Machine::in(std::uint16_t port) {
  constexpr std::uint8_t idle_bus = 0xFF;
  constexpr std::uint8_t no_keys = 0xBF;
  if (!reaches_ula(port)) return idle_bus;
  keyboard->poll(Keyboard::Look::HeldKeys);
  // As on an Issue 3 board, the tape input hears the loudspeaker.
  return (speaker_out_ ? idle_bus : no_keys) & ~keyboard->held().lines(~port >> 8);
}

void Machine::out(std::uint16_t port, std::uint8_t value) {
  if (!reaches_ula(port)) return;
  display.set_border(value);
  const bool pushed = value & speaker_bit;
  if (pushed != std::exchange(speaker_out_, pushed) && audio_) audio_->move_cone(clock.time(), pushed);
}

void Machine::set_border(std::uint8_t colour) {
  constexpr std::uint16_t ula_port = 0xFE;
  output.set_border(colour);
  out(ula_port, colour);
}

// Time

void Machine::begin_frame() {
  clock.take_frame(console);
  keyboard->frame();
}

void Machine::count_frames(TStates count) {
  const TStates frames = (memory.word(sysvar::frames) | memory[sysvar::frames + 2] << 16) + count;
  memory.set_word(sysvar::frames, frames);
  memory[sysvar::frames + 2] = frames >> 16;
}

void Machine::take_interrupts() {
  // Unless a person or an interrupt routine is waiting, frames do nothing but count.
  if (!console.keyboard().live() && !processor.has_interrupt_routine()) {
    const TStates skipped = clock.skip_frames();
    if (processor.registers().iff1) count_frames(skipped);
  }
  int due = 0;
  for (; clock.frame_due(); ++due) begin_frame();
  for (; due > 0; --due) processor.interrupt();
}

void Machine::stop_at_break() {
  if (console.keyboard().take_break()) throw BasicError{Fault::BreakRepeat};
}

void Machine::spend_uninterrupted(TStates t_states) {
  console.keep_pace();
  spend(0);
  const TStates end = clock.now() + t_states;
  while (clock.next_frame() <= end) {
    clock.wait_for_frame();
    begin_frame();
    stop_at_break();
  }
  clock.charge(end - clock.now());
}

void Machine::wait_for_frame() {
  console.keep_pace();
  processor.enable_interrupts();
  spend(0);
  clock.wait_for_frame();
  take_interrupts();
  stop_at_break();
}

void Machine::wait_for_key() {
  if (keyboard->has_new_key()) return;
  keyboard->release();
  for (keyboard->demand_key(); !keyboard->has_new_key(); keyboard->demand_key()) wait_for_frame();
}

void Machine::pause(std::uint16_t frames) {
  keyboard->release();
  wait_for_key_or_frames(frames);
}

void Machine::wait_for_key_or_frames(std::uint16_t frames) {
  const bool for_ever = frames == 0;
  do {
    wait_for_frame();
    if (for_ever && !keyboard->has_new_key()) keyboard->demand_key();
  } while (!keyboard->has_new_key() && (for_ever || --frames > 0));
  keyboard->take_new_key();
}

void Machine::beep(zx::Note note) {
  if (note.cycles == 0) return;
  spend(0);
  // The loudspeaker shares its port with the border, which goes back to the colour that BORDER gave it.
  display.set_border(memory[sysvar::bordcr] >> 3);
  speaker_out_ = false;
  if (audio_) audio_->play(clock.time(), Clock::to_time(note.t_states()), note.hertz());
  spend_uninterrupted(note.t_states());
  processor.enable_interrupts();
}

}  // namespace typein::spectrum
