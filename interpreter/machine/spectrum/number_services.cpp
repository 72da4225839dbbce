#include <array>

#include "machine/spectrum/costs.hpp"
#include "machine/spectrum/machine.hpp"
#include "machine/spectrum/services.hpp"
#include "number/zx/arithmetic.hpp"
#include "number/zx/text.hpp"

namespace typein::spectrum {
namespace {

using z80::Registers;

/// The calculator leaves HL at the top value and DE after it.
void point_at_top(Machine& machine, Registers& registers) {
  registers.set_de(machine.processor.calculator().stack_end());
  registers.set_hl(registers.de() - zx::Number::size);
}

/// The original fetches BREG together with the byte before it, and careless code goes on to use C.
void leave_calculator(Machine& machine, Registers& registers) {
  point_at_top(machine, registers);
  registers.c = registers.d;
}

void calculate(Machine& machine, Registers& registers) {
  const Address next = machine.processor.calculator().run(registers.pc, registers.b);
  registers.pc = next;
  leave_calculator(machine, registers);
}

void stack_bc(Machine& machine, Registers& registers) {
  machine.processor.calculator().push(zx::Number::whole(registers.bc()));
  registers.iy = sysvar::err_nr;
  registers.b = 0;
  set_carry(registers, false);
  leave_calculator(machine, registers);
}

void stack_a(Machine& machine, Registers& registers) {
  registers.set_bc(registers.a);
  stack_bc(machine, registers);
}

void stack_five_registers(Machine& machine, Registers& registers) {
  const std::array bytes{registers.a, registers.e, registers.d, registers.c, registers.b};
  machine.processor.calculator().push(zx::Number::load(bytes.data()));
  registers.set_hl(machine.processor.calculator().stack_end());
}

void stack_string(Machine& machine, Registers& registers) {
  machine.memory[sysvar::flags] &= ~flags::numeric;
  stack_five_registers(machine, registers);
}

void stack_array_string(Machine& machine, Registers& registers) {
  registers.a = 0;
  stack_string(machine, registers);
}

void stack_from_memory(Machine& machine, Registers& registers) {
  machine.processor.calculator().push(zx::Number::load(machine.memory.at(registers.hl())));
  registers.set_hl(registers.hl() + zx::Number::size);
  registers.set_de(machine.processor.calculator().stack_end());
  registers.set_bc(0);
}

void unstack_five_registers(Machine& machine, Registers& registers) {
  std::array<std::uint8_t, zx::Number::size> bytes{};
  machine.processor.calculator().pop().store(bytes.data());
  registers.a = bytes[0];
  registers.set_de(z80::join(bytes[2], bytes[1]));
  registers.set_bc(z80::join(bytes[4], bytes[3]));
  registers.set_hl(machine.processor.calculator().stack_end());
}

void give_whole_number(Machine& machine, Registers& registers, std::optional<zx::Rounded> value) {
  if (value) registers.set_bc(value->magnitude);
  registers.a = registers.c;
  set_carry(registers, !value);
  set_zero(registers, value && !value->negative);
  point_at_top(machine, registers);
}

void unstack_to_bc(Machine& machine, Registers& registers) {
  give_whole_number(machine, registers, zx::round(machine.processor.calculator().pop()));
}

void unstack_to_a(Machine& machine, Registers& registers) {
  unstack_to_bc(machine, registers);
  if (registers.b != 0) set_carry(registers, true);
}

void require_byte(Machine& machine, Registers& registers) {
  give_whole_number(machine, registers,
                    zx::Rounded{zx::to_byte(machine.processor.calculator().pop()), false});
}

void require_word(Machine& machine, Registers& registers) {
  give_whole_number(machine, registers,
                    zx::Rounded{zx::to_word(machine.processor.calculator().pop()), false});
}

void require_signed_byte(Machine& machine, Registers& registers) {
  const zx::Rounded value = zx::to_signed_byte(machine.processor.calculator().pop());
  give_whole_number(machine, registers, value);
  registers.c = value.negative ? -1 : 1;
}

void print_top(Machine& machine, Registers& /*registers*/) {
  const zx::Printed printed = zx::print(machine.processor.calculator().pop());
  if (printed.leaves_zero) machine.processor.calculator().push({});
  machine.clock.charge(cost::number_to_text);
  machine.output.print(printed.text);
}

/// Works on the numbers at HL and DE, which need not be on the stack. The result replaces the first.
template <zx::Number (*operation)(zx::Number, zx::Number)>
void operate_in_place(Machine& machine, Registers& registers) {
  Memory& memory = machine.memory;
  zx::write_number(
      memory, registers.hl(),
      operation(zx::read_number(memory, registers.hl()), zx::read_number(memory, registers.de())));
}

/// The same for one number, at HL.
template <zx::Number (*operation)(zx::Number)>
void change_in_place(Machine& machine, Registers& registers) {
  zx::write_number(machine.memory, registers.hl(),
                   operation(zx::read_number(machine.memory, registers.hl())));
}

/// For the routine behind one of the calculator's operations, which takes its operands from the stack.
template <Calculator::Operation operation>
void operate(Machine& machine, Registers& registers) {
  machine.processor.calculator().execute(operation);
  point_at_top(machine, registers);
}

void copy_number(Machine& machine, Registers& registers) {
  zx::write_number(machine.memory, registers.de(), zx::read_number(machine.memory, registers.hl()));
  registers.set_hl(registers.hl() + zx::Number::size);
  registers.set_de(registers.de() + zx::Number::size);
  registers.set_bc(0);
}

void exchange_numbers(Machine& machine, Registers& registers) {
  const Address first = registers.hl();
  const zx::Number second = zx::read_number(machine.memory, registers.de());
  zx::write_number(machine.memory, registers.de(), zx::read_number(machine.memory, first));
  zx::write_number(machine.memory, first, second);
  registers.set_hl(first + zx::Number::size);
  registers.set_de(registers.de() + zx::Number::size);
  registers.b = 0;
}

void test_zero(Machine& machine, Registers& registers) {
  const bool is_zero =
      machine.memory.word(registers.hl()) == 0 && machine.memory.word(registers.hl() + 2) == 0;
  set_carry(registers, is_zero);
  set_zero(registers, is_zero);
}

void store_de(Machine& machine, Registers& registers) {
  zx::write_number(machine.memory, registers.hl(), zx::Number::whole(registers.de()));
  registers.c = 0;
}

void multiply_registers(Machine& /*machine*/, Registers& registers) {
  const unsigned product = unsigned{registers.hl()} * registers.de();
  registers.set_hl(product);
  set_carry(registers, product > 0xFFFF);
}

void poke_from_stack(Machine& machine, Registers& registers) {
  Calculator& calculator = machine.processor.calculator();
  registers.a = zx::to_signed_byte(calculator.pop()).value();
  registers.set_bc(zx::to_word(calculator.pop()));
  machine.poke(registers.bc(), registers.a);
}

}  // namespace

void unstack_coordinates(Machine& machine, Registers& registers) {
  require_signed_byte(machine, registers);
  const Registers top = registers;
  require_signed_byte(machine, registers);
  registers.set_de(z80::join(top.c, registers.c));
  registers.set_bc(z80::join(top.a, registers.a));
}

std::vector<Service> number_services() {
  using enum Calculator::Operation;
  return {
      {0x0028, "calculator", calculate},
      {0x1E80, "POKE", poke_from_stack, for_programs},
      {0x1E94, "unstack 0 to 255", require_byte, for_programs},
      {0x1E99, "unstack 0 to 65535", require_word, for_programs},
      {0x2307, "unstack two coordinates", unstack_coordinates, for_programs},
      {0x2314, "unstack -255 to 255", require_signed_byte, for_programs},
      {0x2AB1, "stack part of a string", stack_array_string, for_programs},
      {0x2AB2, "stack a string", stack_string, for_programs},
      {0x2AB6, "stack five registers", stack_five_registers, for_programs},
      {0x2BF1, "unstack five registers", unstack_five_registers, for_programs},
      {0x2D28, "stack A", stack_a, for_programs},
      {0x2D2B, "stack BC", stack_bc, for_programs},
      {0x2DA2, "unstack to BC", unstack_to_bc, for_programs},
      {0x2DD5, "unstack to A", unstack_to_a, for_programs},
      {0x2DE3, "print the top number", print_top},
      {0x300F, "subtract", operate_in_place<zx::subtract>, for_programs},
      {0x3014, "add", operate_in_place<zx::add>, for_programs},
      {0x30A9, "multiply HL by DE", multiply_registers, for_programs},
      {0x30CA, "multiply", operate_in_place<zx::multiply>, for_programs},
      {0x31AF, "divide", operate_in_place<zx::divide>, for_programs},
      {0x335B, "calculator", calculate},
      {0x33B4, "stack the number at HL", stack_from_memory, for_programs},
      {0x36AF, "INT", operate<Int>, for_programs},

      {0x2D8C, "store DE as a number", store_de, with_free_rom},
      {0x3214, "cut off the fraction", change_in_place<zx::truncate>, with_free_rom},
      {0x33C0, "copy a number", copy_number, with_free_rom},
      {0x343C, "exchange two numbers", exchange_numbers, with_free_rom},
      {0x346A, "ABS", change_in_place<zx::abs>, with_free_rom},
      {0x346E, "negate", change_in_place<zx::negate>, with_free_rom},
      {0x3492, "SGN", change_in_place<zx::sign>, with_free_rom},
      {0x34E9, "test for zero", test_zero, with_free_rom},
      {0x359C, "join two strings", operate<Concatenate>, with_free_rom},
      {0x35BF, "point at the top number", point_at_top, with_free_rom},
      {0x35C9, "CHR$", operate<Chr>, with_free_rom},
      {0x361F, "STR$", operate<Str>, with_free_rom},
      {0x3669, "CODE", operate<Code>, with_free_rom},
      {0x3674, "LEN", operate<Len>, with_free_rom},
      {0x36A0, "divide, with a remainder", operate<Modulus>, with_free_rom},
      {0x36C4, "EXP", operate<Exp>, with_free_rom},
      {0x3713, "LN", operate<Ln>, with_free_rom},
      {0x37AA, "COS", operate<Cos>, with_free_rom},
      {0x37B5, "SIN", operate<Sin>, with_free_rom},
      {0x37DA, "TAN", operate<Tan>, with_free_rom},
      {0x37E2, "ATN", operate<Atn>, with_free_rom},
      {0x3833, "ASN", operate<Asn>, with_free_rom},
      {0x3843, "ACS", operate<Acs>, with_free_rom},
      {0x384A, "SQR", operate<Sqr>, with_free_rom},
      {0x3851, "raise to a power", operate<Power>, with_free_rom},
  };
}

}  // namespace typein::spectrum
