// The ROM's entry points that programs call. Each leaves the registers that its callers are known to read.
#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "machine/zx81/characters.hpp"
#include "machine/zx81/machine.hpp"
#include "number/zx81/model.hpp"

namespace typein::zx81 {
namespace {

using z80::Registers;
using zx::Number;

void set_flag(Registers& registers, std::uint8_t flag, bool on) { zx::set_bits(registers.f, flag, on); }

std::uint16_t pop(const Machine& machine, Registers& registers) {
  registers.sp += 2;
  return machine.memory.word(registers.sp - 2);
}

// ---- Leaving the code ----

void switch_off(Machine& /*machine*/, Registers& /*registers*/) {
  throw Halt{Halt::Cause::Exit, "the machine code has reset the machine"};
}

void start_again(Machine& /*machine*/, Registers& /*registers*/) { throw StartAgain{}; }
void end_line(Machine& /*machine*/, Registers& /*registers*/) { throw LineAbandoned{}; }

void report_l(Machine& machine, Registers& registers) {
  machine.memory[sysvar::err_nr] = registers.l;
  machine.follow_speed();
  throw LineAbandoned{};
}

void report_byte(Machine& machine, Registers& registers) {
  registers.l = machine.memory[registers.pc];
  report_l(machine, registers);
}

void refuse_editor(Machine& /*machine*/, Registers& /*registers*/) {
  throw Halt{Halt::Cause::Unsupported,
             "the machine code has gone into the ROM's editor, which typein does not run"};
}

void refuse_tape(Machine& /*machine*/, Registers& /*registers*/) {
  throw Halt{Halt::Cause::Unsupported,
             "the machine code calls the ROM's tape routines; only LOAD and SAVE reach the files"};
}

// ---- Speed and keys ----

void follow_speed(Machine& machine, Registers& /*registers*/) { machine.follow_speed(); }
void stop_display(Machine& machine, Registers& /*registers*/) {
  machine.memory[sysvar::cdflag] &= ~cdflag::is_slow;
}
void go_fast(Machine& machine, Registers& /*registers*/) { machine.set_slow(false); }
void go_slow(Machine& machine, Registers& /*registers*/) { machine.set_slow(true); }
void show_frames(Machine& machine, Registers& registers) { machine.pause(registers.hl()); }
void show_rest_of_frames(Machine& machine, Registers& /*registers*/) {
  machine.pause(machine.memory.word(sysvar::frames) - 1);
}
void pause_bc(Machine& machine, Registers& registers) { machine.pause(registers.bc()); }

void scan_keys(Machine& machine, Registers& registers) {
  constexpr std::uint16_t first_port = 0xFEFE;
  registers.set_hl(machine.keyboard.scan());
  registers.set_bc(first_port);
  registers.a = machine.memory[sysvar::margin];
}

void decode_key(Machine& /*machine*/, Registers& registers) {
  if (registers.c == 0xFF)
    throw Halt{Halt::Cause::Unsupported,
               "the routine at 07BDh is given no key, on which the original would wait for ever"};
  const std::optional<unsigned> entry = Keyboard::decode(registers.bc());
  set_flag(registers, z80::flag::carry, entry.has_value());
  set_flag(registers, z80::flag::zero, entry.has_value());
  registers.a = entry.value_or(0);
  registers.set_de(entry.value_or(0));
  if (!entry) return;
  registers.set_hl(Keyboard::table - 1 + *entry);
  registers.b = registers.c = static_cast<std::int8_t>(registers.b) >> 1;  // Without SHIFT's bit.
}

/// Ctrl-C stops the code by itself, so BREAK is never seen down.
void test_break(Machine& /*machine*/, Registers& registers) { set_flag(registers, z80::flag::carry, true); }
void debounce(Machine& /*machine*/, Registers& registers) { registers.a = 0xFF; }

// ---- The calculator ----

Calculator& calculator_of(Machine& machine) { return machine.processor.calculator(); }

void point_at_stack(Machine& machine, Registers& registers) {
  registers.set_de(machine.areas.stkend.get());
  registers.set_hl(registers.de() - Number::size);
}

void calculate(Machine& machine, Registers& registers) {
  registers.pc = calculator_of(machine).run(registers.pc, registers.b);
  registers.b = machine.memory[sysvar::breg];
  registers.c = z80::high(machine.areas.stkend.get());
  point_at_stack(machine, registers);
}

void stack_bc(Machine& machine, Registers& registers) {
  calculator_of(machine).push_result(Number::whole(registers.bc()));
  point_at_stack(machine, registers);
}

void stack_a(Machine& machine, Registers& registers) {
  registers.set_bc(registers.a);
  stack_bc(machine, registers);
}

/// The carry says that it is too big, and the zero flag that it is not negative.
template <unsigned largest>
void unstack(Machine& machine, Registers& registers) {
  const Number number = calculator_of(machine).pop();
  const std::optional<zx::Rounded> whole = model.round(number);
  registers.set_bc(whole ? whole->magnitude : 0);
  registers.a = registers.c;
  set_flag(registers, z80::flag::carry, !whole || whole->magnitude > largest);
  set_flag(registers, z80::flag::zero, !number.is_negative());
  point_at_stack(machine, registers);
}

void unstack_word(Machine& machine, Registers& registers) {
  model.to_word(calculator_of(machine).top());
  unstack<0xFFFF>(machine, registers);
}

void unstack_signed_byte(Machine& machine, Registers& registers) {
  const zx::Rounded whole = model.to_signed_byte(calculator_of(machine).top());
  unstack<0xFF>(machine, registers);
  registers.c = whole.negative ? 0xFF : 1;
}

void unstack_two_bytes(Machine& machine, Registers& registers) {
  unstack_signed_byte(machine, registers);
  const Registers upper = registers;
  unstack_signed_byte(machine, registers);
  registers.set_de(z80::join(upper.c, registers.c));
  registers.set_bc(z80::join(upper.a, registers.a));
}

void stack_string(Machine& machine, Registers& registers) {
  calculator_of(machine).push(
      Number::from_bytes({registers.a, registers.e, registers.d, registers.c, registers.b}));
  registers.set_hl(machine.areas.stkend.get());
}

void unstack_string(Machine& machine, Registers& registers) {
  const zx::StackedString string = calculator_of(machine).pop_string();
  registers.set_hl(machine.areas.stkend.get());
  registers.a = machine.memory[registers.hl()];
  registers.set_de(string.address);
  registers.set_bc(string.length);
}

void pause_stacked(Machine& machine, Registers& registers) {
  unstack_word(machine, registers);
  pause_bc(machine, registers);
}

// ---- The screen ----

void put(Machine& machine, Registers& registers) { machine.output.put(registers.a); }
void enter(Machine& machine, Registers& registers) { machine.output.enter(registers.a); }
void put_keyword(Machine& machine, Registers& registers) { machine.output.put_keyword(registers.a); }

void put_plainly(Machine& machine, Registers& registers) {
  if (registers.a != code::space) machine.memory[sysvar::flags] &= ~flags::after_space;
  enter(machine, registers);
}

void put_digit(Machine& machine, Registers& registers) {
  registers.e = code::zero;
  registers.a += code::zero;
  put_plainly(machine, registers);
}

void print_codes(Machine& machine, Registers& registers) {
  std::string codes;
  for (Address at = registers.de(); codes.size() < registers.bc(); ++at)
    codes += static_cast<char>(machine.peek(at));
  machine.output.print(codes);
  registers.set_de(registers.de() + codes.size());
  registers.set_bc(0xFFFF);
  registers.a = 0;
  set_flag(registers, z80::flag::zero, true);
}

void print_number(Machine& machine, Registers& /*registers*/) {
  machine.output.print_number(alphabet.to_codes(model.print(calculator_of(machine).pop()).text));
}

void print_line_number(Machine& machine, Registers& registers) {
  machine.output.put_line_number(registers.bc() < 0x8000 ? registers.bc() : 0, false);
}

void print_number_of_line(Machine& machine, Registers& registers) {
  const Address line = registers.hl();
  machine.output.put_line_number(z80::join(machine.peek(line), machine.peek(line + 1)), true);
  registers.set_hl(line + 1);
}

/// The tail of those two. Its caller has pushed DE and HL, and jumps to it.
void print_hl(Machine& machine, Registers& registers) {
  machine.output.put_line_number(registers.hl(), registers.e < 0x80);
  registers.set_hl(registers.pc);
  registers.set_de(pop(machine, registers));
  registers.pc = pop(machine, registers);
}

void print_hl_padded(Machine& machine, Registers& registers) {
  registers.e = code::space;
  print_hl(machine, registers);
}

void give_position(const Machine& machine, Registers& registers) {
  registers.set_hl(machine.memory.word(sysvar::df_cc));
  registers.set_bc(0);
  registers.a = code::newline;
  set_flag(registers, z80::flag::carry, true);
}

void print_at(Machine& machine, Registers& registers) {
  machine.output.at(registers.b, registers.c);
  give_position(machine, registers);
}

void locate(Machine& machine, Registers& registers) {
  machine.output.locate({registers.c, registers.b});
  give_position(machine, registers);
}

void cls(Machine& machine, Registers& registers) {
  machine.output.cls();
  give_position(machine, registers);
}

void clear_rows(Machine& machine, Registers& registers) {
  machine.output.clear_rows(registers.b);
  give_position(machine, registers);
}

void clear_lower_screen(Machine& machine, Registers& registers) {
  machine.output.clear_rows(machine.memory[sysvar::df_sz]);
  registers.b = machine.memory[sysvar::df_sz] - 1;
  clear_rows(machine, registers);
}

void scroll(Machine& machine, Registers& registers) {
  machine.output.scroll();
  registers.set_hl(machine.memory.word(sysvar::d_file) + 1);
  registers.set_bc(0);
}

/// It tells PLOT from UNPLOT by the place in the table of syntax that T ADDR has reached.
void plot(Machine& machine, Registers& registers) {
  constexpr std::uint8_t unplot_entry = 0x9E;
  const bool inks = static_cast<std::int8_t>(machine.memory[sysvar::t_addr] - unplot_entry) < 0;
  machine.output.plot(registers.c, registers.b, inks);
}

void plot_stacked(Machine& machine, Registers& registers) {
  unstack_two_bytes(machine, registers);
  plot(machine, registers);
}

void send(Machine& machine, Registers& registers) { machine.output.send(registers.a); }
void clear_printer_buffer(Machine& machine, Registers& /*registers*/) {
  machine.output.clear_printer_buffer();
}
void copy(Machine& machine, Registers& /*registers*/) { machine.output.copy(); }
void flush_printer(Machine& machine, Registers& /*registers*/) { machine.output.flush_printer(); }

// ---- Memory ----

void make_room(Machine& machine, Registers& registers) {
  const Address at = registers.hl();
  machine.areas.make_room(at, registers.bc());
  registers.set_hl(at - 1);
  registers.set_de(at - 1 + registers.bc());
  registers.set_bc(0);
}

void make_one_space(Machine& machine, Registers& registers) {
  registers.set_bc(1);
  make_room(machine, registers);
}

/// DE gets the first of the new bytes, and HL the last.
void reserve_workspace(Machine& machine, Registers& registers) {
  registers.set_de(machine.areas.reserve_workspace(registers.bc()));
  registers.set_hl(registers.de() + registers.bc() - 1);
}

void test_room(Machine& machine, Registers& registers) {
  machine.areas.require_room(registers.bc(), registers.sp - 2);
  registers.set_de(machine.areas.stkend.get() + registers.bc());
}

void reclaim(Machine& machine, Registers& registers) {
  registers.set_de(machine.areas.stkend.get() + 1);
  machine.areas.reclaim(registers.hl(), registers.bc());
  registers.set_bc(0);
}

void reclaim_between(Machine& machine, Registers& registers) {
  registers.set_bc(registers.hl() - registers.de());
  registers.set_hl(registers.de());
  reclaim(machine, registers);
}

/// HL gets the line of that number or the next, and DE the one before.
void find_line(Machine& machine, Registers& registers) {
  const Memory& memory = machine.memory;
  const auto number_at = [&](unsigned line) { return z80::join(memory[line], memory[line + 1]); };
  registers.set_bc(registers.hl());
  unsigned line = program_start;
  registers.set_de(line);
  for (; line < memory.word(sysvar::d_file) && number_at(line) < registers.bc();
       line += 4 + memory.word(line + 2))
    registers.set_de(line);
  registers.set_hl(line);
  set_flag(registers, z80::flag::zero, number_at(line) == registers.bc());
  set_flag(registers, z80::flag::carry, false);
}

/// It takes effect when the line that has called the code ends.
void go_to(Machine& machine, Registers& registers) {
  if (registers.hl() >= first_bad_line) throw BasicError{Fault::IntegerOutOfRange};
  find_line(machine, registers);
  machine.memory.set_word(sysvar::nxtlin, registers.hl());
}

/// For the line or the variable at HL, BC gets its size and DE what follows it.
void find_next(Machine& machine, Registers& registers) {
  constexpr std::uint8_t least_variable = 0x40;
  constexpr std::uint8_t scalar = 0x20;
  constexpr std::uint8_t loop = 0xE0;
  constexpr std::uint8_t long_name = 0xA0;
  constexpr std::uint8_t last_of_name = 0x80;
  constexpr unsigned loop_size = 18;
  const Memory& memory = machine.memory;
  const Address start = registers.hl();
  const std::uint8_t first = memory[start];
  unsigned size = 1;
  if (first < least_variable) {
    size = 4 + memory.word(start + 2);
  } else if (!(first & scalar)) {
    size = 3 + memory.word(start + 1);
  } else if ((first & loop) == loop) {
    size = loop_size;
  } else {
    // At the latest, the search comes round to `first`.
    if ((first & loop) == long_name) {
      while (memory[start + size++] < last_of_name) continue;
    }
    size += Number::size;
  }
  registers.set_bc(size);
  registers.set_de(start + size);
}

constexpr bool essential = true;

constexpr auto table = std::to_array<Service>({
    {0x0000, "reset", switch_off, essential},
    {0x0008, "give the report that follows", report_byte, essential},
    {0x0010, "print A", put, essential},
    {0x0028, "the calculator", calculate},
    {0x0030, "add BC bytes to the workspace", reserve_workspace},
    {0x0058, "give report L + 1", report_l, essential},
    {0x0207, "go back to SLOW, if it is wanted", follow_speed, essential},
    {0x0229, "show the frames that FRAMES has left", show_rest_of_frames, essential},
    {0x022D, "show HL frames", show_frames, essential},
    {0x02BB, "scan the keyboard", scan_keys, essential},
    {0x02E7, "stop the picture for now", stop_display, essential},
    {0x02FB, "SAVE", refuse_tape, essential},
    {0x0347, "LOAD", refuse_tape, essential},
    {0x03C3, "NEW", start_again, essential},
    {0x04C1, "the editor", refuse_editor, essential},
    {memory_map.error_handler, "go on with BASIC", end_line, essential},
    {0x07BD, "decode the key in BC", decode_key},
    {0x07EB, "print the digit A", put_digit},
    {0x07EE, "print A", put_plainly},
    {0x07F1, "print A", put_plainly},
    {0x07F5, "print A", enter, essential},
    {0x0808, "put A on the screen", enter},
    {0x0851, "put A in the printer's buffer", send},
    {0x0869, "COPY", copy, essential},
    {0x0871, "print the printer's buffer", flush_printer, essential},
    {0x08E2, "clear the printer's buffer", clear_printer_buffer},
    {0x08F5, "AT B,C", print_at},
    {0x0918, "set the print position to BC", locate},
    {0x094B, "print the keyword A", put_keyword},
    {0x099B, "make room for a byte at HL", make_one_space},
    {0x099E, "make room for BC bytes at HL", make_room},
    {0x09D8, "find line HL", find_line},
    {0x09F2, "find the line or variable after HL", find_next},
    {0x0A1F, "clear the lower screen", clear_lower_screen},
    {0x0A2A, "CLS", cls, essential},
    {0x0A2C, "clear B rows", clear_rows},
    {0x0A5D, "reclaim from DE to HL", reclaim_between},
    {0x0A60, "reclaim BC bytes at HL", reclaim},
    {0x0A98, "print BC as a line number", print_line_number},
    {0x0AA5, "print the number of the line at HL", print_number_of_line},
    {0x0AAB, "print HL in four places, and pop HL and DE", print_hl_padded},
    {0x0AAD, "print HL, and pop HL and DE", print_hl},
    {0x0B6B, "print BC codes from DE", print_codes},
    {0x0BAF, "PLOT", plot_stacked},
    {0x0BB2, "PLOT C,B", plot},
    {0x0BF5, "unstack to B and C", unstack_two_bytes},
    {0x0C02, "unstack to A, with its sign in C", unstack_signed_byte},
    {0x0C0E, "SCROLL", scroll},
    {0x0E86, "GOTO HL", go_to},
    {0x0EA7, "unstack to BC, or give report B", unstack_word},
    {0x0EC5, "give report 4 unless BC bytes are free", test_room},
    {0x0F23, "FAST", go_fast},
    {0x0F2B, "SLOW", go_slow},
    {0x0F32, "PAUSE", pause_stacked},
    {0x0F35, "PAUSE BC", pause_bc},
    {0x0F46, "test for BREAK", test_break, essential},
    {0x0F4B, "forget the last key", debounce},
    {0x12C3, "stack A, DE and BC, as a string", stack_string},
    {0x13F8, "unstack a string", unstack_string},
    {0x151D, "stack A", stack_a},
    {0x1520, "stack BC", stack_bc},
    {0x158A, "unstack to BC", unstack<0xFFFF>},
    {0x15CD, "unstack to A", unstack<0xFF>},
    {0x15DB, "print a number", print_number},
    {0x199D, "the calculator", calculate},
});
static_assert(std::ranges::is_sorted(table, {}, &Service::address));

}  // namespace

std::span<const Service> services() { return table; }

}  // namespace typein::zx81
