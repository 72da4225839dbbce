// Calling the Z80: USR and CALL.
#include "dialect/microsoft/keywords/rules.hpp"
#include "machine/empty_memory.hpp"

namespace typein::microsoft {
namespace {

/// The strings, the stack with what earlier calls have left under it, or the operating system.
bool is_systems(const Runtime& basic, unsigned address) {
  constexpr unsigned used_stack = 256;
  const Layout& layout = basic.layout;
  return basic.memory.is_trap(address) ||
         (address + used_stack >= std::min(layout.last_free, layout.stack_top) &&
          address <= std::max(layout.last_string, layout.stack_top));
}

void run_code(Runtime& basic, z80::Registers registers) {
  basic.settle_time();
  basic.variables.lend();
  basic.publish();
  try {
    // CONT starts the statement again, and the routine goes on when that comes back to it.
    const bool resuming =
        std::exchange(basic.routine, Runtime::Routine::Finished) == Runtime::Routine::ToResume;
    if (!resuming && !basic.memory.is_trap(registers.pc))
      refuse_empty_routine(basic.memory, registers.pc, [&](unsigned end) { return is_systems(basic, end); });
    resuming ? basic.cpu.resume() : basic.cpu.call(registers);
  } catch (const BasicError& error) {
    if (error.fault == Fault::Break) basic.routine = Runtime::Routine::Interrupted;
    basic.absorb_writes();
    throw;
  }
  basic.absorb_writes();
}

z80::Registers registers_for(const Runtime& basic, Address routine) {
  constexpr int interpreter_frames = 16;
  z80::Registers registers;
  registers.pc = routine;
  registers.sp = basic.stack.pointer() - interpreter_frames;
  return registers;
}

std::uint8_t* bytes_of(Memory& memory, const Accumulator& accumulator, Type type) {
  return memory.at(accumulator.value - (type == Type::Double ? 4 : 0));
}

Any read_accumulator(Memory& memory, const Accumulator& accumulator) {
  const Type type = type_of_size(memory[accumulator.type]);
  return Any::of(load(type, type == Type::String ? memory.at(memory.word(accumulator.value))
                                                 : bytes_of(memory, accumulator, type)),
                 type);
}

/// The argument goes in the accumulator, and the result is whatever is there afterwards.
void pass_argument(Runtime& basic, const Accumulator& accumulator, z80::Registers& registers, Cell argument,
                   Type type) {
  Memory& memory = basic.memory;
  if (type == Type::Any)
    return pass_argument(basic, accumulator, registers, argument.as<Any>().cell(), argument.as<Any>().type());
  if (type == Type::Whole)
    type = exactly<Integer, std::int16_t>(argument.as<Single>()) ? Type::Integer : Type::Real;
  if (type == Type::String) {
    String string = argument.as<String>();
    // A constant's descriptor is not in the 64K yet.
    const bool outside =
        std::less{}(string.descriptor, memory.at(0)) || std::less{}(memory.at(0xFFFF), string.descriptor);
    if (outside) string = basic.strings.temporary(string.length(), string.address());
    registers.set_de(string.descriptor - memory.at(0));
    memory.set_word(accumulator.value, registers.de());
    basic.strings.take(string);
  } else {
    store(type, argument, bytes_of(memory, accumulator, type));
  }
  registers.a = memory[accumulator.type] = size_of(type);
  registers.set_hl(accumulator.value);
}

Any call_function(Runtime& basic, const Accumulator& accumulator, Address routine, Cell argument, Type type) {
  z80::Registers registers = registers_for(basic, routine);
  if (basic.routine != Runtime::Routine::ToResume)
    pass_argument(basic, accumulator, registers, argument, type);
  run_code(basic, registers);
  const Any result = read_accumulator(basic.memory, accumulator);
  if (result.type() != Type::String) return result;
  // The descriptor may be a used-up one, which the next intermediate result would overwrite.
  return Any(basic.strings.make(std::string(basic.strings.text(result.cell().as<String>()))));
}

Address routine_address(Runtime& basic, int number) {
  const std::optional<Address> routine = basic.user_routines.at(number);
  if (routine) return *routine;
  // A program that was written for both editions may POKE the smaller one's vector.
  if (number != 0 || basic.profile.usr_vector == 0) throw BasicError{Fault::InvalidArgument};
  return basic.memory.word(basic.profile.usr_vector);
}

void usr(Compiler& compiler) {
  compiler.peek(1) = compiler.emit(operation<routine_address>, {compiler.peek(1)});
  compile_usr(compiler);
}

void define_routine(Runtime& basic, int number, Word address) {
  basic.user_routines.at(number) = address.value;
}

std::uint8_t code_of_zero(const Profile& profile) {
  return profile.lexicon.rules.format.packs_numbers ? std::uint8_t{token::Zero} : '0';
}
Cursor scan_digit(const Profile& profile, Cursor at) {
  return *at >= code_of_zero(profile) && *at < code_of_zero(profile) + 10 ? at + 1 : nullptr;
}
void push_digit(Compiler& compiler, const Node& node) {
  compiler.push(compiler.constant(*node.begin - code_of_zero(compiler.basic.profile)));
}

// The first three addresses go in HL, DE and BC. With more, BC points at a table of the third onwards.
void call_routine(Runtime& basic, Word routine, const std::vector<Operand>& arguments) {
  z80::Registers registers = registers_for(basic, routine.value);
  std::vector<Address> addresses(3);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    addresses.resize(std::max(addresses.size(), i + 1));
    addresses[i] = mbf::to_address(arguments[i].cell().as<Single>());
  }
  if (addresses.size() > 3) {
    for (std::size_t i = addresses.size(); i-- > 2;) basic.memory.set_word(registers.sp -= 2, addresses[i]);
    addresses[2] = registers.sp;
  }
  registers.set_hl(addresses[0]);
  registers.set_de(addresses[1]);
  registers.set_bc(addresses[2]);
  run_code(basic, registers);
}

void call_code(Compiler& compiler) {
  const std::vector<Operand>& arguments = compiler.keep(compiler.pop_list());
  compiler.pop();
  compiler.emit(operation<call_routine>, {compiler.value_of(compiler.pop()), Compiler::reference(arguments)});
}

}  // namespace

