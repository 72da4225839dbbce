// What the original ROM was doing when a snapshot was taken, as its registers and its stack tell.
//
// There is no ROM here to go on from that instruction, so these find the nearest place that can be gone on
// from. They may change the state, to finish or to undo what is half done.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "machine/spectrum/saved_state.hpp"

namespace typein::spectrum {

/// Returns from the ROM's interrupt routine, if the processor is in it.
void leave_interrupt(SavedState& state);

/// The stack pointer between statements, which ERR SP holds unless the editor has borrowed it.
Address stack_base_of(const SavedState& state);
/// Whether the stack is BASIC's own.
bool is_on_basic_stack(const SavedState& state);
/// Whether the processor is in the editor or in the loop round it.
bool is_in_editor(const SavedState& state);
/// Whether BASIC is waiting for a USR to return.
bool is_inside_usr(const SavedState& state);

/// A call of the ROM by machine code.
struct RomCall {
  Address routine;
  Address stack;  ///< Where its return address is.
};
/// The innermost that is under way, of a routine that `is_entry` accepts.
std::optional<RomCall> find_rom_call(const SavedState& state, const std::function<bool(Address)>& is_entry);
/// Goes back to the start of a routine that only waits or clears, and gives true. Returns from any other.
bool leave_rom_call(SavedState& state, RomCall call);

/// Where BASIC goes on.
struct Progress {
  enum class Kind : std::uint8_t {
    AtPrompt,
    Jumping,  ///< To that statement, as GO TO or RETURN would.
    Before,   ///< That statement, which may follow a THEN or be one more than its line has.
    Inside,   ///< That statement, which has to start again.
    AtEndOfLine,
  };

  Kind kind = Kind::AtPrompt;
  std::uint16_t line = 0;
  std::uint8_t statement = 0;
  Address reached = 0;  ///< Inside a list of items, those that end before this are done.
};

/// For a state in which BASIC is at work. Leaves its variables and its stack as they are between statements.
Progress settle_basic(SavedState& state);

}  // namespace typein::spectrum
