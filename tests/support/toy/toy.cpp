#include "support/toy/toy.hpp"

#include <algorithm>
#include <array>

#include "syntax/rules.hpp"
#include "vm/compiler.hpp"
#include "vm/pairs.hpp"

namespace typein::toy {
namespace {

using syntax::Cursor;
using syntax::Node;
using vm::operation;
using vm::Position;

const vm::Pairs& pairs();

class Machine : public vm::Vm {
 public:
  explicit Machine(const std::string& program) : Vm(pairs()), text(program.begin(), program.end()) {
    text.push_back('\n');
  }

  std::vector<std::uint8_t> text;
  std::array<vm::Cell, 26> variables;
  Run result;

 private:
  std::unique_ptr<vm::Chunk> compile(Position start) override;
  Position find_line(std::uint16_t number) override {
    auto at = text.begin();
    for (int line = 1; line < number && at != text.end(); ++line) at = std::find(at, text.end(), '\n') + 1;
    if (at == text.end()) throw BasicError{Fault::UndefinedLine};
    return {static_cast<Address>(at - text.begin()), number};
  }
  void forget_code() override {}
  void spend(std::int64_t t_states) override { result.time += t_states; }
  std::int64_t safepoint() override {
    ++result.safepoints;
    if (result.time >= time_limit) throw BasicError{Fault::Break};
    return safepoint_interval;
  }
};

// ---- What the run does ----

int add(Machine& machine, int a, int b) {
  ++machine.result.full_additions;
  return a + b;
}
Maybe<int> quick_add(Machine& /*machine*/, int a, int b) {
  if (a + b > largest_quick_sum) return std::nullopt;
  return a + b;
}
Maybe<int> narrow_add(Machine& machine, int a, int b) {
  if (a + b > largest_narrow_sum) return std::nullopt;
  ++machine.result.narrow_additions;
  return a + b;
}
int subtract(int a, int b) noexcept { return a - b; }
int multiply(int a, int b) noexcept { return a * b; }
int divide(int a, int b) {
  if (b == 0) throw BasicError{Fault::DivisionByZero};
  return a / b;
}
int negate(int a) noexcept { return -a; }
bool less(int a, int b) noexcept { return a < b; }
bool is_true(int a) noexcept { return a != 0; }
int truth(bool answer) { return answer ? 1 : 0; }

void print(Machine& machine, int value) { machine.result.output += std::to_string(value) + ' '; }
void poke(Machine& machine, int offset, int code) {
  machine.text.at(offset) = code;
  machine.invalidate();
}
vm::Transfer stop() { return std::nullopt; }

constexpr std::array paired_jumps{&vm::jump_if<true, less>};

const vm::Pairs& pairs() {
  return vm::PairsOf<paired_jumps, vm::Calculation<add, quick_add, narrow_add>,
                     vm::Calculation<add, quick_add>>::table;
}

// ---- What the compiler does ----

class Compiler : public vm::Compiler {
 public:
  explicit Compiler(Machine& owner) : vm::Compiler(owner, owner.text.data()), machine(owner) {}

  vm::Operand convert(const vm::Operand& operand, vm::Type /*type*/) override { return operand; }

  Machine& machine;
  Position next_line;

