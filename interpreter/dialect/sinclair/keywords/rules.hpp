// What the Spectrum's keywords share.
#pragma once

#include "dialect/sinclair/compiler.hpp"
#include "dialect/sinclair/vocabulary.hpp"
#include "dialect/zx/keywords/rules.hpp"

namespace typein::sinclair {

bool parse_print_items(syntax::Parser& parser, Cursor& at);
bool parse_print_item(syntax::Parser& parser, Cursor& cursor);
bool parse_separator(syntax::Parser& parser, Cursor& at);
/// Lets a script's key come up, as any statement that prints does.
void end_output(Runtime& basic);
/// Prints a line's number as LIST does, with a cursor if it is the current one.
void list_number(Runtime& basic, std::uint16_t number, std::uint16_t current);
/// Prints stored codes as far as an ENTER, and gives how many it has passed.
std::size_t list_codes(Runtime& basic, std::string_view codes);
/// For the target of an assignment, a FOR or a NEXT whose name starts there: emits what sets DEST and STRLEN.
void point_at_scalar(Compiler& compiler, Scalar& scalar, Cursor name);
/// LIST, to the current channel.
void list(Runtime& basic, Word first);
/// Clears the display and lists a screenful from S TOP, as the editor does.
void list_automatically(Runtime& basic);

}  // namespace typein::sinclair
