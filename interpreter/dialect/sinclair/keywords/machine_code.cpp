// Memory, ports and the Z80: PEEK, POKE, IN, OUT and USR.
#include <fmt/core.h>

#include "dialect/sinclair/keywords/rules.hpp"

namespace typein::sinclair {
namespace {

constexpr int access_cost = 1'500;  ///< In T-states.

/// From the system variables to the end of BASIC's: what has to be brought up to date before it is looked at.
bool belongs_to_basic(const Memory& memory, unsigned address) {
  return address >= sysvar::kstate &&
         (address < spectrum::first_channel || address < memory.word(sysvar::e_line));
}

void note_rom(Runtime& basic, Address address) {
  constexpr Address first_known = 0x386E;
  if (address >= first_known || std::exchange(basic.has_noted_rom, true)) return;
  basic.environment.console.note(
      fmt::format("line {}: note: PEEK {} reads the ROM, which typein does not have",
                  basic.current->statement.line, address));
}

Number peek(Runtime& basic, Word address) {
  note_rom(basic, address.value);
  if (address.value < spectrum::first_channel) basic.publish_state();
  if (address.value >= basic.memory.word(sysvar::vars)) basic.variables.flush();
  return Number::whole(basic.machine.peek(address.value));
}

Maybe<Number> quick_peek(Runtime& basic, Word address) {
  if (address.value < spectrum::font_address || belongs_to_basic(basic.memory, address.value))
    return std::nullopt;
  return Number::whole(basic.memory[address.value]);
}

/// A program that measures its free memory sees the operands that are waiting for the PEEK.
Number peek_stack_end(Runtime& basic, Word address, unsigned waiting) {
  const Address end = basic.memory.word(sysvar::stkend) + waiting * Number::size;
  return Number::whole(address.value == sysvar::stkend ? z80::low(end) : z80::high(end));
}

void compile_peek(Compiler& compiler) {
  const Operand operand = compiler.peek();
  const bool is_known = operand.kind == Operand::Kind::Constant && operand.type == Type::Real;
  const int address = is_known ? zx::quick_round(operand.cell().as<Number>()).value_or(0) : 0;
  if (address != sysvar::stkend && address != sysvar::stkend + 1)
    return costing<operation<peek, quick_peek>, access_cost>(compiler);
  compiler.push(compiler.constant<unsigned>(compiler.waiting_values().size()));
  costing<operation<peek_stack_end>, access_cost>(compiler);
}

/// From -255 to 255.
std::uint8_t byte_of(Number value) { return zx::to_signed_byte(value).value() & 0xFF; }

/// If it changes what the bytecode assumed, the run goes on with whatever then follows, compiled afresh.
vm::Detour poke(Runtime& basic, Number address, Number value, Cursor statement_end) {
  const std::uint8_t byte = byte_of(value);
  const Address place = whole_number(address);
  basic.publish_state();
  basic.variables.lend();
  basic.machine.poke(place, byte);
  basic.absorb_writes();
  if (place == sysvar::nsppc) throw PokedJump{};
  if (!basic.stale() || !ends_statement(*statement_end)) return {std::nullopt};
  return {basic.position_after(basic.current->statement, statement_end)};
}

bool quick_poke(Runtime& basic, Word address, Byte value) {
  if (belongs_to_basic(basic.memory, address.value)) return false;
  basic.machine.poke(address.value, value.value);
  return true;
}

void push_statement_end(Compiler& compiler, const Node& node) {
  compiler.push(compiler.constant(skip_blanks(node.end, compiler.basic.text_end(compiler.statement()))));
}

/// A POKE of NSPPC makes a jump.
void note_poke(outline::Builder& builder, const Node& address) {
  if (builder.value_of(address).constant == sysvar::nsppc)
    builder.statement().references.push_back({outline::Link::Jump, {}});
}

Number in(Runtime& basic, Word port) {
  basic.settle_time();
  return Number::whole(basic.machine.in(port.value));
}

void out(Runtime& basic, Number port, Number value) {
  const std::uint8_t byte = byte_of(value);
  basic.settle_time();
  basic.machine.out(whole_number(port), byte);
}

// ---- USR ----

/// Where the ROM resets the stack to ERR SP, and returns.
constexpr Address unwind_to_handler = 0x0058;

std::uint16_t run_code(Runtime& basic, Address address) {
  spectrum::Processor& processor = basic.machine.processor;
  basic.publish_state();
  if (const auto finished = std::exchange(basic.finished_usr, std::nullopt);
      finished && finished->line == basic.memory.word(sysvar::ppc) &&
      finished->statement == basic.memory[sysvar::subppc])
    return finished->result();
  basic.variables.lend();
  const bool had_interrupt_routine = processor.has_interrupt_routine();
  const auto come_back = [&] {
    basic.absorb_writes();
    if (!had_interrupt_routine && processor.has_interrupt_routine()) basic.hasten_safepoint();
  };
  try {
    // CONTINUE starts the statement again, and the routine goes on when that comes back to it.
    const bool resuming = std::exchange(basic.resuming_usr, false) && processor.suspended();
    const std::uint16_t result = resuming ? processor.resume_usr() : processor.usr(address);
    come_back();
    return result;
  } catch (...) {
    come_back();
    throw;
  }
}

/// Code may catch the errors of the ROM routines that it calls, and still return.
std::uint16_t run_catching(Runtime& basic, Address address) {
  for (std::optional<BasicError> caught;;) {
    try {
      return caught ? call_error_handler(basic, *caught) : run_code(basic, address);
    } catch (const BasicError& error) {
      if (!is_handled(basic, error)) throw;
      caught = error;
    }
  }
}

/// What machine code can see of the expression around its USR.
struct Surroundings {
  std::vector<Operand> waiting = {};  ///< On the calculator stack, where code may look for parameters.
  unsigned depth = 0;                 ///< The bytes that the unfinished operators and brackets take.
  Address next = 0;                   ///< Where the text goes on, if it is in the program.
};

Number call(Runtime& basic, Word address, const Surroundings& around) {
  Memory& memory = basic.memory;
  if (around.next != 0) memory.set_word(sysvar::ch_add, around.next);
  const Address workspace_end = memory.word(sysvar::stkbot);
  const auto length = static_cast<Address>(memory.word(sysvar::stkend) - workspace_end);
  // The original has these on the machine stack. They take as much of the free memory here.
  memory.set_word(sysvar::stkend, workspace_end + length + around.depth);
  spectrum::Calculator& calculator = basic.machine.processor.calculator();
  for (const Operand& operand : around.waiting) {
    if (operand.type == Type::Real) {
      calculator.push(operand.cell().as<Number>());
    } else {
      const auto string = operand.cell().as<String>();
      calculator.push_string({basic.address_of(string), string.size()});
    }
  }
  const std::uint16_t result = run_catching(basic, address.value);
  memory.set_word(sysvar::stkend, memory.word(sysvar::stkbot) + length);
  basic.machine.keyboard->end_statement();
  return Number::whole(result);
}

unsigned count_open_brackets(Cursor at, Cursor end) {
  int count = 0;
  for (bool quoted = false; at < end; at += *at == code::number && !quoted ? hidden_size : 1) {
    if (*at == '"') quoted = !quoted;
    if (!quoted) count += static_cast<int>(*at == '(') - static_cast<int>(*at == ')');
  }
  return std::max(count, 0);
}

Number graphic_address(Runtime& basic, String name) {
  constexpr unsigned graphics = code::first_token - code::first_udg;
  const std::uint8_t c = name.size() == 1 ? *name.data() : 0;
  const unsigned index = is_letter(c) ? to_upper(static_cast<char>(c)) - 'A' : c - code::first_udg;
  if (index >= graphics) throw BasicError{Fault::InvalidArgument};
  return Number::whole((basic.memory.word(sysvar::udg) + 8 * index) & 0xFFFF);
}

void usr(Compiler& compiler, const Node& node) {
  if (compiler.peek().type == Type::String) return compiler.apply(operation<graphic_address>);
  constexpr unsigned operator_size = 2;
  constexpr unsigned bracket_size = 4;
  compiler.need_strings();
  compiler.save_variables();
  Surroundings& around = compiler.keep(Surroundings{});
  for (const Operand* operand : compiler.waiting_values()) around.waiting.push_back(*operand);
  around.depth = operator_size * around.waiting.size();
  if (compiler.text_at(0) == compiler.basic.memory.at(0)) around.next = compiler.address_of(node.end);
  if (compiler.statement().address != 0)
    around.depth +=
        bracket_size * count_open_brackets(compiler.text_at(compiler.statement().address), node.begin);
  compiler.push(compiler.emit(operation<call>, {compiler.pop(), Compiler::reference(around)}));
  compiler.request_checkpoint();
}

void note_usr(outline::Builder& builder, const Node& node) {
  builder.statement().routines.push_back(builder.value_of({nullptr, node.begin + 1, node.end}));
}

// ---- From machine code back into BASIC ----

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

void end_statement(Machine& /*machine*/, Registers& /*registers*/) { throw PokedJump{}; }

void jump_now(Machine& machine, Registers& registers) {
  machine.memory.set_word(sysvar::newppc, registers.hl());
  throw PokedJump{};
}

void give_report(Machine& machine, Registers& /*registers*/) {
  throw EndOfRun{BasicError{Fault::Numbered, static_cast<std::uint8_t>(machine.memory[sysvar::err_nr] + 1)}};
}

void back_to_editor(Machine& /*machine*/, Registers& /*registers*/) { throw EndOfRun{}; }

}  // namespace

void serve_interpreter(Runtime& basic) {
  const auto start_again = [&basic](Machine& /*machine*/, Registers& /*registers*/) {
    basic.start_again();
    throw EndOfRun{};
  };
  const auto list = [&basic](Machine& /*machine*/, Registers& /*registers*/) { list_automatically(basic); };
  for (const spectrum::Service& service : std::initializer_list<spectrum::Service>{
           {0x11B7, "NEW", start_again},
           {0x12A2, "back to the editor", back_to_editor},
           {0x12A9, "back to the editor", back_to_editor},
           {spectrum::Areas::error_handler, "give the report in ERR NR", give_report},
           {0x1795, "automatic listing", list},
           {0x1B76, "go on with BASIC", end_statement},
           {0x1B7D, "go on with BASIC", end_statement},
           {0x1B9E, "go on at line HL", jump_now},
           {0x1E67, "GO TO", go_to_stacked},
           {0x1E6C, "GO TO line HL", go_to_line},
           {0x1E73, "GO TO statement D of line HL", go_to_statement},
       }) {
    basic.machine.processor.serve(service);
  }
}

bool is_handled(const Runtime& basic, BasicError error) {
  return error.fault != Fault::Break && error.fault != Fault::BreakRepeat &&
         basic.memory.word(basic.memory.word(sysvar::err_sp)) >= spectrum::ram_start;
}

std::uint16_t call_error_handler(Runtime& basic, BasicError error) {
  basic.memory[sysvar::err_nr] = report_code(error) - 1;
  return run_code(basic, unwind_to_handler);
}

void add_machine_code(Vocabulary& words) {
  words.add_function(Token::Peek, vm::compiles<compile_peek>,
                     {"PEEK address", "Reads a byte of memory.", "PRINT PEEK 23672"});
  words.add_function(Token::In, costs<in, access_cost>,
                     {"IN port", "Reads a port, such as five keys of the keyboard.", "PRINT IN 65022"});
  words.add_function(
      Token::Usr, vm::compiles<usr>,
      {"USR address  or  USR letter", "Runs Z80 code and gives BC; or gives the address of a graphic.",
       "POKE 60000,201: PRINT USR 60000"},
      vm::compiles<note_usr>);
  words.add_statement(Token::Poke,
                      rule(outline::notes<note_poke>[number] >> ',' >> number >>
                           compiles<push_statement_end>() >> Then{costs<poke, access_cost, quick_poke>}),
                      {"POKE address,byte", "Writes a byte of memory.", R"(POKE USR "a",255)"});
  words.add_statement(
      Token::Out, rule(two_numbers >> Then{costs<out, access_cost>}),
      {"OUT port,byte", "Writes to a port; 254 is the border and the loudspeaker.", "OUT 254,2"});
}

}  // namespace typein::sinclair
