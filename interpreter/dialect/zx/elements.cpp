#include "dialect/zx/elements.hpp"

#include <span>

namespace typein::zx {
namespace {

[[noreturn]] void wrong() { throw BasicError{Fault::SubscriptOutOfRange}; }

/// An array's record, and the row that its first subscripts lead to.
struct Shape {
  Shape(const Runtime& runtime, const Slot& slot) : basic(runtime), record(slot.address) {
    if (record == 0) throw BasicError{Fault::VariableNotFound};
  }

  std::size_t rank() const { return memory[record + 3]; }
  unsigned extent(std::size_t dimension) const { return memory.word(record + 4 + 2 * dimension); }
  unsigned elements() const { return record + 4 + 2 * rank(); }

  /// Takes `count` subscripts, checking each before it misses the next.
  unsigned offset(std::span<const Cell* const> indices, std::size_t count) const {
    unsigned offset = 0;
    for (std::size_t dimension = 0; dimension < count; ++dimension) {
      if (dimension == indices.size()) wrong();
      const unsigned index = basic.whole_number(indices[dimension]->as<Number>()) - 1;
      if (index >= extent(dimension)) wrong();
      offset = offset * extent(dimension) + index;
    }
    return offset;
  }

  const Runtime& basic;
  const Memory& memory = basic.memory;
  Address record;
};

/// Bounds that are null are the ends.
String between(const Runtime& basic, String string, const Cell* first, const Cell* last) {
  const unsigned from = first != nullptr ? basic.whole_number(first->as<Number>()) : 1;
  const unsigned to = last != nullptr ? basic.whole_number(last->as<Number>()) : string.size();
  if (to < from) return string.part(0, 0);
  if (from == 0 || to > string.size()) wrong();
  return string.part(from - 1, to - from + 1);
}

String slice_after(const Runtime& basic, String string, const Subscripts& subscripts, std::size_t used) {
  const std::size_t left = subscripts.indices.size() - used;
  if (left == 0) return between(basic, string, subscripts.first, subscripts.last);
  const Cell* index = subscripts.indices[used];
  if (left == 1 && !subscripts.has_range) return between(basic, string, index, index);
  basic.whole_number(index->as<Number>());
  throw BasicError{Fault::Syntax};
}

}  // namespace

std::uint8_t* element(Runtime& basic, const Array& array, const Subscripts& subscripts) {
  const Shape shape(basic, array);
  const unsigned offset = shape.offset(subscripts.indices, shape.rank());
  if (subscripts.indices.size() != shape.rank()) wrong();
  return basic.memory.at(shape.elements() + offset * Number::size);
}

String slice(Runtime& basic, String string, const Subscripts& subscripts) {
  return slice_after(basic, string, subscripts, 0);
}

String characters(Runtime& basic, const Text& text, const Subscripts& subscripts) {
  if (const Maybe<String> plain = plain_string(basic, text)) return slice(basic, *plain, subscripts);
  const Shape shape(basic, text);
  const std::size_t rows = std::max<std::size_t>(shape.rank(), 1) - 1;
  if (subscripts.indices.size() < rows && subscripts.has_range) {
    // The machine takes the start of the range for a subscript, if there is one.
    shape.offset(subscripts.indices, subscripts.indices.size());
    if (subscripts.first == nullptr) throw BasicError{Fault::Syntax};
    basic.whole_number(subscripts.first->as<Number>());
  }
  const unsigned length = shape.extent(rows);
  const String row(basic.memory.at(shape.elements() + shape.offset(subscripts.indices, rows) * length),
                   length);
  return slice_after(basic, row, subscripts, rows);
}

}  // namespace typein::zx
