#include "dialect/zx/compiler.hpp"

#include "dialect/zx/vocabulary.hpp"

namespace typein::zx {
namespace {

void release_strings(Runtime& basic) noexcept { basic.release_strings(); }

}  // namespace

Operand Compiler::convert(const Operand& operand, Type type) {
  if (operand.type != type) refuse(Fault::Syntax);
  return operand;
}

void Compiler::need_strings() {
  if (!std::exchange(has_strings_, true)) emit(operation<release_strings>);
}

void Compiler::open_statement() {
  announce_statement();
  charge(&Costs::statement);
  has_strings_ = false;
}

void Compiler::hide(Cursor place, Number value) {
  const Number::Bytes bytes = basic_.model.stored(value).bytes();
  hidden[place - text_at(0)].assign(bytes.begin(), bytes.end());
}

Cursor Compiler::compile_phrase(Cursor at, const syntax::Rule& rule) {
  const Vocabulary& words = basic_.profile.vocabulary();
  syntax::Parser parser(source == Source::Stored ? words.stored : words.typed, at, end_);
  const bool parsed = parser.parse_about(at, rule, at) && parser.intact(at);
  charge(basic_.profile.costs.node * static_cast<int>(parser.nodes().size()));
  translate(parser.nodes());
  if (!parsed)
    throw vm::CompileError{parser.too_deep() ? Fault::OutOfMemory : Fault::Syntax, parser.furthest()};
  return skip_blanks(at, end_);
}

Cursor Compiler::compile_formula(Cursor at, Formula& formula) {
  const Cursor end =
      compile_phrase(at, [](syntax::Parser& parser, Cursor& next) { return parser.expression(next); });
  const Operand value = pop();
  formula.type = value.type;
  formula.constant = value.cell();
  // A string constant's characters may belong to the chunk.
  const bool is_constant =
      value.kind == Operand::Kind::Constant && instruction_count() == 0 && !has_objects();
  if (!is_constant) formula.code = finish_expression(value);
  return end;
}

}  // namespace typein::zx
