// FOR and WHILE. Each is tied to the NEXT or WEND that matches it in the text, and to no other.
#include "dialect/microsoft/keywords/rules.hpp"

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
      : lexicon(compiler.basic.lexicon), at(from), line(compiler.line()) {}

  bool is_at(Token wanted) const { return lexicon.tokens[*at] == wanted; }

  /// Moves to the first token of the next statement. Gives false at the end of the program.
  bool advance() {
    while (!ends_statement(*at) && !is_at(token::Then) && !is_at(token::Else))
      at += is_constant(*at) ? token_length(*at) : 1;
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
};

/// What follows the NEXT, comma or WEND that ends a loop.
struct Closer {
  Cursor at;
  std::uint16_t line;
  std::vector<std::string_view> inner_counters;  ///< As the NEXTs on the way name them.
};

std::optional<Closer> find_closer(StatementScanner scanner, Token opener, Token closer) {
  std::vector<std::string_view> names;
  for (int open = 1; scanner.advance();) {
    if (scanner.is_at(opener)) ++open;
    if (!scanner.is_at(closer)) continue;
    do {
      scanner.at = skip_blanks(scanner.at + 1);
      if (--open == 0) return Closer{scanner.at, scanner.line, names};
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
  bool closer_agrees;  ///< The NEXT names this counter, or none.
  Position body;
};

bool finished(Single value, const Frame& loop) {
  return mbf::compare(value, loop.limit) == mbf::sign(loop.step);
}

/// Gives whether the body is to run.
bool open_loop(Runtime& basic, const Loop& loop, Single start, Single limit, Single step) {
  // Starting the same FOR again drops its old frame. Any other stays, even for the same counter.
  const auto same = [&](const Frame& frame) {
    return frame.kind == Frame::Kind::For && frame.resume.address == loop.body.address;
  };
  if (const Frame* old = basic.stack.find_loop(same)) {
    basic.stack.unwind_to(*old);
    basic.stack.pop();
  }
  if (!loop.closer_agrees) basic.blame(loop.closer_line, {Fault::NextWithoutFor});
  Frame& frame = basic.stack.push(Frame::Kind::For);
  frame = {Frame::Kind::For, loop.closer, loop.body, basic.current + 1,
           loop.counter,     step,        limit,     {loop.counter->type, start, limit, step}};
  loop.counter->value = Cell::of(start);
  if (!finished(start, frame)) return true;
  basic.stack.pop();
  return false;
}

/// The original creates any variable that it meets after NEXT, even while it is looking for another.
void create_counter(Runtime& basic, Scalar& counter) {
  counter.address == 0 ? basic.variables.create(counter) : basic.note_redundant();
}

Scalar& meet_counter(Compiler& compiler, std::string_view name) {
  Scalar& counter = compiler.basic.variables.scalar(compiler.name(name));
  if (counter.address == 0) compiler.emit(operation<create_counter>, {Compiler::reference(counter)});
  return counter;
}

void counter_type(Compiler& compiler) {
  const Type type = compiler.peek(1).type;
  compiler.push(compiler.convert(compiler.pop(), type));
  if (type != Type::Integer && type != Type::Real) compiler.refuse(Fault::TypeMismatch);
}

template <std::size_t depth>
void like_counter(Compiler& compiler) {
  const Type type = compiler.peek(depth).type;
  compiler.push(compiler.convert(compiler.pop(), type));
}

void for_loop(Compiler& compiler, const Node& node) {
  const Operand step = compiler.pop();
  const Operand limit = compiler.pop();
  const Operand start = compiler.pop();
  auto* counter = static_cast<Scalar*>(compiler.pop().subject);

  const std::optional<Closer> closer = find_closer({compiler, node.end}, token::For, token::Next);
  if (!closer) compiler.refuse(Fault::ForWithoutNext);
  const Cursor name_end = compiler.basic.lexicon.end_of_name(closer->at);
  for (const std::string_view name : closer->inner_counters) meet_counter(compiler, name);
  const bool agrees =
      name_end == nullptr || &meet_counter(compiler, Node{nullptr, closer->at, name_end}.text()) == counter;
  const Loop& loop = compiler.keep(
      Loop{counter, compiler.address_of(closer->at), closer->line, agrees, compiler.position_at(node.end)});

  const Address after = compiler.address_of(name_end != nullptr ? skip_blanks(name_end) : closer->at);
  compiler.emit_jump(vm::jump_if<false, open_loop>, compiler.basic.program.position_at(after, closer->line),
                     {Compiler::reference(loop), start, limit, step});
}

/// `counter` is null for a bare NEXT. Gives the loop's frame if it goes round again.
Frame* step_loop(Runtime& basic, Address closer, Scalar* counter) {
  Frame* loop = basic.stack.find_loop([&](const Frame& frame) {
    return frame.kind == Frame::Kind::For && (counter == nullptr || frame.counter == counter);
  });
  if (loop == nullptr || loop->closer != closer) throw BasicError{Fault::NextWithoutFor};
  basic.stack.unwind_to(*loop);

  // An overflow leaves the frame half overwritten, and no NEXT or RETURN can see past it.
  loop->kind = Frame::Kind::Bottom;
  loop->closer = 0;
  const Single value = mbf::add(loop->counter->value.as<Single>(), loop->step, basic);
  if (loop->counter->type == Type::Integer) basic.to_integer(value);
  loop->kind = Frame::Kind::For;
  loop->closer = closer;
  loop->counter->value = Cell::of(value);
  if (!finished(value, *loop)) return loop;
  basic.stack.pop();
  return nullptr;
}

[[gnu::noinline]] Instruction* next_in_full(Instruction* instruction, vm::Vm& processor) {
  processor.current = instruction;
  Frame* loop = vm::call<step_loop>(instruction, processor);
  return loop != nullptr ? repeat_loop(*loop, instruction, processor) : processor.next(instruction);
}

/// The usual case: it is the innermost loop's.
Instruction* next(Instruction* instruction, vm::Vm& processor, vm::Forwarded /*forwarded*/) {
  ControlStack& stack = static_cast<Runtime&>(processor).stack;
  Frame& loop = stack.top();
  if (loop.closer != static_cast<Cell*>(instruction->inputs[0])->as<Address>() || loop.code == nullptr)
      [[unlikely]]
    return next_in_full(instruction, processor);
  Cell& counter = loop.counter->value;
  if (loop.count.follows(counter)) [[likely]] {
    if (loop.count.step(counter)) [[likely]]
      return processor.jump(instruction, loop.code);
    stack.pop();
    return processor.next(instruction);
  }
  const Maybe<Single> value = mbf::quick_add(counter.as<Single>(), loop.step);
  if (!value || loop.step.value == 0 || finished(*value, loop)) return next_in_full(instruction, processor);
  counter = Cell::of(*value);
  return processor.jump(instruction, loop.code);
}

void emit_next(Compiler& compiler, Cursor closer, Scalar* counter) {
  compiler.charge(step_cost);
  compiler.emit({next}, {compiler.constant(compiler.address_of(closer)), compiler.constant(counter)});
}

void bare_next(Compiler& compiler, const Node& node) { emit_next(compiler, node.begin, nullptr); }

void named_next(Compiler& compiler, const Node& node) {
  Scalar& counter = meet_counter(compiler, node.text());
  compiler.charge(naming_cost - (counter.type == Type::Integer ? integer_saving : 0));
  emit_next(compiler, node.begin, &counter);
}

// ---- WHILE and WEND ----

Frame* find_while(Runtime& basic, Address closer) {
  return basic.stack.find_loop(
      [&](const Frame& frame) { return frame.kind == Frame::Kind::While && frame.closer == closer; });
}

void drop_while(Runtime& basic, Address closer) {
  if (const Frame* old = find_while(basic, closer)) {
    basic.stack.unwind_to(*old);
    basic.stack.pop();
  }
}

void open_while(Runtime& basic, Address closer, Position start, int distance) {
  Frame& frame = basic.stack.push(Frame::Kind::While);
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

Instruction* wend(Instruction* instruction, vm::Vm& processor, vm::Forwarded /*forwarded*/) {
  auto& basic = static_cast<Runtime&>(processor);
  basic.current = instruction;
  const Frame* loop = vm::call<find_while>(instruction, processor);
  // The original misjudges the size of a FOR frame here, and so cannot see past one.
  const auto is_for = [&](const Frame& frame) { return &frame == loop || frame.kind == Frame::Kind::For; };
  if (loop == nullptr || basic.stack.find_loop(is_for) != loop) throw BasicError{Fault::WendWithoutWhile};
  basic.stack.unwind_to(*loop);
  basic.stack.pop();
  if (loop->code == nullptr) return processor.transfer(instruction, loop->resume);
  return processor.jump(instruction, loop->code);
}

void end_while(Compiler& compiler, const Node& node) {
  compiler.emit({.handler = wend, .transfers = true}, {compiler.constant(compiler.address_of(node.begin))});
}

}  // namespace

void add_matched_loops(Vocabulary& words) {
  const auto step = word("STEP") >> expression >> compiles<like_counter<3>>() | implied_number<1>();
  words.add_statement(
      {"FOR", "FOR variable=first TO last [STEP step]", "Repeats up to NEXT, perhaps not even once.",
       "FOR I=1 TO 3:PRINT I:NEXT"},
      rule(is<Flow::For> >> scalar_target >> equals >> expression >> compiles<counter_type>() >> word("TO") >>
           expression >> compiles<like_counter<2>>() >> step >> end >> compiles<for_loop>()));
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
