// FOR and WHILE. Each is tied to the NEXT or WEND that matches it in the text, and to no other.
#include "dialect/microsoft/keywords/rules.hpp"
#include "number/gw/quick.hpp"

namespace typein::microsoft {
namespace {

using vm::Instruction;

// In T-states
constexpr int step_cost = 940;  ///< For NEXT to add and compare.
constexpr int naming_cost = 920;
constexpr int integer_saving = 1'340;

// ---- Finding the end of a loop ----

/// Steps through the statements after a place, including those after THEN and ELSE.
class StatementScanner {
 public:
  StatementScanner(const Compiler& compiler, Cursor from)
      : lexicon(compiler.basic.lexicon),
        at(from),
        line(compiler.line()),
        skips_text(compiler.basic.profile.habits.loop_scan_skips_text) {}

  bool is_at(Token wanted) const { return lexicon.tokens[*at] == wanted; }

  /// Moves to the first token of the next statement. Gives false at the end of the program.
  bool advance() {
    while (!ends_statement(*at) && !is_at(token::Then) && !is_at(token::Else))
      at = skips_text ? lexicon.end_of_word(at) : at + token_length(*at);
    if (*at == 0) {
      if (word_at(at + 1) == 0) return false;
      line = word_at(at + 3);
      at += 4;
    }
    at = skip_blanks(at + 1);
    return true;
  }

