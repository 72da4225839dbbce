#include "machine/spectrum/machine.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/colours.hpp"
#include "machine/spectrum/rom.hpp"

namespace typein::spectrum {
namespace {

constexpr int udg_bytes = 8 * (code::first_token - code::first_udg);
constexpr Address first_udg = Memory::size - udg_bytes;
constexpr std::uint8_t speaker_bit = 0x10;

constexpr bool reaches_ula(std::uint16_t port) { return port % 2 == 0; }

void reset_graphics(Memory& memory) { memory.move(first_udg, rom_characters + 8 * 'A', udg_bytes); }

}  // namespace

Machine::Machine(Memory& shared_memory, zx::Areas& its_areas, Console& user)
    : memory(shared_memory),
      console(user),
      areas(its_areas),
      channels(memory),
      display(memory),
      graphics(memory, display, clock),
      mirror(console, alphabet),
      typist(zx::make_typist(
          {console, clock, mirror, alphabet, [this](std::uint8_t key) { keyboard.deliver(key); }})),
      keyboard(memory, console, *typist),
      output(*this),
      editor(*this),
      processor(*this) {
  std::fill_n(memory.at(0), Memory::size, 0);
  memory.set_word(sysvar::udg, first_udg);
  memory.set_word(sysvar::p_ramt, Memory::size - 1);
  memory[sysvar::rasp] = 64;
  initialise(first_udg - 1);
  fit_free_rom(memory);
  reset_graphics(memory);
  clock = Clock(clock_rate);
}

void Machine::fit_rom(std::string_view image) {
  memory.set_text(0, image);
  has_own_rom_ = true;
  reset_graphics(memory);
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
  clear_edit_line(memory, areas);

  memory.set_word(sysvar::chars, rom_characters);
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
  constexpr std::uint8_t joystick_port = 31;
  constexpr std::uint8_t floating_port = 255;
  if (z80::low(port) == joystick_port) return keyboard.read_joystick();
  if (z80::low(port) == floating_port && !std::exchange(has_noted_floating_bus_, true))
    console.note(
        "typein: note: port 255 always gives 255, where the original also gives bytes of its picture");
  if (!reaches_ula(port)) return idle_bus;
  // As on an Issue 3 board, the tape input hears the loudspeaker.
  return (speaker_out_ ? idle_bus : no_keys) & ~keyboard.read_lines(~port >> 8);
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
  typist->frame();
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
  if (keyboard.has_new_key()) return;
  typist->release();
  for (typist->demand_key(); !keyboard.has_new_key(); typist->demand_key()) wait_for_frame();
}

void Machine::pause(std::uint16_t frames) {
  typist->release();
  wait_for_key_or_frames(frames);
}

void Machine::wait_for_key_or_frames(std::uint16_t frames) {
  const bool for_ever = frames == 0;
  do {
    wait_for_frame();
    if (for_ever && !keyboard.has_new_key()) typist->demand_key();
  } while (!keyboard.has_new_key() && (for_ever || --frames > 0));
  keyboard.take_new_key();
}

void Machine::beep(zx::Note note) {
  if (note.cycles == 0) return;
  spend(0);
  // The loudspeaker shares its port with the border, which goes back to the colour that BORDER gave it.
  display.set_border(memory[sysvar::bordcr] >> 3);
  speaker_out_ = false;
  if (audio_) audio_->play(clock.time(), clock_rate.to_time(note.t_states()), note.hertz());
  spend_uninterrupted(note.t_states());
  processor.enable_interrupts();
}

}  // namespace typein::spectrum
