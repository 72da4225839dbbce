// Memory and ports: PEEK, POKE, VARPTR, INP, OUT and WAIT.
#include "dialect/microsoft/keywords/memory.hpp"

namespace typein::microsoft {
namespace {

// ---- POKE, for the checker ----

void note_address(Outliner& outliner, const Node& node) { outliner.note_poked(node); }
void note_value(Outliner& outliner, const Node& node) { outliner.note_poke(node); }

// ---- VARPTR ----

Integer as_integer(unsigned address) { return {static_cast<std::int16_t>(address)}; }

Integer scalar_address(Scalar& scalar) {
  if (scalar.address == 0) throw BasicError{Fault::InvalidArgument};
  return as_integer(scalar.address);
}

Integer element_address(Runtime& basic, Place place) { return as_integer(place.bytes - basic.memory.at(0)); }
Integer buffer_address(Runtime& basic, Byte file) { return as_integer(basic.files.buffer(file.value)); }

// ---- Ports ----

Integer read_port(Runtime& basic, Byte port) { return {basic.computer->in(port.value)}; }
void write_port(Runtime& basic, Byte port, Byte value) { basic.computer->out(port.value, value.value); }

/// The BASIC that has this has no device that would change.
void wait_for_port(Runtime& basic, Byte port, Byte mask, Byte inverted) {
  if (((basic.computer->in(port.value) ^ inverted.value) & mask.value) != 0) return;
  throw Halt{Halt::Cause::Unsupported, "WAIT would never end: nothing is connected to port " +
                                           std::to_string(port.value) + ", which reads 255"};
}

}  // namespace

void guard_program(const Runtime& basic) {
  if (basic.in_direct_mode()) basic.refuse_if_protected();
}

Integer peek_byte(Runtime& basic, Word address) {
  guard_program(basic);
  if (address.value < basic.layout.program) basic.publish();
  if (address.value < basic.layout.free) basic.variables.flush();
  return {basic.computer->peek(address.value)};
}

vm::Detour poke_byte(Runtime& basic, Word address, Byte value, Transfer following) {
  guard_program(basic);
  const bool belongs_to_basic = address.value < basic.layout.free;
  if (belongs_to_basic) basic.variables.lend();
  // This is how a program restores to a line, in a BASIC whose RESTORE cannot.
  const Address data = basic.layout.workspace.data;
  const bool moves_data =
      data != 0 && AddressRange{data, static_cast<Address>(data + 1)}.holds(address.value);
  if (moves_data) basic.publish();
  basic.computer->poke(address.value, value.value);
  if (moves_data) basic.data.address = basic.memory.word(data);
  if (belongs_to_basic) basic.absorb_writes();
  return {basic.stale() ? following : std::nullopt};
}

void push_next_statement(Compiler& compiler, const Node& node) {
  const bool ends = ends_statement(*skip_blanks(node.end));
  compiler.push(compiler.constant(ends ? Transfer(compiler.position_at(node.end)) : std::nullopt));
}

void address_of_variable(Compiler& compiler) {
  if (compiler.peek().kind == Operand::Kind::Place) return compiler.apply(operation<element_address>);
  const Operand variable = compiler.pop();
  Scalar& scalar = variable.subject != nullptr
                       ? *static_cast<Scalar*>(variable.subject)
                       : compiler.basic.variables.scalar(compiler.name(variable.text));
  compiler.push(compiler.emit(operation<scalar_address>, {Compiler::reference(scalar)}));
}

void add_memory(Vocabulary& words) {
  words.add_function(
      {"PEEK", "PEEK(address)", "Reads a byte of memory.", "PRINT PEEK(49152)"},
      rule('(' >> outline::peeked[expression] >> ')' >> compiles<access_memory<peek_byte, quick_peek>>()));
  words.add_statement(
      {"POKE", "POKE address,byte", "Writes a byte of memory.", "POKE 49152,201"},
      rule(notes<note_address>[number] >> ',' >> notes<note_value>[number] >>
           compiles<push_next_statement>() >> compiles<access_memory<poke_byte, quick_poke>>()));
  words.add_function({"VARPTR", "VARPTR(variable)  or  VARPTR(#file)",
                      "The address of a value, or of a file's buffer.", "A%=7:PRINT PEEK(VARPTR(A%))"},
                     rule('(' >> ('#' >> number >> ')' >> does<buffer_address>() |
                                  existing_variable >> ')' >> compiles<address_of_variable>())));
}

void add_ports(Vocabulary& words) {
  words.add_function({"INP", "INP(port)", "Reads a port.", "PRINT INP(255)"},
                     rule(argument >> does<read_port>()));
  words.add_statement({"OUT", "OUT port,byte", "Writes to a port.", "OUT 255,0"},
                      rule(number >> ',' >> number >> does<write_port>()));
  words.add_statement(
      {"WAIT", "WAIT port,mask[,inverted]", "Waits until a port has one of those bits set.", "WAIT 1,128"},
      rule(number >> ',' >> number >> (',' >> number | implied_number<0>()) >> does<wait_for_port>()));
}

}  // namespace typein::microsoft