  const Lexicon& lexicon;
  Cursor at;
  std::uint16_t line;
  bool skips_text;
};

/// What follows the NEXT, comma or WEND that ends a loop.
struct Closer {
  Cursor at;
  std::uint16_t line;
  std::vector<std::string_view> inner_counters;  ///< As the NEXTs on the way name them.
};

/// Whether what follows a NEXT, or one of its commas, is neither a counter nor the statement's end.
bool is_stray_text(const Lexicon& lexicon, Cursor at) {
  return !ends_statement(*at) && lexicon.end_of_name(at) == nullptr;
}

/// A malformed NEXT ends the search, whichever loop it belongs to.
std::optional<Closer> find_closer(StatementScanner scanner, Token opener, Token closer) {
  std::vector<std::string_view> names;
  for (int open = 1; scanner.advance();) {
    if (scanner.is_at(opener)) ++open;
    if (!scanner.is_at(closer)) continue;
    do {
      scanner.at = skip_blanks(scanner.at + 1);
      if (--open == 0 || (closer == token::Next && is_stray_text(scanner.lexicon, scanner.at)))
        return Closer{scanner.at, scanner.line, names};
      if (const Cursor after = closer == token::Next ? scanner.lexicon.end_of_name(scanner.at) : nullptr) {
        names.push_back(Node{nullptr, scanner.at, after}.text());
        scanner.at = skip_blanks(after);
      }
    } while (closer == token::Next && *scanner.at == ',');
  }
  return std::nullopt;
}

// ---- FOR and NEXT ----

/// What the compiler found out about a FOR statement.
struct Loop {
  Scalar* counter;
  Address closer;
  std::uint16_t closer_line;
  std::optional<Fault> closer_fault;  ///< Unless the NEXT names this counter, or none.
  Position body;
};

/// Gives whether the body is to run.
bool open_loop(Runtime& basic, const Loop& loop, Single start, Single limit, Single step) {
  // Starting the same FOR again drops its old frame. Any other stays, even for the same counter.
  const auto same = [&](const StackFrame& frame) {
    return frame.kind == StackFrame::Kind::For && frame.resume.address == loop.body.address;
  };
  basic.stack.drop(basic.stack.find_loop(same));
  if (loop.closer_fault) basic.blame(loop.closer_line, {*loop.closer_fault});
  StackFrame& frame = basic.stack.push(StackFrame::Kind::For);
  frame = {StackFrame::Kind::For, loop.closer, loop.body, basic.current + 1,
           loop.counter,          step,        limit,     {loop.counter->type, start, limit, step}};
  loop.counter->value = Cell::of(start);
  if (!ends_loop(basic, frame, start)) return true;
  basic.stack.pop();
  return false;
}

template <std::size_t depth>
void like_counter(Compiler& compiler) {
  const Type type = compiler.peek(depth).type;
  compiler.push(compiler.convert(compiler.pop(), type));
}

void counter_type(Compiler& compiler) {
  like_counter<1>(compiler);
  const Type type = compiler.peek(1).type;
  if (type != Type::Integer && type != Type::Real) compiler.refuse(Fault::TypeMismatch);
}

void for_loop(Compiler& compiler, const Node& node) {
  const Operand step = compiler.pop();
  const Operand limit = compiler.pop();
  const Operand start = compiler.pop();
  auto* counter = static_cast<Scalar*>(compiler.pop().subject);

  const std::optional<Closer> closer = find_closer({compiler, node.end}, token::For, token::Next);
  if (!closer) compiler.refuse(Fault::ForWithoutNext);
  const Cursor name_end = compiler.basic.lexicon.end_of_name(closer->at);
  // The original creates any variable that it meets after NEXT, even while it is looking for another.
  for (const std::string_view name : closer->inner_counters) compiler.created_scalar(name);
  std::optional<Fault> fault;
  if (is_stray_text(compiler.basic.lexicon, closer->at)) fault = Fault::Syntax;
  if (name_end != nullptr && &compiler.created_scalar(Node{nullptr, closer->at, name_end}.text()) != counter)
    fault = Fault::NextWithoutFor;
  const Loop& loop = compiler.keep(
      Loop{counter, compiler.address_of(closer->at), closer->line, fault, compiler.position_at(node.end)});

  const Address after = compiler.address_of(name_end != nullptr ? skip_blanks(name_end) : closer->at);
  compiler.emit_jump(vm::jump_if<false, open_loop>, compiler.basic.program.position_at(after, closer->line),
                     {Compiler::reference(loop), start, limit, step});
}

/// `counter` is null for a bare NEXT.
StackFrame* find_for(Runtime& basic, Address closer, Scalar* counter) {
  StackFrame* loop = basic.stack.find_loop([&](const StackFrame& frame) {
    return frame.kind == StackFrame::Kind::For && (counter == nullptr || frame.counter == counter);
  });
  return loop != nullptr && loop->closer == closer ? loop : nullptr;
}

[[gnu::noinline]] Instruction* next_in_full(Instruction* instruction, vm::Vm& vm) {
  return step_loop(instruction, static_cast<Runtime&>(vm), vm::call<find_for>(instruction, vm));
}

template <auto quick_add>
[[gnu::noinline]] Instruction* next_with_fractions(Instruction* instruction, vm::Vm& vm) {
  const StackFrame& loop = static_cast<Runtime&>(vm).stack.top();
  Cell& counter = loop.counter->value;
  const Maybe<Single> value = quick_add(counter.as<Single>(), loop.step);
  if (!value || loop.step.value == 0 || loop.is_past_limit(*value))
    return vm.divert<next_in_full>(instruction);
  counter = Cell::of(*value);
  return vm.jump(instruction, loop.code);
}

/// The usual case: it is the innermost loop's.
template <auto quick_add>
Instruction* next(Instruction* instruction, vm::Vm& vm, vm::Forwarded forwarded) {
  ControlStack& stack = static_cast<Runtime&>(vm).stack;
  StackFrame& loop = stack.top();
  if (loop.closer != static_cast<Cell*>(instruction->inputs[0])->as<Address>() || loop.code == nullptr)
      [[unlikely]]
    return vm.divert<next_in_full>(instruction);
  Cell& counter = loop.counter->value;
  if (!loop.count.follows(counter)) [[unlikely]]
    return next_with_fractions<quick_add>(instruction, vm);
  if (loop.count.step(counter)) [[likely]]
    return vm.jump(instruction, loop.code, forwarded);
  stack.pop();
  return vm.next(instruction, forwarded);
}

void emit_next(Compiler& compiler, Cursor closer, Scalar* counter) {
  compiler.charge(step_cost + compiler.basic.profile.next_surcharge);
  compiler.emit({compiler.basic.arithmetic.halves_to_even ? next<gw::quick_add> : next<mbf::quick_add>},
                {compiler.constant(compiler.address_of(closer)), compiler.constant(counter)});
}

void bare_next(Compiler& compiler, const Node& node) { emit_next(compiler, node.begin, nullptr); }

void named_next(Compiler& compiler, const Node& node) {
  Scalar& counter = compiler.created_scalar(node.text());
  compiler.charge(naming_cost - (counter.type == Type::Integer ? integer_saving : 0));
  emit_next(compiler, node.begin, &counter);
}

// ---- WHILE and WEND ----

StackFrame* find_while(Runtime& basic, Address closer) {
  return basic.stack.find_loop([&](const StackFrame& frame) {
    return frame.kind == StackFrame::Kind::While && frame.closer == closer;
  });
}

void drop_while(Runtime& basic, Address closer) { basic.stack.drop(find_while(basic, closer)); }

void open_while(Runtime& basic, Address closer, Position start, int distance) {
  StackFrame& frame = basic.stack.push(StackFrame::Kind::While);
  frame.closer = closer;
  frame.resume = start;
  frame.code = basic.current - distance;
}

void begin_while(Compiler& compiler, const Node& node) {
  const std::optional<Closer> closer = find_closer({compiler, node.end}, token::While, token::Wend);
  if (!closer) compiler.refuse(Fault::WhileWithoutWend);
  const Address address = compiler.address_of(closer->at);
  compiler.emit(operation<drop_while>, {compiler.constant(address)});
  compiler.push(compiler.constant(compiler.basic.program.position_at(address, closer->line)));
  compiler.push(compiler.constant(compiler.instruction_count()));
}

void test_while(Compiler& compiler, const Node& node) {
  const Operand condition = compiler.pop();
  const int start = compiler.pop().cell().as<int>();
  const auto after = compiler.pop().cell().as<Position>();
  compiler.jump_unless(condition, after);
  // Entered at the keyword, a statement does not trace its line again.
  const Position again{compiler.address_of(node.begin), compiler.line(), compiler.statement().part};
  compiler.emit(operation<open_while>, {compiler.constant(after.address), compiler.constant(again),
                                        compiler.constant(compiler.instruction_count() - start)});
}

Instruction* wend(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  auto& basic = static_cast<Runtime&>(vm);
  basic.current = instruction;
  const StackFrame* loop = vm::call<find_while>(instruction, vm);
  // BASIC-80 misjudges the size of a FOR frame here, and so cannot see past one.
  const auto is_for = [&](const StackFrame& frame) {
    return &frame == loop || frame.kind == StackFrame::Kind::For;
  };
  if (loop == nullptr || (basic.stack.find_loop(is_for) != loop && !basic.profile.habits.wend_drops_for))
    throw BasicError{Fault::WendWithoutWhile};
  basic.stack.drop(loop);
  if (loop->code == nullptr) return vm.transfer(instruction, loop->resume);
  return vm.jump(instruction, loop->code);
}

void end_while(Compiler& compiler, const Node& node) {
  compiler.emit({.handler = wend, .transfers = true}, {compiler.constant(compiler.address_of(node.begin))});
}

}  // namespace

void add_matched_loops(Vocabulary& words) {
  const auto step =
      word("STEP") >> outline::bound[expression] >> compiles<like_counter<3>>() | implied_number<1>();
  words.add_statement({"FOR", "FOR variable=first TO last [STEP step]",
                       "Repeats up to NEXT, perhaps not even once.", "FOR I=1 TO 3:PRINT I:NEXT"},
                      rule(is<Flow::For> >> scalar_target >> equals >> outline::bound[expression] >>
                           compiles<counter_type>() >> word("TO") >> outline::bound[expression] >>
                           compiles<like_counter<2>>() >> step >> end >> compiles<for_loop>()));
  words.next_list =
      rule(Lexeme{scan::nothing_more, vm::compiles<bare_next>} |
           (notes<note::counter> >>
            outline::names[notes<note::name<false>>[Term{scan::name, vm::compiles<named_next>}]]) %
               ',');
  words.pairs_loops_in_text = true;
  words.add_statement(
      {"WHILE", "WHILE condition", "Repeats up to WEND as long as the condition holds.",
       "WHILE N<3:N=N+1:WEND"},
      rule(is<Flow::While> >> compiles<begin_while>() >> expression >> compiles<test_while>()));
  words.add_statement({"WEND", "WEND", "Ends the body of a WHILE loop.", "WHILE N<3:N=N+1:WEND"},
                      rule(is<Flow::Wend> >> Lexeme{scan::nothing_more, vm::compiles<end_while>}));
}

}  // namespace typein::microsoft
