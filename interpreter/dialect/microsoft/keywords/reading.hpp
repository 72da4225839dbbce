// Items, as a typed line or a DATA statement holds them.
#pragma once

#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {

struct Item {
  Cursor begin;
  Cursor end;
  Cursor next;  ///< After it and any blanks. A comma should be there, or the end.
};

Item string_item(const Runtime& basic, Cursor at, bool in_data);
/// Takes the item after the separator that Runtime::reading is at, and moves that on to the next separator.
Cell take_item(Runtime& basic, Type type, bool in_data);
inline Cell answer(Runtime& basic, Type type) { return take_item(basic, type, false); }
/// Puts a line in the input buffer with a comma before it, and points Runtime::reading there.
void fill_input_buffer(Runtime& basic, std::string_view line);

/// The variables of the INPUT of add_plain_input.
bool parse_answers(syntax::Parser& parser, Cursor& at);

inline std::string_view text_at(Cursor at) { return reinterpret_cast<const char*>(at); }

/// Compiles the assignment of what `take` gives to the target before it.
template <auto take>
void assign_next(Compiler& compiler) {
  const Operand target = compiler.pop();
  compiler.assign(target,
                  compiler.emit(operation<take>.giving(target.type), {compiler.constant(target.type)}));
}

}  // namespace typein::microsoft
