// Memory, ports and the Z80: PEEK, POKE, IN, OUT and USR.
#include <fmt/core.h>

#include "dialect/sinclair/keywords/rules.hpp"
#include "machine/empty_memory.hpp"
#include "machine/spectrum/rom.hpp"

namespace typein::sinclair {
namespace {

constexpr int access_cost = 1'500;  ///< In T-states.

/// From the system variables to the end of BASIC's: what has to be brought up to date before it is looked at.
bool belongs_to_basic(const Memory& memory, unsigned address) {
  return address >= sysvar::kstate &&
         (address < spectrum::first_channel || address < memory.word(sysvar::e_line));
}

void note_rom(Runtime& basic, Address address) {
  if (address >= spectrum::ram_start || basic.machine.has_own_rom() || spectrum::is_in_known_table(address))
    return;
  if (std::exchange(basic.has_noted_rom, true)) return;
  basic.environment.console.note(
      fmt::format("line {}: note: PEEK {} reads the free ROM, OpenSE BASIC, whose bytes are not the "
                  "original's; --rom FILE fits your own",
                  basic.statement().line, address));
}

/// A program that has come to the system variables by a computed address may go on to the pointers.
void keep_pointers_for(Runtime& basic, Address address) {
  if (address < sysvar::kstate || address >= spectrum::first_channel) return;
  if (std::exchange(basic.pointers.are_kept, true)) return;
  basic.invalidate();
  if (!is_pointer(address) || address == sysvar::nxtlin || address == sysvar::nxtlin + 1) return;
  basic.environment.console.note(
      fmt::format("line {}: note: the system variable at {} is kept up to date only from here on",
                  basic.statement().line, address));
}

Number peek(Runtime& basic, Word address) {
  note_rom(basic, address.value);
  if (address.value < spectrum::first_channel) basic.publish_state();
  if (address.value >= basic.memory.word(sysvar::vars)) basic.variables.flush();
  return Number::whole(basic.machine.peek(address.value));
}

Number computed_peek(Runtime& basic, Word address) {
  keep_pointers_for(basic, address.value);
  return peek(basic, address);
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

void compile_peek(Compiler& compiler, const Node& node) {
  const Operand operand = compiler.peek();
  const bool is_known = operand.kind == Operand::Kind::Constant && operand.type == Type::Real;
  const int address = is_known ? zx::quick_round(operand.cell().as<Number>()).value_or(0) : 0;
  if (!is_known || is_pointer(address)) {
    const std::optional<TextPlace> place = place_of(compiler, compiler.skip(node.end));
    if (place && compiler.basic.pointers.are_kept)
      compiler.emit(operation<read_from>, {compiler.constant(*place)});
    return costing<operation<computed_peek, quick_peek>, access_cost>(compiler);
  }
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
  const Address place = basic.whole_number(address);
  const Position statement = basic.statement();
  const Address end = statement_end - basic.text_begin(statement);
  if (is_pointer(place)) keep_pointers_for(basic, place);
  basic.publish_state();
  read_from(basic, {end, statement.line == direct_mode});
  const PointerWatch watch(basic);
  basic.variables.lend();
  basic.machine.poke(place, byte);
  basic.absorb_writes();
  watch.obey();
  if (place == sysvar::nsppc) throw PokedJump{};
  if ((!basic.stale() && basic.pointers.drift == 0) || !ends_statement(*statement_end)) return {std::nullopt};
  return {follow_pointers(basic, statement, end)};
}

bool quick_poke(Runtime& basic, Word address, Byte value) {
  if (belongs_to_basic(basic.memory, address.value)) return false;
  basic.machine.poke(address.value, value.value);
  return true;
}

void push_statement_end(Compiler& compiler, const Node& node) {
  compiler.push(compiler.constant(compiler.skip(node.end)));
}

/// A POKE of NSPPC makes a jump, to the line that NEWPPC holds. CONTINUE goes to that of OLDPPC.
void note_poke(outline::Builder& builder, const Node& address) {
  check::Statement& poke = builder.statement();
  poke.poked = builder.value_of(address).constant;
  const auto changes = [&](Address word) { return poke.poked == word || poke.poked == word + 1; };
  const check::Value computed = builder.place_of(address);
  if (poke.poked == sysvar::nsppc) poke.references.push_back({outline::Link::Jump, computed});
  if (changes(sysvar::newppc) || changes(sysvar::oldppc))
    poke.references.push_back({outline::Link::Passive, computed});
  poke.restores = changes(sysvar::datadd);
}

Number in(Runtime& basic, Word port) {
  basic.settle_time();
  return Number::whole(basic.machine.in(port.value));
}

void out(Runtime& basic, Number port, Number value) {
  const std::uint8_t byte = byte_of(value);
  basic.settle_time();
  basic.machine.out(basic.whole_number(port), byte);
}

// ---- USR ----

/// Where the ROM resets the stack to ERR SP, and returns.
constexpr Address unwind_to_handler = 0x0058;

/// A report names PPC and SUBPPC, which machine code may have moved on.
void blame_recorded_statement(Runtime& basic) {
  Position& position = basic.current->statement;
  const std::uint16_t line = basic.memory.word(sysvar::ppc);
  const std::uint8_t statement = basic.memory[sysvar::subppc];
  if (basic.machine.processor.is_running() || (line == position.line && statement == position.part)) return;
  basic.invalidate();
  const Program::Line* found = basic.program.find(line);
  position = {found != nullptr ? found->start().address : Address{0}, line, statement};
  basic.current->mark = position.address;
}

/// The system variables, the machine stack with what earlier calls have left under it, or the graphics.
bool is_systems(const Memory& memory, unsigned address) {
  constexpr unsigned used_stack = 256;
  constexpr unsigned first_graphics = 0xFF58;
  return (address >= sysvar::kstate && address < spectrum::first_channel) || address >= first_graphics ||
         (address + used_stack >= memory.word(sysvar::err_sp) && address <= memory.word(sysvar::ramtop));
}

std::uint16_t run_code(Runtime& basic, Address address) {
  spectrum::Processor& processor = basic.machine.processor;
  basic.publish_state();
  if (const auto finished = std::exchange(basic.finished_usr, std::nullopt);
      finished && finished->line == basic.memory.word(sysvar::ppc) &&
      finished->statement == basic.memory[sysvar::subppc])
    return finished->result();
  basic.variables.lend();
  const bool had_interrupt_routine = processor.has_interrupt_routine();
  const PointerWatch watch(basic);
  const auto come_back = [&] {
    basic.absorb_writes();
    watch.obey();
    if (!had_interrupt_routine && processor.has_interrupt_routine()) basic.hasten_safepoint();
  };
  try {
    // CONTINUE starts the statement again, and the routine goes on when that comes back to it.
    const bool resuming = std::exchange(basic.resuming_usr, false) && processor.suspended();
    if (!resuming && address >= spectrum::ram_start)
      refuse_empty_routine(basic.memory, address,
                           [&](unsigned end) { return is_systems(basic.memory, end); });
    const std::uint16_t result = resuming ? processor.resume_usr() : processor.usr(address);
    come_back();
    return result;
  } catch (...) {
    come_back();
    blame_recorded_statement(basic);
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
  std::vector<Operand> waiting = {};   ///< On the calculator stack, where code may look for parameters.
  unsigned depth = 0;                  ///< The bytes that the unfinished operators and brackets take.
  std::optional<TextPlace> next = {};  ///< Where the text goes on.
  bool ends_text = false;              ///< Nothing follows it in its statement.
};

Number call(Runtime& basic, Word address, const Surroundings& around) {
  Memory& memory = basic.memory;
  const Address workspace_end = memory.word(sysvar::stkbot);
  const auto length = static_cast<Address>(memory.word(sysvar::stkend) - workspace_end);
  // The original has these on the machine stack. They take as much of the free memory here.
  memory.set_word(sysvar::stkend, workspace_end + length + around.depth);
  for (const Operand& operand : around.waiting) basic.stack(operand.cell(), operand.type);
  const std::uint16_t result = run_catching(basic, address.value);
  memory.set_word(sysvar::stkend, memory.word(sysvar::stkbot) + length);
  basic.machine.typist->end_statement();
  return Number::whole(result);
}

Number call_in_statement(Runtime& basic, Word address, const Surroundings& around) {
  if (around.next) read_from(basic, *around.next);
  return call(basic, address, around);
}

/// Where the line that is running starts, or 0 for a command.
Address start_of_line(const Runtime& basic) {
  const Position statement = basic.statement();
  const std::span<const Program::Line> lines = basic.program.lines();
  const std::size_t count = lines.size() - basic.program.lines_after(statement.address).size();
  return statement.line == direct_mode || count == 0 ? 0 : lines[count - 1].address;
}

/// After a formula CH ADD is put back, so nothing can follow text that has moved.
Number call_in_formula(Runtime& basic, Word address, const Surroundings& around) {
  Memory& memory = basic.memory;
  const Address outer_place = memory.word(sysvar::ch_add);
  const int drift = basic.pointers.drift;
  const Address line = start_of_line(basic);
  const auto own_place = [&] { return around.next.value().address(memory); };
  if (around.next) memory.set_word(sysvar::ch_add, own_place());
  const Number result = call(basic, address, around);
  const bool ends_function = around.ends_text && memory.word(sysvar::defadd) != 0;
  const bool has_moved = around.next && memory.word(sysvar::ch_add) != own_place();
  if ((has_moved && !ends_function) || start_of_line(basic) != line) {
    throw Halt{Halt::Cause::Unsupported,
               "machine code has moved CH ADD or the running line from inside a function, an item of DATA, "
               "an answer or an argument, which typein cannot follow"};
  }
  memory.set_word(sysvar::ch_add, outer_place);
  basic.pointers.drift = drift;
  return result;
}

unsigned count_open_brackets(Cursor at, Cursor end) {
  int count = 0;
  for (bool quoted = false; at < end; at += *at == code::number && !quoted ? hidden_size : 1) {
    if (*at == '"') quoted = !quoted;
    if (!quoted) count += static_cast<int>(*at == '(') - static_cast<int>(*at == ')');
  }
  return std::max(count, 0);
}

/// From the first graphic to the one of that name.
std::optional<unsigned> graphic_offset(std::string_view name) {
  constexpr unsigned graphics = code::first_token - code::first_udg;
  const std::uint8_t c = name.size() == 1 ? name.front() : 0;
  const unsigned index = is_letter(c) ? to_upper(static_cast<char>(c)) - 'A' : c - code::first_udg;
  return index < graphics ? std::optional(8 * index) : std::nullopt;
}

Number graphic_address(Runtime& basic, String name) {
  const std::optional<unsigned> offset = graphic_offset(name.text());
  if (!offset) throw BasicError{Fault::InvalidArgument};
  return Number::whole((basic.memory.word(sysvar::udg) + *offset) & 0xFFFF);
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
  around.next = place_of(compiler, compiler.skip(node.end));
  around.ends_text = ends_statement(*compiler.skip(node.end));
  if (compiler.statement().address != 0)
    around.depth +=
        bracket_size * count_open_brackets(compiler.text_at(compiler.statement().address), node.begin);
  const vm::Operation& caller =
      compiler.has_statements() ? operation<call_in_statement> : operation<call_in_formula>;
  compiler.push(compiler.emit(caller, {compiler.pop(), Compiler::reference(around)}));
  compiler.note_usr(node.end);
  compiler.request_checkpoint();
}

/// With a string, USR calls nothing. A graphic's address is taken to be as it is when the machine starts.
void note_usr(outline::Builder& builder, const Node& node) {
  constexpr unsigned first_graphic = 0xFF58;
  const std::string_view operand = trim_back(trim_front(node.text().substr(1), " ("), " ");
  const bool is_string = operand.starts_with('"') || operand.starts_with(static_cast<char>(Token::Chr)) ||
                         (operand.size() > 1 && operand[1] == '$');
  if (!is_string) return builder.statement().routines.push_back(operand_of(builder, node));
  const std::optional<unsigned> offset =
      operand.starts_with('"') && operand.size() == 3 ? graphic_offset(operand.substr(1, 1)) : std::nullopt;
  if (offset) return builder.add_constant(node, first_graphic + *offset);
  builder.statement().constants.push_back(builder.place_of(node));
}

}  // namespace

bool is_handled(const Runtime& basic, BasicError error) {
  return error.fault != Fault::Break && error.fault != Fault::BreakRepeat &&
         basic.memory.word(basic.memory.word(sysvar::err_sp)) >= spectrum::ram_start;
}

std::uint16_t call_error_handler(Runtime& basic, BasicError error) {
  basic.memory[sysvar::err_nr] = report_code(error) - 1;
  basic.pointers.drift = 0;
  return run_code(basic, unwind_to_handler);
}

void add_machine_code(Vocabulary& words) {
  words.add_function(Token::Peek, vm::compiles<compile_peek>,
                     {"PEEK address", "Reads a byte of memory.", "PRINT PEEK 23672"},
                     vm::compiles<note_peek>);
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
