#include "dialect/zx81/compiler.hpp"

#include <algorithm>
#include <utility>

#include "dialect/zx/vocabulary.hpp"

namespace typein::zx81 {
namespace {

Transfer finish() { throw BasicError{Fault::Numbered, 0}; }

void publish_state(Runtime& basic) { basic.publish_state(); }

vm::Detour after_call(Runtime& basic) {
  basic.machine.typist->end_statement();
  return follow_writes(basic);
}

vm::Detour after_condition(Runtime& basic, Number condition) {
  basic.take_poked_report();
  if (!condition.is_zero()) return {};
  const vm::Detour detour = after_call(basic);
  if (detour.to) basic.note_test(false);
  return detour;
}

Address start_of_variables(Runtime& basic) noexcept { return basic.areas.vars.get(); }

std::uint8_t* moved_element(Runtime& basic, std::uint8_t* place, Address old_start) noexcept {
  return basic.memory.at(place - basic.memory.at(0) + basic.areas.vars.get() - old_start);
}

zx::String moved_slice(Runtime& basic, zx::String place, Address old_start) {
  return {basic.memory.at(basic.address_of(place) + basic.areas.vars.get() - old_start), place.size()};
}

}  // namespace

vm::Detour follow_writes(Runtime& basic) {
  basic.take_poked_report();
  if (!basic.stale() && basic.memory.word(sysvar::nxtlin) == basic.address_after(basic.statement()))
    return {};
  return {basic.resumption()};
}

void Compiler::apply_call(const vm::Operation& call) {
  need_strings();
  if (has_statements_ && !std::exchange(follows_call_, true)) emit(operation<publish_state>);
  save_variables();
  // The original keeps an assignment's target in DEST, which moves with the variables.
  const bool has_target = !operands().empty() && operands().front().kind == Operand::Kind::Place;
  const Operand start = has_target ? emit(operation<start_of_variables>) : Operand{};
  apply(call);
  if (!has_target) return;
  Operand& target = operands().front();
  target.input =
      emit(target.type == Type::String ? operation<moved_slice> : operation<moved_element>, {target, start})
          .input;
}

int Compiler::stacked_values() {
  // Only names and targets have a subject.
  return static_cast<int>(std::ranges::count(operands(), nullptr, &Operand::subject));
}

void Compiler::end_condition() {
  if (follows_call_) emit(operation<after_condition>, {peek()});
}

Position Compiler::compile_statement(Position position) {
  if (position.address == Runtime::finished) {
    emit(operation<finish>);
    return position;
  }
  if (position.line != direct_mode) basic.read_line(position.address - (position.part - 1));
  has_statements_ = true;
  follows_call_ = false;
  open_statement();
  const Cursor begin = skip(text_at(position.address));
  if (*begin == Token::Rem) return basic.next_line(position);
  const Cursor end = compile_phrase(begin, &syntax::Parser::statement);
  if (*begin == Token::If && *end == Token::Then) {
    const auto length = static_cast<std::uint16_t>(end + 1 - text_at(position.address));
    return {static_cast<Address>(position.address + length), position.line,
            static_cast<std::uint16_t>(position.part + length)};
  }
  if (*end != zx::code::enter) throw vm::CompileError{Fault::Syntax, end};
  if (follows_call_ && reachable()) emit(operation<after_call>);
  return basic.next_line(position);
}

}  // namespace typein::zx81
