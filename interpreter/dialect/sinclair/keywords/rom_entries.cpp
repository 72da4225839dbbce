// The ROM's entry points that lead back into BASIC, or need its compiler.
#include "dialect/sinclair/keywords/rules.hpp"
#include "machine/spectrum/services.hpp"

namespace typein::sinclair {
namespace {

using spectrum::Machine;
using z80::Registers;

void ask_for_jump(Memory& memory, std::uint16_t line, std::uint8_t statement) {
  memory.set_word(sysvar::newppc, line);
  memory[sysvar::nsppc] = statement;
}

void go_to_stacked(Machine& machine, Registers& /*registers*/) {
  ask_for_jump(machine.memory, zx::to_word(machine.processor.calculator().pop()), 0);
}
void go_to_line(Machine& machine, Registers& registers) { ask_for_jump(machine.memory, registers.hl(), 0); }
void go_to_statement(Machine& machine, Registers& registers) {
  ask_for_jump(machine.memory, registers.hl(), registers.d);
}

/// Whether nothing lies on the stack but the error handler's address and the GO SUB entries.
bool is_between_statements(const Memory& memory, Address stack) {
  return stack == memory.word(sysvar::err_sp) && memory.word(stack) == spectrum::memory_map.error_handler;
}

void end_statement(Machine& machine, Registers& registers) {
  // Machine code may have done a GO SUB, a RETURN or a CLEAR of its own.
  const Address stack = registers.sp - 2;
  if (is_between_statements(machine.memory, stack)) machine.areas.adopt_stack(stack);
  throw PokedJump{};
}

void end_statement_without_jump(Machine& machine, Registers& registers) {
  machine.memory[sysvar::nsppc] = 0xFF;
  end_statement(machine, registers);
}

void jump_now(Machine& machine, Registers& registers) {
  machine.memory.set_word(sysvar::newppc, registers.hl());
  end_statement(machine, registers);
}

void start_line(Machine& machine, Registers& registers) {
  const Memory& memory = machine.memory;
  ask_for_jump(machine.memory, z80::join(memory[registers.hl()], memory[registers.hl() + 1]), registers.a);
  end_statement(machine, registers);
}

/// The user's ROM may interpret statements for machine code. typein takes over again at the start of one of
/// the program's lines, unless that code is still waiting for a return.
bool at_line_of_program(const Machine& machine, const Registers& registers, spectrum::Caller caller) {
  const Memory& memory = machine.memory;
  const bool is_in_program =
      registers.hl() >= memory.word(sysvar::prog) && registers.hl() < memory.word(sysvar::vars);
  if (!machine.has_own_rom()) return is_in_program && caller == spectrum::Caller::Program;
  return is_in_program && is_between_statements(memory, registers.sp);
}

void give_report(Machine& machine, Registers& /*registers*/) {
  throw EndOfRun{BasicError{Fault::Numbered, static_cast<std::uint8_t>(machine.memory[sysvar::err_nr] + 1)}};
}

void end_line(Runtime& basic, Registers& registers) {
  registers.set_hl(basic.memory.word(sysvar::nxtlin));
  registers.a = 0;
  if (!basic.program.line_at(registers.hl())) give_report(basic.machine, registers);
  start_line(basic.machine, registers);
}

void back_to_editor(Machine& /*machine*/, Registers& /*registers*/) { throw EndOfRun{}; }

void start_afresh(Runtime& basic, Registers& /*registers*/) {
  basic.start_again();
  throw EndOfRun{};
}

void restore_to_stacked(Runtime& basic, Registers& /*registers*/) {
  basic.absorb_writes();
  const std::uint16_t line = zx::to_word(basic.machine.processor.calculator().pop());
  basic.memory.set_word(sysvar::datadd, basic.program.address_of(line) - 1);
  basic.variables.lend();
}

/// The free ROM's own evaluator has other arithmetic, and another RND.
void scan_expression(Runtime& basic, Registers& registers) {
  Memory& memory = basic.memory;
  if (!(memory[sysvar::flags] & spectrum::flags::running)) {
    throw Halt{Halt::Cause::Unsupported,
               "checking syntax at 24FBh is not served; " + std::string(spectrum::rom_advice)};
  }
  basic.absorb_writes();
  const Address parameters = memory.word(sysvar::defadd);
  const Formula formula =
      compile_stored_formula(basic, memory.at(memory.word(sysvar::ch_add)),
                             parameters == 0 ? std::vector<Parameter>() : parameters_at(memory, parameters));
  const Cell value = basic.evaluate(formula, formula.type);
  basic.stack(value, formula.type);
  basic.variables.lend();
  spectrum::set_bits(memory[sysvar::flags], spectrum::flags::numeric, formula.type == Type::Real);
  memory.set_word(sysvar::ch_add, formula.end);
  spectrum::this_character(basic.machine, registers);
}

void list_screenful(Runtime& basic, Registers& /*registers*/) { list_automatically(basic); }

/// The statement's routine would read a stream and a line from CH ADD.
bool without_arguments(const Machine& machine, const Registers& /*registers*/, spectrum::Caller /*caller*/) {
  const Memory& memory = machine.memory;
  const Cursor next = skip_blanks(memory.at(memory.word(sysvar::ch_add)), memory.at(0) + Memory::size);
  return !machine.has_own_rom() && ends_statement(*next);
}

template <int stream>
void list_all(Runtime& basic, Registers& /*registers*/) {
  basic.absorb_writes();
  basic.machine.output.select(stream);
  list(basic, {0});
  basic.variables.lend();
}

void list_rest_of_line(Runtime& basic, Registers& registers) {
  const std::string_view rest = basic.memory.text(registers.hl(), 0xFFFF - registers.hl());
  registers.set_hl(registers.hl() + list_codes(basic, rest) + 1);
}

void list_one_line(Runtime& basic, Registers& registers) {
  const std::optional<Program::Line> line = basic.program.line_at(registers.hl());
  if (!line) {
    // At the end of the program, the original leaves its caller too.
    registers.pc = basic.memory.word(registers.sp);
    registers.sp += 2;
    return;
  }
  list_number(basic, line->number, basic.memory.word(sysvar::e_ppc));
  registers.set_hl(line->start().address);
  list_rest_of_line(basic, registers);
}

}  // namespace

void serve_interpreter(Runtime& basic) {
  using spectrum::for_programs;
  using spectrum::with_free_rom;
  spectrum::Processor& processor = basic.machine.processor;
  const auto with = [&basic](void (*handler)(Runtime&, Registers&)) {
    return [&basic, handler](Machine& /*machine*/, Registers& registers) { handler(basic, registers); };
  };
  for (const spectrum::Service& service : std::initializer_list<spectrum::Service>{
           {0x11B7, "NEW", with(start_afresh), spectrum::as_statement},
           {0x12A2, "back to the editor", back_to_editor},
           {0x12A9, "back to the editor", back_to_editor},
           {spectrum::memory_map.error_handler, "give the report in ERR NR", give_report},
           {0x1795, "automatic listing", with(list_screenful)},
           {0x17F5, "LLIST", with(list_all<spectrum::stream::printer>), without_arguments},
           {0x17F9, "LIST", with(list_all<spectrum::stream::screen>), without_arguments},
           {0x1855, "list a line", with(list_one_line), with_free_rom},
           {0x187D, "list the rest of a line", with(list_rest_of_line), with_free_rom},
           {spectrum::after_statement, "go on with BASIC", end_statement, for_programs},
           {0x1B7D, "go on with BASIC", end_statement, for_programs},
           {0x1B9E, "go on at line HL", jump_now, for_programs},
           {0x1BB3, "go on at NXTLIN", with(end_line), with_free_rom},
           {0x1BBF, "go on at the line at HL", start_line, at_line_of_program},
           {0x1BF4, "go on with the next statement", end_statement_without_jump, with_free_rom},
           {0x1E42, "RESTORE", with(restore_to_stacked), with_free_rom},
           {0x1E67, "GO TO", go_to_stacked, for_programs},
           {0x1E6C, "GO TO line HL", go_to_line, for_programs},
           {0x1E73, "GO TO statement D of line HL", go_to_statement, for_programs},
           {0x24FB, "evaluate an expression", with(scan_expression), with_free_rom},
       }) {
    processor.serve(service);
  }

  // Error handlers print the reports from the original's table.
  constexpr Address print_message = 0x0C0A;
  constexpr Address report_table = 0x1391;
  spectrum::Service messages = processor.services().at(print_message);
  messages.handler = [from_table = messages.handler](Machine& machine, Registers& registers) {
    const std::string report = report_text(registers.a);
    if (registers.de() != report_table || machine.has_own_rom() || report.size() == 1)
      return from_table(machine, registers);
    machine.output.print(report.substr(2));
  };
  processor.serve(messages);
}

}  // namespace typein::sinclair
