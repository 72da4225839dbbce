#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "dialect/microsoft/runtime.hpp"
#include "machine/pc/bios_keyboard.hpp"
#include "machine/pc/joystick.hpp"
#include "machine/pc/speaker.hpp"

namespace typein::microsoft {

/// The traps of ON KEY, ON TIMER, ON PLAY and ON STRIG. Until one is turned on, the bytecode knows nothing of
/// them.
class PcEvents {
 public:
  /// In the order in which they are served. Keys 1 to 20 come first. What is not attached has a trap that
  /// never fires.
  enum Source : std::uint8_t { FirstKey, Timer = 20, Play, Button, Unattached };
  enum class Switch : std::uint8_t { On, Off, Stop };

  PcEvents(Runtime& basic, pc::BiosKeyboard& keyboard, pc::Joystick& joystick, pc::Speaker& speaker)
      : basic_(basic), keyboard_(keyboard), joystick_(joystick), speaker_(speaker) {}

  void clear();
  void set_handler(Source source, std::optional<vm::Position> handler) {
    traps_.at(source).handler = handler;
  }
  void turn(Source source, Switch to);

  void set_period(TStates period);
  /// The trap fires when fewer notes than this are left waiting.
  void set_notes_wanted(int count) { notes_wanted_ = count; }
  /// Call when notes have been added to the speaker's queue.
  void count_notes();
  /// Only keys 15 to 20 can be chosen.
  void define_key(int number, std::uint8_t shifts, std::uint8_t scan);
  /// Gives whether a trap takes the key.
  bool trap_key(const pc::Keystroke& key);

  /// Before each statement: calls the handler of an event that has happened.
  vm::Detour dispatch();

 private:
  struct Trap {
    std::optional<vm::Position> handler;
    bool is_on = false;
    bool is_stopped = false;  ///< Its event is remembered, but not served.
    bool has_happened = false;
    std::optional<Address> frame;  ///< While its handler runs, the stack pointer after the call.
  };
  struct TrappedKey {
    std::uint8_t scan = 0;
    std::uint8_t shifts = 0;
  };

  Trap* trap_for(const pc::Keystroke& key);
  static void happen(Trap& trap) { trap.has_happened = trap.is_on; }
  void look_for_events();
  void notice_returns();

  Runtime& basic_;
  pc::BiosKeyboard& keyboard_;
  pc::Joystick& joystick_;
  pc::Speaker& speaker_;
  std::array<Trap, Unattached + 1> traps_;
  std::array<TrappedKey, Timer> keys_{{{59},
                                       {60},
                                       {61},
                                       {62},
                                       {63},
                                       {64},
                                       {65},
                                       {66},
                                       {67},
                                       {68},
                                       {pc::scan_code::up},
                                       {pc::scan_code::left},
                                       {pc::scan_code::right},
                                       {pc::scan_code::down}}};
  TStates next_look_ = 0;
  bool is_busy_ = false;  ///< An event may be waiting, or a handler running.
  TStates period_ = 0;
  TStates timer_due_ = 0;
  int notes_wanted_ = 0;
  int notes_ = 0;
  unsigned presses_ = 0;  ///< Of the joystick's button, when last counted.
};

}  // namespace typein::microsoft
