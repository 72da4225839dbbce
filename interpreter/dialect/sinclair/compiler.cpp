#include "dialect/sinclair/compiler.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "dialect/sinclair/vocabulary.hpp"

namespace typein::sinclair {
namespace {

Transfer finish(Runtime& basic) {
  throw BasicError{Fault::Numbered, static_cast<std::uint8_t>(basic.memory[sysvar::err_nr] + 1)};
}

Transfer follow_next_line(Runtime& basic) {
  basic.pointers.diverted_line.reset();
  basic.invalidate();
  const std::optional<Program::Line> line = basic.program.line_at(basic.memory.word(sysvar::nxtlin));
  return line ? line->start() : finish(basic);
}

/// The text from a USR's operand to the end of its item or its statement, which has been compiled already.
struct Gap {
  std::string codes;
  Address end;
  const syntax::Rule* list_tail;
};

/// If CH ADD has moved, that is right only if there is no such text, or if it has moved too.
void require_same_text(const Runtime& basic, const Gap& gap) {
  const Position statement = basic.statement();
  const std::string_view text = Node{nullptr, basic.text_begin(statement), basic.text_end(statement)}.text();
  const Address start = gap.end + basic.pointers.drift - gap.codes.size();
  if (basic.pointers.drift == 0 || (start < text.size() && text.substr(start).starts_with(gap.codes))) return;
  throw Halt{Halt::Cause::Unsupported,
             "machine code has moved CH ADD in the middle of an expression, or out of a command, which "
             "typein cannot follow"};
}

/// Whether the bytecode that follows may be the wrong way on. The next line may have been deleted.
bool has_strayed(const Runtime& basic) {
  return basic.pointers.drift != 0 || basic.pointers.diverted_line || basic.stale();
}

vm::Detour after_item(Runtime& basic, const Gap& gap) {
  if (basic.pointers.drift == 0) return {};
  require_same_text(basic, gap);
  Position position = basic.statement();
  position.address = gap.end + std::exchange(basic.pointers.drift, 0);
  basic.pointers.list_tail = {position, gap.list_tail};
  return {position};
}

vm::Detour after_condition(Runtime& basic, const Gap& gap, Number condition) {
  if (!has_strayed(basic)) return {};
  require_same_text(basic, gap);
  Position position = basic.statement();
  position.address = gap.end + std::exchange(basic.pointers.drift, 0);
  const Cursor then = skip_blanks(basic.text_begin(position) + position.address, basic.text_end(position));
  if (*then != Token::Then) throw BasicError{Fault::Syntax};
  basic.note_test(!condition.is_zero());
  return {condition.is_zero() ? basic.next_line(position) : basic.position_after(position, then)};
}

vm::Detour after_statement(Runtime& basic, const Gap& gap) {
  if (!has_strayed(basic)) return {};
  require_same_text(basic, gap);
  return {follow_pointers(basic, basic.statement(), gap.end)};
}

/// An operand that is waiting on the original's calculator stack, and a new home for it.
struct Waiting {
  Operand old;
  Cell* now;
};

/// The junk as an operand of that type: on the stack, a string is a spare byte, its address and its length.
Cell junk_as(Runtime& basic, const Runtime::Junk& junk, Type type) {
  if (junk.type == type) return junk.value;
  if (type == Type::String) {
    const auto bytes = junk.value.as<Number>().bytes();
    return Cell::of(String(basic.memory.at(bytes[1] | bytes[2] << 8), bytes[3] | bytes[4] << 8));
  }
  // SCREEN$ has the character in the spare byte, and so makes a tiny number that is never zero.
  const auto string = junk.value.as<String>();
  const Address address = basic.memory.word(sysvar::stkbot);
  const std::array<std::uint8_t, Number::size> bytes{
      static_cast<std::uint8_t>(string.size() == 0 ? ' ' : *string.data()), z80::low(address),
      z80::high(address), z80::low(string.size()), z80::high(string.size())};
  return Cell::of(Number::load(bytes.data()));
}

// Each operator takes the item under its right operand, so junk there moves every left operand down one.
void shift_over_junk(Runtime& basic, const std::vector<Waiting>& from_top) {
  for (const Waiting& entry : from_top) {
    *entry.now = entry.old.cell();
    if (!basic.junk) continue;
    const Runtime::Junk junk = std::exchange(*basic.junk, {*entry.now, entry.old.type});
    *entry.now = junk_as(basic, junk, entry.old.type);
  }
}

}  // namespace

std::vector<Parameter> parameters_at(const Memory& memory, Address list, Address* end) {
  std::vector<Parameter> parameters;
  const Cursor base = memory.at(0);
  const Cursor limit = base + Memory::size;
  Cursor at = skip_blanks(base + list, limit);
  while (is_letter(*at)) {
    const char letter = to_lower(static_cast<char>(*at));
    at = skip_blanks(at + 1, limit);
    const Type type = *at == '$' ? Type::String : Type::Real;
    at = std::find(at, limit, code::number);
    parameters.push_back({letter, type, static_cast<Address>(at + 1 - base)});
    at = skip_blanks(at + hidden_size, limit);
    if (*at != ',' || at == limit) break;
    at = skip_blanks(at + 1, limit);
  }
  if (end != nullptr) *end = at - base;
  return parameters;
}

std::vector<Operand*> Compiler::waiting_values() {
  std::vector<Operand*> values;
  for (Operand& operand : operands().first(operands().size() - 1)) {
    if (operand.subject == nullptr && (operand.type == Type::Real || operand.type == Type::String))
      values.push_back(&operand);
  }
  return values;
}

void Compiler::allow_for_junk() {
  std::vector<Operand*> values = waiting_values();
  if (values.empty()) return;
  std::ranges::reverse(values);
  auto& waiting = keep(std::vector<Waiting>());
  for (Operand* operand : values) {
    waiting.push_back({*operand, &new_cell()});
    *operand = {waiting.back().now, operand->type, Operand::Kind::Variable};
  }
  emit(operation<shift_over_junk>, {reference(waiting)});
}

std::optional<Operand> Compiler::take_gap(Cursor end) {
  if (usr_end_ == nullptr || !has_statements_) return std::nullopt;
  end = skip(end);
  const Node gap{nullptr, std::exchange(usr_end_, end), end};
  return reference(keep(Gap{std::string(gap.text()), address_of(end), list_tail_}));
}

void Compiler::end_item(Cursor end) {
  if (const std::optional<Operand> gap = take_gap(end)) emit(operation<after_item>, {*gap});
}

void Compiler::end_condition(Cursor end, const Operand& condition) {
  if (const std::optional<Operand> gap = take_gap(end)) emit(operation<after_condition>, {*gap, condition});
  usr_end_ = nullptr;
}

Position Compiler::compile_statement(Position position) {
  if (position.address == Runtime::finished) {
    emit(operation<finish>);
    return position;
  }
  if (position.address == Runtime::diverted) {
    emit(operation<follow_next_line>);
    return position;
  }
  has_statements_ = true;
  usr_end_ = nullptr;
  if (const auto tail = basic.pointers.list_tail; tail && tail->position.key() == position.key()) {
    list_tail_ = tail->rule;
    return end_statement(position, compile_phrase(text_at(position.address), *list_tail_));
  }
  // The line's number may have been poked since the position was made.
  if (position.part == 1 && position.line != direct_mode && *text_at(position.address) != Token::Then) {
    position.line = basic.memory[position.address - 4] << 8 | basic.memory[position.address - 3];
    begin_statement(position);
  }
  open_statement();
  const Cursor begin = skip_blanks(text_at(position.address), end_);
  if (position.part > most_statements || begin == end_) throw vm::CompileError{Fault::Syntax, begin};
  if (*begin == Token::Rem) return basic.next_line(position);
  list_tail_ = *begin == Token::Input ? &vocabulary().input_tail : &vocabulary().print_tail;
  const bool is_definition = vocabulary().definitions.contains(*begin);
  const Cursor end =
      is_definition ? end_of_statement(begin, end_) : compile_phrase(begin, &syntax::Parser::statement);
  return *begin == Token::If && *end == Token::Then ? basic.position_after(position, end)
                                                    : end_statement(position, end);
}

Position Compiler::end_statement(Position position, Cursor end) {
  // Machine code may take what would be nonsense for its arguments.
  if (const std::optional<Operand> gap = take_gap(end); gap && reachable())
    emit(operation<after_statement>, {*gap});
  if (!ends_statement(*end)) throw vm::CompileError{Fault::Syntax, end};
  return basic.position_after(position, end);
}

Formula compile_stored_formula(Runtime& basic, Cursor at, std::vector<Parameter> parameters) {
  Compiler compiler(basic, basic.memory.at(0), basic.memory.at(0) + Memory::size);
  compiler.parameters = std::move(parameters);
  Formula formula;
  try {
    formula.end = compiler.address_of(compiler.compile_formula(at, formula));
  } catch (const vm::CompileError& refusal) {
    throw BasicError{refusal.fault};
  }
  return formula;
}

}  // namespace typein::sinclair
