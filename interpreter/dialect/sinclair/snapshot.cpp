#include "dialect/sinclair/snapshot.hpp"

#include <fmt/core.h>

#include <utility>

#include "formats/snapshot_file.hpp"
#include "formats/snapshot_tape.hpp"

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
  spectrum::Areas areas(memory);
  areas.set_ramtop(memory.word(sysvar::ramtop));
  areas.clear_edit_line();
  if (state.registers.pc < spectrum::ram_start) state.registers = fresh.machine.processor.registers();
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
  const bool is_basics_stack = spectrum::is_on_basic_stack(state);
  const bool is_in_usr = is_basics_stack && spectrum::is_inside_usr(state);
  // A converter may leave the processor at 0, which would wipe the program.
  if (place == 0 && state.has_basic()) {
    progress_ = Progress{};
    return;
  }
  const auto call =
      spectrum::find_rom_call(state, [&](Address routine) { return processor.serves(routine); });
  const bool is_at_entry = processor.serves(place) &&
                           (call ? call->stack == state.registers.sp
                                 : !is_basics_stack || (is_in_usr && state.memory.word(state.registers.sp) ==
                                                                         spectrum::stack_result));
  if (is_at_entry ||
      (place == spectrum::stack_result && state.memory.word(state.registers.sp) == spectrum::after_usr))
    return;
  if (call) {
    if (!spectrum::leave_rom_call(state, *call))
      loss_ =
          fmt::format("it was taken inside the ROM's routine at {:04X}h, which is cut short", call->routine);
  } else if (is_basics_stack) {
    progress_ = spectrum::settle_basic(state);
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
  basic.machine.areas.adopt_stack(spectrum::stack_base_of(*state_));
  basic.variables.bind();
  basic.program_changed();
}

void Suspended::note(const std::string& text) const {
  basic_->environment.console.note(fmt::format("{}: note: {}", name_, text));
}

vm::Position Suspended::resume() {
  Runtime& basic = *basic_;
  Memory& memory = basic.memory;
  if (progress_ && progress_->kind == Progress::Kind::AtPrompt) {
    if (memory[sysvar::flags2] & spectrum::flags2::listing_shown) basic.machine.output.cls();
  } else {
    basic.machine.display.set_used_as_screen();
  }
  const Address command = memory.word(sysvar::e_line);
  const Address after_command = memory.word(sysvar::worksp) - 2;
  basic.command = LooseText(memory.text(command, std::max(after_command, command) - command));
  if (!progress_) run_code();
  return position_of(*progress_);
}

void Suspended::run_code() {
  Runtime& basic = *basic_;
  Memory& memory = basic.memory;
  spectrum::Processor& processor = basic.machine.processor;
  // For the report of an error.
  basic.current->statement = {0, memory.word(sysvar::ppc), memory[sysvar::subppc]};
  const bool is_background = !spectrum::is_inside_usr(*state_) || processor.has_interrupt_routine();
  while (!progress_) {
    if (!loss_.empty()) note(std::exchange(loss_, {}));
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
      basic.finished_usr = {{}, late_result(basic, *result)};
      return;
    }
    // Only an interrupt or a channel has the right to return to the middle of the ROM.
    read_machine();
    const Address place = state_->registers.pc;
    const Address next = memory.word(state_->registers.sp);
    if (!is_background || (next >= spectrum::ram_start && memory.word(next - 2) == place))
      processor.refuse_address();
    take_up();
    if (!progress_ && state_->registers.pc == place) processor.refuse_address();
    write_machine();
  }
}

vm::Position Suspended::position_of(Progress progress) {
  using enum Progress::Kind;
  Runtime& basic = *basic_;
  Memory& memory = basic.memory;
  spectrum::Channels& channels = basic.machine.channels;
  if (!basic.finished_usr) {
    memory[sysvar::flagx] = 0;
    memory[sysvar::x_ptr + 1] = 0;
    // A control code may have been printed, and its operands not yet.
    if (channels.output_routine() == spectrum::routine::first_of_two_operands ||
        channels.output_routine() == spectrum::routine::last_operand)
      channels.set_output_routine(spectrum::routine::print);
    basic.machine.processor.enable_interrupts();
    memory[sysvar::nsppc] = 0xFF;
  }
  memory.set_word(sysvar::defadd, 0);
  basic.machine.areas.clear_workspace();
  if (progress.kind == AtPrompt) {
    // That is RUN, but for forgetting the variables and clearing the screen.
    memory.set_word(sysvar::datadd, memory.word(sysvar::prog) - 1);
    basic.machine.areas.set_ramtop(memory.word(sysvar::ramtop));
    basic.begin_command({});
    basic.current->statement = {0, direct_mode, 1};
    return basic.find_statement(0, 0);
  }

  basic.current->statement = {0, memory.word(sysvar::ppc), memory[sysvar::subppc]};
  // Unlike a jump, the run itself can be just after a THEN.
  basic.resuming_usr = progress.kind != Jumping;
  const vm::Position position = basic.find_statement(progress.line, progress.statement);
  basic.resuming_usr = false;
  if (basic.finished_usr) {
    basic.finished_usr->statement = position;
  } else if (progress.kind == Inside) {
    note(progress.line == direct_mode ? "it was taken inside a command, which starts again"
                                      : fmt::format("it was taken inside statement {}:{}, which starts again",
                                                    progress.line, progress.statement));
  }
  return progress.kind == AtEndOfLine ? basic.next_line(position) : position;
}

}  // namespace typein::sinclair
