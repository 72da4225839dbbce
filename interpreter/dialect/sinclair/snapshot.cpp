#include "dialect/sinclair/snapshot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "dialect/sinclair/item_lists.hpp"
#include "formats/snapshot_file.hpp"
#include "formats/snapshot_tape.hpp"
#include "machine/spectrum/original_font.hpp"

namespace typein::sinclair {
namespace {

using spectrum::Progress;
using spectrum::SavedState;

/// Gives a snapshot that has only a program the rest of what a machine has when it is switched on.
void supply_system(SavedState& state, Runtime& fresh) {
  Memory& memory = state.memory;
  const Address graphics = fresh.memory.word(sysvar::udg);
  if (memory.text(graphics, Memory::size - graphics).find_first_not_of('\0') == std::string_view::npos)
    memory.set_text(graphics, fresh.memory.text(graphics, Memory::size - graphics));
  const Address end = std::min(memory.word(sysvar::prog), fresh.memory.word(sysvar::prog));
  std::vector<std::pair<Address, Address>> pointers;
  for (const Address pointer : {sysvar::vars, sysvar::prog, sysvar::e_line, sysvar::udg, sysvar::ramtop}) {
    if (memory.word(pointer) != 0) pointers.emplace_back(pointer, memory.word(pointer));
  }
  memory.set_text(sysvar::kstate, fresh.memory.text(sysvar::kstate, end - sysvar::kstate));
  for (const auto& [pointer, value] : pointers) memory.set_word(pointer, value);
  zx::Areas areas(memory, spectrum::memory_map);
  areas.set_ramtop(memory.word(sysvar::ramtop));
  spectrum::clear_edit_line(memory, areas);
  if (state.registers.pc < spectrum::ram_start) state.registers = fresh.machine.processor.registers();
}

/// The statement that PPC and SUBPPC name, for a report. It has no address.
vm::Position recorded_statement(const Memory& memory) {
  return {0, memory.word(sysvar::ppc), memory[sysvar::subppc]};
}

/// Undoes what a statement prints on its way back to a USR that has already returned.
std::function<std::uint16_t()> late_result(Runtime& basic, std::uint16_t result) {
  const std::string screen(basic.machine.display.bytes());
  const std::string positions(basic.memory.text(sysvar::udg, sysvar::membot - sysvar::udg));
  return [=, &basic] {
    basic.memory.set_text(spectrum::display_file, screen);
    basic.memory.set_text(sysvar::udg, positions);
    return result;
  };
}

}  // namespace

Suspended::Suspended(Runtime& basic, std::string name, std::string_view bytes)
    : basic_(&basic),
      name_(std::move(name)),
      state_(std::make_unique<SavedState>(read_snapshot(name_, bytes))) {
  if (state_->is_bare()) supply_system(*state_, basic);
  take_up();
  write_machine();
  spectrum::redraw_in_fitted_font(basic.memory);
  basic.machine.display.set_border(state_->border);
}

void Suspended::require_program() const { require_basic(name_, *state_); }

/// Gets the processor out of the ROM, to machine code or to a place in BASIC.
void Suspended::take_up() {
  SavedState& state = *state_;
  const spectrum::Processor& processor = basic_->machine.processor;
  spectrum::leave_interrupt(state);
  const Address place = state.registers.pc;
  if (place >= spectrum::ram_start) return;
  // A converter may leave the processor at 0, which would wipe the program.
  if (place == 0 && state.has_basic()) {
    progress_ = Progress{};
    return;
  }
  const std::uint16_t top = state.memory.word(state.registers.sp);
  const bool ends_usr = (processor.serves(place) && top == spectrum::stack_result) ||
                        (place == spectrum::stack_result && top == spectrum::after_usr);
  if (ends_usr) return;
  const auto call =
      spectrum::find_rom_call(state, [&](Address routine) { return processor.serves(routine); });
  if (call && call->stack == state.registers.sp && processor.serves(place)) return;
  if (call) {
    if (!spectrum::leave_rom_call(state, *call))
      loss_ =
          fmt::format("it was taken inside the ROM's routine at {:04X}h, which is cut short", call->routine);
  } else if (spectrum::is_on_basic_stack(state)) {
    progress_ = spectrum::settle_basic(state);
  } else if (state.has_basic() && spectrum::is_in_editor(state)) {
    // A converter has pointed the processor there, and given it no stack to match.
    progress_ = Progress{};
  }
}

void Suspended::read_machine() {
  state_->memory.set_text(spectrum::ram_start,
                          basic_->memory.text(spectrum::ram_start, SavedState::ram_size));
  state_->registers = basic_->machine.processor.registers();
}

void Suspended::write_machine() {
  Runtime& basic = *basic_;
  basic.memory.set_text(spectrum::ram_start, state_->ram());
  basic.machine.processor.registers() = state_->registers;
  basic.areas.adopt_stack(spectrum::stack_base_of(*state_));
  basic.variables.bind();
  basic.program_changed();
}

void Suspended::note(const std::string& text) const {
  basic_->environment.console.note(fmt::format("{}: note: {}", name_, text));
}

vm::Position Suspended::resume() {
  Runtime& basic = *basic_;
  const Memory& memory = basic.memory;
  const Address command = memory.word(sysvar::e_line);
  const Address after_command = memory.word(sysvar::worksp) - 2;
  basic.command = LooseText(memory.text(command, std::max(after_command, command) - command));
  // The screen has what was never printed here.
  basic.machine.display.set_used_as_screen();
  if (!progress_) run_code();
  return progress_->kind == Progress::Kind::AtPrompt ? start_program() : go_on(*progress_);
}

void Suspended::run_code() {
  Runtime& basic = *basic_;
  const Memory& memory = basic.memory;
  spectrum::Processor& processor = basic.machine.processor;
  basic.current->statement = recorded_statement(memory);
  while (!progress_) {
    if (!loss_.empty()) note(std::exchange(loss_, {}));
    const z80::Registers before = processor.registers();
    std::optional<std::uint16_t> result;
    try {
      result = processor.resume_snapshot();
    } catch (...) {
      basic.absorb_writes();
      throw;
    }
    basic.absorb_writes();
    if (result) {
      progress_ = {Progress::Kind::Inside, memory.word(sysvar::ppc), memory[sysvar::subppc]};
      basic.finished_usr = {progress_->line, progress_->statement, late_result(basic, *result)};
      return;
    }
    // Only an interrupt or a channel may return to the middle of the ROM.
    read_machine();
    const z80::Registers after = state_->registers;
    const bool has_returned = after.sp > before.sp && memory.word(after.sp - 2) == after.pc;
    if (!has_returned || (before.interrupt_mode != 2 && after.pc != spectrum::after_channel))
      processor.refuse_address();
    take_up();
    if (!progress_ && state_->registers.pc == after.pc) processor.refuse_address();
    write_machine();
  }
}

/// RUN, but without forgetting the variables or clearing the screen.
vm::Position Suspended::start_program() {
  Runtime& basic = *basic_;
  Memory& memory = basic.memory;
  if (memory[sysvar::flags2] & spectrum::flags2::listing_shown) basic.machine.output.cls();
  memory.set_word(sysvar::datadd, memory.word(sysvar::prog) - 1);
  basic.areas.set_ramtop(memory.word(sysvar::ramtop));
  basic.current->statement = basic.begin_command({});
  return basic.find_statement(0, 0);
}

vm::Position Suspended::go_on(Progress progress) {
  using enum Progress::Kind;
  namespace routine = spectrum::routine;
  Runtime& basic = *basic_;
  Memory& memory = basic.memory;
  basic.areas.clear_workspace();
  memory.set_word(sysvar::defadd, 0);
  basic.current->statement = recorded_statement(memory);
  // Unlike a jump, the run itself can be just after a THEN.
  basic.resuming_usr = progress.kind != Jumping;
  const vm::Position position = basic.find_statement(progress.line, progress.statement);
  basic.resuming_usr = false;
  if (basic.finished_usr) return position;

  memory[sysvar::flagx] = memory[sysvar::x_ptr + 1] = 0;
  memory[sysvar::nsppc] = 0xFF;
  basic.machine.processor.enable_interrupts();
  // A control code may have been printed, and its operands not yet.
  spectrum::Channels& channels = basic.machine.channels;
  if (channels.output_routine() == routine::first_of_two_operands ||
      channels.output_routine() == routine::last_operand)
    channels.set_output_routine(routine::print);
  if (progress.kind == Inside) return finish_statement(position, progress.reached);
  return progress.kind == AtEndOfLine ? basic.next_line(position) : position;
}

vm::Position Suspended::finish_statement(vm::Position position, Address reached) {
  Runtime& basic = *basic_;
  if (position.line == direct_mode) {
    note("it was taken inside a command, which starts again");
    return position;
  }
  const Cursor begin = basic.memory.at(position.address);
  const Cursor end = end_of_statement(begin, basic.text_end(position));
  const std::optional<std::string> rest = remaining_items(begin, end, basic.memory.at(reached));
  note(fmt::format("it was taken inside statement {}:{}, {} starts again", position.line, position.part,
                   rest ? "whose unfinished item" : "which"));
  if (!rest) return position;

  // What is left runs as a command, which ends with report 0.
  const LooseText command = std::exchange(basic.command, LooseText(*rest));
  try {
    basic.run({0, direct_mode, 1});
  } catch (const BasicError& error) {
    basic.command = command;
    basic.invalidate();
    basic.current->statement = position;
    if (report_code(error) != 0) throw;
  }
  return basic.position_after(position, end);
}

}  // namespace typein::sinclair