bool serve_helper(Runtime& basic, z80::Registers& registers) {
  const Accumulator& accumulator = *basic.profile.accumulator;
  if (registers.pc == accumulator.get_integer) {
    const Cell whole =
        basic.convert(Cell::of(read_accumulator(basic.memory, accumulator)), Type::Any, Type::Integer);
    registers.set_hl(static_cast<int>(whole.as<Single>().value));
  } else if (registers.pc != accumulator.make_integer) {
    return false;
  }
  basic.memory.set_word(accumulator.value, registers.hl());
  registers.a = basic.memory[accumulator.type] = size_of(Type::Integer);
  return true;
}

void compile_usr(Compiler& compiler) {
  const Accumulator& accumulator = *compiler.basic.profile.accumulator;
  const Operand argument = compiler.pop();
  const Operand routine = compiler.pop();
  compiler.save_variables();
  compiler.push(compiler.emit(operation<call_function>, {Compiler::reference(accumulator), routine, argument,
                                                         compiler.constant(argument.type)}));
  compiler.request_checkpoint();
}

void add_machine_code(Vocabulary& words) {
  constexpr Term digit{scan_digit, vm::compiles<push_digit>};
  const auto addresses = '(' >> (target >> compiles<address_of_variable>()) % ',' >> ')';

  words.add_function(
      {"USR", "USR[digit](argument)", "Runs the Z80 code that DEF USR names, and gives its result.",
       "POKE &HC000,201:DEF USR=&HC000:PRINT USR(7)"},
      rule((digit >> argument | implied<0>() >> dummy_argument) >> compiles<usr>()));
  words.add_form("DEF", rule(word("USR") >> (digit | implied<0>()) >> equals >> outline::routine[number] >>
                             does<define_routine>()));
  words.add_statement(
      {"CALL", "CALL variable[(argument,...)]",
       "Runs Z80 code, with the arguments' addresses in HL, DE and BC.", "R=&HC000:POKE R,201:CALL R(A%)"},
      rule(outline::routine[reads[scalar_target]] >> compiles<push_name>() >> (addresses | end) >>
           compiles<call_code>() >> disturbs));
}

}  // namespace typein::microsoft