 private:
  Position compile_statement(Position position) override {
    if (position.address == machine.text.size()) {
      emit(operation<stop>);
      return position;
    }
    announce_statement();
    charge(statement_time);
    Cursor at = text_at(position.address);
    const Cursor end = std::find(at, text_at(machine.text.size()), '\n');
    next_line = {address_of(end + 1), static_cast<std::uint16_t>(position.line + 1)};
    syntax::Parser parser(grammar(), at, end);
    const bool parsed = parser.statement(at) && parser.peek(at) == 0;
    translate(parser.nodes());
    if (!parsed) throw vm::CompileError{Fault::Syntax, parser.furthest()};
    return next_line;
  }
};

std::unique_ptr<vm::Chunk> Machine::compile(Position start) {
  std::unique_ptr<vm::Chunk> chunk = Compiler(*this).compile(start);
  ++result.chunks;
  result.instructions += static_cast<int>(chunk->code.size());
  return chunk;
}

void push_number(Compiler& compiler, const Node& node) {
  compiler.push(compiler.constant(std::stoi(std::string(node.text()))));
}
void push_variable(Compiler& compiler, const Node& node) {
  compiler.push(
      {&compiler.machine.variables.at(*node.begin - 'a'), vm::Type::Raw, vm::Operand::Kind::Variable});
}
void compare(Compiler& compiler) { compiler.apply(vm::comparison<truth, less>); }
void assign(Compiler& compiler) {
  const vm::Operand value = compiler.pop();
  compiler.move(compiler.pop().cell(), value);
}
void go_to(Compiler& compiler) {
  compiler.jump(vm::LineNumber{static_cast<std::uint16_t>(compiler.pop().cell().as<int>())});
}
void branch(Compiler& compiler) {
  compiler.jump_unless(compiler.pop(), vm::comparison<truth, is_true>, compiler.next_line);
}
void poke_text(Compiler& compiler) {
  compiler.apply(operation<poke>);
  compiler.request_checkpoint();
}

// ---- The grammar ----

Cursor skip_blanks(Cursor at, Cursor end) {
  return std::find_if(at, end, [](std::uint8_t c) { return c != ' '; });
}
Cursor scan_number(Cursor at, Cursor end) {
  const Cursor after = std::find_if(at, end, [](std::uint8_t c) { return c < '0' || c > '9'; });
  return after == at ? nullptr : after;
}
Cursor scan_name(Cursor at, Cursor end) { return at < end && *at >= 'a' && *at <= 'z' ? at + 1 : nullptr; }

syntax::Grammar make_grammar() {
  using syntax::expression, syntax::rule, syntax::Then, vm::applies, vm::compiles;
  const syntax::Lexeme number(scan_number, compiles<push_number>);
  const syntax::Lexeme name(scan_name, compiles<push_variable>);
  const syntax::Phrase statement([](syntax::Parser& parser, Cursor& at) { return parser.statement(at); });

  syntax::Keywords keywords;
  keywords.add('L', rule(name >> '=' >> expression >> Then{compiles<assign>}));
  keywords.add('?', rule(expression >> Then{applies<operation<print>>}));
  keywords.add('G', rule(number >> Then{compiles<go_to>}));
  keywords.add('I', rule(expression >> Then{compiles<branch>} >> statement));
  keywords.add('P', rule(expression >> ',' >> expression >> Then{compiles<poke_text>}));
  return {.skip_blanks = skip_blanks,
          .statement = [keywords](syntax::Parser& parser, Cursor& at) { return keywords.parse(parser, at); },
          .operand = rule(number | name | ('(' >> expression >> ')')),
          .prefix = {{'-', 4, applies<operation<negate>>}},
          .infix = {{'<', 1, compiles<compare>},
                    {'+', 2, applies<operation<add, quick_add, narrow_add>>},
                    {'-', 2, applies<operation<subtract>>},
                    {'*', 3, applies<operation<multiply>>},
                    {'/', 3, applies<operation<divide>>}}};
}

}  // namespace

const syntax::Grammar& grammar() {
  static const syntax::Grammar made = make_grammar();
  return made;
}

Run run(const std::string& program, Watcher watcher) {
  Machine machine(program);
  const auto note_line = [&](Position statement) { machine.result.lines.push_back(statement.line); };
  if (watcher == Watcher::Observer) machine.observe(note_line);
  const auto note_test = [&](vm::Branch branch) {
    machine.result.tests.emplace(branch.line, branch.way == vm::Branch::if_true);
  };
  if (watcher == Watcher::Probes) machine.cover(note_line, note_test);
  try {
    machine.run({.line = 1});
  } catch (const BasicError& error) {
    machine.result.fault = error.fault;
    machine.result.fault_offset = machine.current->mark;
  }
  return machine.result;
}

}  // namespace typein::toy
