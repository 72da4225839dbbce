// The jumps, subroutines and loops that both dialects have.
#pragma once

#include "dialect/zx/keywords/rules.hpp"

namespace typein::zx {

/// Throws Fault::IntegerOutOfRange for one that no jump may lead to.
std::uint16_t line_number(Word line);

// Each takes its operands from the compiler's stack.

void compile_go_to(Compiler& compiler);
void compile_go_sub(Compiler& compiler);
/// The same, but its RETURN looks for the next line number and not for the next statement.
void compile_go_sub_by_number(Compiler& compiler);
void compile_return(Compiler& compiler);
/// IF.
void jump_unless_true(Compiler& compiler, Position to);
/// Its operand has the counter's Scalar as its subject.
void push_counter(Compiler& compiler, const Node& letter);
void compile_for(Compiler& compiler);
void compile_next(Compiler& compiler);

/// Round the number of the line that a GO TO or a RUN leads to.
void note_destination(outline::Builder& builder, const Node& node);
inline constexpr auto destination = outline::notes<note_destination>;

/// FOR, after its keyword, with a rule for its counter.
constexpr auto loop_header(auto counter) {
  constexpr auto bound = outline::bound[number];
  return outline::is<outline::Kind::For> >> outline::sets[counter] >> '=' >> bound >> word(Token::To) >>
         bound >> (word(Token::Step) >> bound | implied_number<1>()) >> end >> compiles<compile_for>();
}

/// A remark, as far as the end of its line.
inline constexpr auto remark = outline::is<outline::Kind::Passive> >> Lexeme{scan::rest_of_line};

}  // namespace typein::zx
