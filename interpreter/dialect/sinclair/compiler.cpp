#include "dialect/sinclair/compiler.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "dialect/sinclair/vocabulary.hpp"

namespace typein::sinclair {
namespace {

// What the original spends, in T-states. Operators and functions add their own.
constexpr int statement_cost = 2'400;
constexpr int node_cost = 1'000;

constexpr int most_statements = 127;

bool parse_expression(syntax::Parser& parser, Cursor& at) { return parser.expression(at); }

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

void release_strings(Runtime& basic) noexcept { basic.release_strings(); }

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

/// Compiles all of a typed text as one expression.
void compile_whole(Compiler& compiler, const LooseText& text, Formula& formula) {
  const Cursor end = compiler.compile_formula(text.begin(), formula);
  if (*end != code::enter) throw vm::CompileError{Fault::Syntax, end};
}

/// Where the machine's `?` goes for a fault at `place`. It finds a wrong type only after the operand.
Cursor marker_for(const LooseText& text, Cursor place) {
  const Vocabulary& words = vocabulary();
  const auto new_parser = [&] { return syntax::Parser(words.typed, text.begin(), text.end()); };
  syntax::Parser whole = new_parser();
  Cursor at = text.begin();
  const bool is_unfinished = !whole.expression(at);
  if (whole.furthest() <= place) {
    if (is_unfinished && *place == '"' && std::count(place, text.end(), '"') == 1) return text.end();
    return is_unfinished && *place == '.' ? place + 1 : place;
  }
  if (is_digit(*place) || *place == '.') return std::find(place, text.end(), '(');
  for (const auto* operators : {&words.infix, &words.prefix}) {
    const auto found = std::ranges::find(*operators, *place, &syntax::Operator::token);
    if (found != operators->end() && new_parser().expression(at = place + 1, found->binds)) return at;
  }
  return place;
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

Operand Compiler::convert(const Operand& operand, Type type) {
  if (operand.type != type) refuse(Fault::Syntax);
  return operand;
}

void Compiler::need_strings() {
  if (!std::exchange(has_strings_, true)) emit(operation<release_strings>);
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

void Compiler::hide(Cursor place, Number value) {
  const Number::Bytes bytes = value.bytes();
  hidden[place - text_at(0)].assign(bytes.begin(), bytes.end());
}

Cursor Compiler::compile_phrase(Cursor at, const syntax::Rule& rule) {
  const Vocabulary& words = vocabulary();
  syntax::Parser parser(source == Source::Stored ? words.stored : words.typed, at, end_);
  const bool parsed = parser.parse_about(at, rule, at) && parser.intact(at);
  charge(node_cost * static_cast<int>(parser.nodes().size()));
  translate(parser.nodes());
  if (!parsed)
    throw vm::CompileError{parser.too_deep() ? Fault::OutOfMemory : Fault::Syntax, parser.furthest()};
  return skip_blanks(at, end_);
}

Cursor Compiler::compile_formula(Cursor at, Formula& formula) {
  const Cursor end = compile_phrase(at, parse_expression);
  const Operand value = pop();
  formula.type = value.type;
  formula.constant = value.cell();
  // A string constant's characters may belong to the chunk.
  const bool is_constant =
      value.kind == Operand::Kind::Constant && instruction_count() == 0 && !has_objects();
  if (!is_constant) formula.code = finish_expression(value);
  return end;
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
  announce_statement();
  charge(statement_cost);
  has_strings_ = false;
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

std::unique_ptr<Formula> compile_formula(Runtime& basic, std::string_view codes, Address parameters) {
  auto formula = std::make_unique<Formula>();
  formula->text = LooseText(codes);
  Compiler compiler(basic, formula->text.begin(), formula->text.end(), Compiler::Source::Typed);
  if (parameters != 0) compiler.parameters = parameters_at(basic.memory, parameters);
  try {
    compile_whole(compiler, formula->text, *formula);
  } catch (const vm::CompileError& refusal) {
    throw BasicError{refusal.fault};
  }
  return formula;
}

// ---- What the machine does with typed text, before it takes it ----

std::optional<Rejection> check_formula(Runtime& basic, std::string_view codes, Type type) {
  const LooseText text(codes);
  Compiler compiler(basic, text.begin(), text.end(), Compiler::Source::Checked);
  try {
    Formula formula;
    compile_whole(compiler, text, formula);
    if (formula.type != type) return Rejection{Fault::Syntax, codes.size()};
  } catch (const vm::CompileError& refusal) {
    const Cursor place = refusal.fault == Fault::Syntax ? marker_for(text, refusal.place) : refusal.place;
    return Rejection{refusal.fault, std::min<std::size_t>(place - text.begin(), codes.size())};
  }
  return std::nullopt;
}

std::variant<std::string, Rejection> check_line(Runtime& basic, std::string_view codes) {
  const LooseText text(codes);
  Compiler compiler(basic, text.begin(), text.end(), Compiler::Source::Checked);
  try {
    Cursor at = text.begin();
    for (int count = 1;; ++count, ++at) {
      const Cursor begin = skip_blanks(at, text.end());
      if (*begin == Token::Rem) break;
      at = compiler.compile_phrase(begin, &syntax::Parser::statement);
      if (at == text.end() - 1) break;
      const bool goes_on = *begin == Token::If ? *at == Token::Then : *at == ':';
      if (!goes_on || count == most_statements) throw vm::CompileError{Fault::Syntax, at};
    }
  } catch (const vm::CompileError& refusal) {
    return Rejection{refusal.fault, std::min<std::size_t>(refusal.place - text.begin(), codes.size())};
  }
  return put_together(codes, compiler.hidden);
}

std::variant<std::string, Rejection> stored_codes(Runtime& basic, const TypedLine& line) {
  if (line.verbatim) return put_together(line.codes, line.hidden);
  auto checked = check_line(basic, line.codes);
  if (line.hidden.empty() || std::holds_alternative<Rejection>(checked)) return checked;

  HiddenNumbers hidden = take_apart(std::get<std::string>(checked)).hidden;
  const LooseText text(line.codes);
  for (const auto& [place, bytes] : line.hidden) {
    // The machine puts a number after any blanks that follow its digits, but other tools put it before them.
    const std::size_t offset = std::min(place, line.codes.size());
    const std::size_t last = skip_blanks(text.begin() + offset, text.end()) - text.begin();
    const auto own = hidden.lower_bound(offset);
    if (own == hidden.end() || own->first > last) return Rejection{Fault::Syntax, offset};
    hidden.erase(own);
    hidden[offset] = bytes;
  }
  return put_together(line.codes, hidden);
}

bool stores_as(Runtime& basic, const TypedLine& line, std::string_view wanted) {
  const auto stored = stored_codes(basic, line);
  const auto* codes = std::get_if<std::string>(&stored);
  return codes != nullptr && *codes == wanted;
}

std::string text_of(Runtime& basic, std::string_view stored, std::vector<std::size_t>* columns) {
  const TypedLine whole = take_apart(stored);
  TypedLine line = whole;
  const auto checked = check_line(basic, line.codes);
  if (const auto* entered = std::get_if<std::string>(&checked)) {
    for (const auto& [offset, bytes] : take_apart(*entered).hidden) {
      const auto same = line.hidden.find(offset);
      if (same != line.hidden.end() && same->second == bytes) line.hidden.erase(same);
    }
  }
  if (!stores_as(basic, line, stored)) line = whole, line.verbatim = true;
  return spell(line, columns);
}

}  // namespace typein::sinclair
