#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "host/console.hpp"
#include "machine/spectrum/channels.hpp"
#include "machine/spectrum/clock.hpp"
#include "machine/spectrum/display.hpp"
#include "machine/spectrum/editor.hpp"
#include "machine/spectrum/graphics.hpp"
#include "machine/spectrum/keyboard.hpp"
#include "machine/spectrum/output.hpp"
#include "machine/spectrum/processor.hpp"
#include "machine/spectrum/records.hpp"
#include "machine/spectrum/system_variables.hpp"
#include "machine/spectrum/tape.hpp"
#include "machine/zx/nesting.hpp"
#include "machine/zx/text_mirror.hpp"
#include "number/zx/beep.hpp"

namespace typein::spectrum {

/// A 48K Spectrum without its BASIC.
///
/// Its state is in the 64K wherever the original kept it there, so POKEs and machine code work. The parts
/// throw BasicError for the original's reports, and Halt when the run cannot go on.
class Machine {
 public:
  /// Switches on, overwriting all the memory. The screen is blank, and the console is not yet used.
  Machine(Memory& shared_memory, zx::Areas& its_areas, Console& user);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  /// Puts the user's image of 16K in the place of the free ROM, on a machine that has just been switched on.
  void fit_rom(std::string_view image);
  bool has_own_rom() const { return has_own_rom_; }

  /// NEW: starts again, but keeps RAMTOP and all above it, UDG, P RAMT, RASP and PIP.
  void reset_for_new();

  /// PEEK. Reading LAST K is a poll of the keyboard.
  std::uint8_t peek(Address address) {
    if (address == sysvar::last_k) typist->poll(zx::Look::LastKey);
    return memory[address];
  }
  /// POKE, or a byte that LOAD read.
  void poke(Address address, std::uint8_t value) {
    if (address < printer_buffer) {
      if (address < ram_start) return;
      display.set_used_as_screen();
    }
    memory.poke(address, value);
  }
  /// IN. Reading an even port is a poll of the keyboard, and port 31 has a Kempston joystick.
  std::uint8_t in(std::uint16_t port);
  /// OUT. An even port sets the border and moves the loudspeaker.
  void out(std::uint16_t port, std::uint8_t value);
  /// As BORDER does, whose OUT lets go of the loudspeaker too.
  void set_border(std::uint8_t colour);

  /// Lets time pass for BASIC, and takes the interrupts of all the frames that have started, also during
  /// what the parts have charged for themselves. Each counts in FRAMES, or runs the program's IM 2 routine.
  void spend(TStates t_states) {
    clock.charge(t_states);
    if (clock.frame_due()) take_interrupts();
  }
  /// PAUSE, with 0 for ever. Throws Fault::BreakRepeat (report D) for Ctrl-C.
  void pause(std::uint16_t frames);
  /// BEEP, during which FRAMES stands still. Throws report D for Ctrl-C.
  void beep(zx::Note note);

  // For the parts

  /// Takes the frame that is due, as far as the console and the keyboard are concerned.
  void begin_frame();
  /// Does what the ROM's interrupt routine does, that many times.
  void count_frames(TStates count);
  /// Throws report D if Ctrl-C has been pressed.
  void stop_at_break();
  /// Lets time pass with interrupts disabled. Throws report D for Ctrl-C.
  void spend_uninterrupted(TStates t_states);
  /// Waits for the next frame, with interrupts enabled. Throws report D for Ctrl-C.
  void wait_for_frame();
  /// Waits until LAST K is new.
  void wait_for_key();
  /// PAUSE as machine code calls it, which leaves a script's key down.
  void wait_for_key_or_frames(std::uint16_t frames);

  Memory& memory;
  Console& console;
  Clock clock{clock_rate};
  zx::Areas& areas;
  Channels channels;
  Display display;
  Graphics graphics;
  zx::TextMirror mirror;
  const std::unique_ptr<zx::Typist> typist;
  Keyboard keyboard;
  Output output;
  Editor editor;
  Processor processor;
  /// The cassette that machine code loads from and saves to.
  Tape tape;
  /// Takes each block that machine code saves.
  std::function<void(const TapeBlock&)> record = [this](const TapeBlock& block) { tape.append(block); };
  /// Adds the next of the user's other cassettes, if the tape has been played to its end.
  std::function<void()> extend_tape = [] {};

 private:
  void initialise(Address ramtop);
  void take_interrupts();

  Audio* const audio_ = console.audio();
  bool speaker_out_ = false;
  bool has_own_rom_ = false;
  bool has_noted_floating_bus_ = false;
};

}  // namespace typein::spectrum
