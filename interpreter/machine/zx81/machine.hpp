#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "base/error.hpp"
#include "host/console.hpp"
#include "machine/zx/areas.hpp"
#include "machine/zx/typist.hpp"
#include "machine/zx81/display.hpp"
#include "machine/zx81/keyboard.hpp"
#include "machine/zx81/output.hpp"
#include "machine/zx81/processor.hpp"
#include "machine/zx81/system_variables.hpp"

namespace typein::zx81 {

/// A 16K ZX81 without its BASIC.
///
/// Its state is in the 64K wherever the original kept it there, so POKEs and machine code work. The parts
/// throw BasicError for the original's reports, and Halt when the run cannot go on.
class Machine {
 public:
  static constexpr zx::Clock::Rate clock_rate{.kilohertz = 3'250, .frame_length = 65'000};

  /// Switches on, with memory that is all zeros.
  Machine(Memory& shared_memory, zx::Areas& its_areas, Console& user);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  /// Fits the user's image of 8K.
  void fit_rom(std::string_view image);
  bool has_own_rom() const { return has_own_rom_; }
  /// NEW: starts again, but keeps RAMTOP and all above it.
  void reset_for_new();

  /// PEEK. In SLOW, reading LAST K is a poll of the keyboard. Throws Halt for a byte that only the original's
  /// ROM has.
  std::uint8_t peek(Address address);
  /// POKE, or a write of the Z80's.
  void poke(Address address, std::uint8_t value) {
    if (!display.used_as_screen() && display.holds(address % ram_end)) display.set_used_as_screen();
    write(address, value);
  }
  /// The same for the machine's own routines.
  void write(Address address, std::uint8_t value) { zx::store(memory, address % ram_end, value); }
  /// Reading an even port is a poll of the keyboard.
  std::uint8_t in(std::uint16_t port);

  bool is_slow() const { return memory[sysvar::cdflag] & cdflag::is_slow; }
  /// SLOW and FAST.
  void set_slow(bool slow);
  /// Takes up whichever of the two was last asked for.
  void follow_speed();

  /// Lets the time pass that so much work takes, which in SLOW is four times as long.
  void spend(TStates work) {
    clock.charge(work * slowness());
    if (clock.frame_due()) take_frames();
  }
  TStates work_until_frame() const {
    return (clock.next_frame() - clock.now() + slowness() - 1) / slowness();
  }
  /// PAUSE, which is for ever from 32768 up. Throws Fault::BreakRepeat for Ctrl-C.
  void pause(std::uint16_t frames);
  /// Throws Fault::BreakRepeat if Ctrl-C has been pressed.
  void stop_at_break();
  /// The key that has gone down since the last call.
  std::optional<std::uint8_t> take_new_key() { return std::exchange(new_key_, std::nullopt); }

  Memory& memory;
  zx::Areas& areas;
  Console& console;
  zx::Clock clock{clock_rate};
  Display display;
  zx::TextMirror mirror;
  const std::unique_ptr<zx::Typist> typist;
  Keyboard keyboard;
  Output output;
  Processor processor;

 private:
  TStates slowness() const { return is_slow() ? 4 : 1; }
  void initialise(Address ramtop);
  void take_frames();

  std::optional<std::uint8_t> new_key_;
  bool has_own_rom_ = false;
};

}  // namespace typein::zx81
