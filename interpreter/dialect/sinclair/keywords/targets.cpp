// What an assignment leaves in DEST and STRLEN, for a program that may look.
#include "dialect/sinclair/keywords/rules.hpp"

namespace typein::sinclair {
namespace {

void point_at(Memory& memory, Address destination, std::uint16_t length) {
  memory.set_word(sysvar::dest, destination);
  memory.set_word(sysvar::strlen, length);
}

/// For want of a length, STRLEN gets what the search for the name has left in BC.
std::uint16_t search_code(std::uint8_t first) { return z80::join((first | 0x20) << 1, first); }

void point_at_number(Runtime& basic, Scalar& scalar, TextPlace name) {
  const std::uint8_t kind = scalar.name.size() == 1 ? record::number : record::long_name & 0x7F;
  point_at(basic.memory,
           scalar.address == 0 ? name.address(basic.memory) : scalar.address + scalar.name.size() - 1,
           search_code(kind | scalar.letter));
}

void point_at_element(Runtime& basic, Array& array, std::uint8_t* place) {
  point_at(basic.memory, place - basic.memory.at(0) - 1,
           array.address + 3 + 2 * basic.memory[array.address + 3]);
}

void point_at_characters(Runtime& basic, String part) {
  point_at(basic.memory, basic.address_of(part), part.size());
}

void point_at_string(Runtime& basic, Text& text, TextPlace name) {
  if (text.address != 0) return point_at_characters(basic, characters(basic, text, {}));
  point_at(basic.memory, name.address(basic.memory), search_code(record::string | text.letter));
}

/// The original copies a whole string from its last character down, and keeps that address in DEST.
void point_at_source(Runtime& basic, Text& text, String value) {
  if (text.address == 0 || !basic.variables.is_array(text))
    basic.memory.set_word(sysvar::dest, basic.original_address_of(value) + value.size() - 1);
}

// Machine code that works out the value may move the variables, and DEST with them.
void store_at_dest(Runtime& basic, Number value) noexcept {
  const Address place = basic.memory.word(sysvar::dest) + 1;
  if (place >= spectrum::ram_start) value.store(basic.memory.at(place));
}

void overwrite_at_dest(Runtime& basic, String value) {
  const Address place = basic.memory.word(sysvar::dest);
  if (place >= spectrum::ram_start)
    overwrite(basic, {basic.memory.at(place), basic.memory.word(sysvar::strlen)}, value);
}

}  // namespace

void point_at_scalar(Compiler& compiler, Scalar& scalar, Cursor name) {
  if (const std::optional<TextPlace> place = place_of(compiler, name);
      place && compiler.basic.pointers.are_kept)
    compiler.emit(operation<point_at_number>, {Compiler::reference(scalar), compiler.constant(*place)});
}

void Compiler::note_target(const Reference& reference, const Operand& target) {
  const std::optional<TextPlace> name =
      place_of(*this, reference.text != nullptr ? reference.text : text_at(0));
  if (!name || !basic.pointers.are_kept) return;
  if (reference.type == Type::String && reference.has_brackets) {
    emit(operation<point_at_characters>, {target});
  } else if (reference.type == Type::String) {
    emit(operation<point_at_string>, {target, constant(*name)});
  } else if (reference.has_brackets) {
    emit(operation<point_at_element>,
         {zx::Compiler::reference(basic.variables.array(reference.name.front())), target});
  } else {
    point_at_scalar(*this, *static_cast<Scalar*>(target.subject), reference.text);
  }
}

void Compiler::assign(const Operand& target, const Operand& value) {
  convert(value, target.type);
  const bool is_place = target.kind == Operand::Kind::Place;
  if (is_place && basic.pointers.are_kept && follows_call() && place_of(*this, text_at(0))) {
    emit(target.type == Type::String ? operation<overwrite_at_dest> : operation<store_at_dest>, {value});
    return;
  }
  if (!is_place && target.type == Type::String && basic.pointers.are_kept)
    emit(operation<point_at_source>, {target, value});
  zx::Compiler::assign(target, value);
}

}  // namespace typein::sinclair
