// DEF FN and FN. A definition counts wherever it stands, and holds its own arguments.
#include "dialect/sinclair/keywords/rules.hpp"
#include "dialect/sinclair/statements.hpp"

namespace typein::sinclair {
namespace {

constexpr int definition_search_cost = 600;  ///< T-states for each statement above the definition.

// ---- DEF FN ----

/// Once the line has been entered, five bytes are hidden here.
Cursor scan_room(Cursor at, Cursor end) {
  return *at == code::number && end - at > hidden_size ? at + hidden_size : at;
}
void make_room(Compiler& compiler, const Node& node) { compiler.hide(node.end, Number()); }

void check_body(Compiler& compiler) {
  const Operand body = compiler.pop();
  compiler.convert(body, compiler.pop().cell().as<Type>());
}

// ---- FN ----

/// A call, as the compiler gathers it.
struct Call {
  Type type = Type::Real;
  Address list = 0;  ///< Of the parameters, which is what DEFADD gets. Zero if there is no definition.
  Address list_end = 0;
  std::vector<Parameter> parameters = {};
  std::size_t arguments = 0;
  const Formula* body = nullptr;
};

void find_definition(Compiler& compiler, char letter, Call& call) {
  const Memory& memory = compiler.basic.memory;
  const Program& program = compiler.basic.program;
  const Cursor base = memory.at(0);
  const Cursor end = base + Memory::size;
  Address from = memory.word(sysvar::prog) - 1;
  while (const std::optional<Address> found = search_program(memory, from, Token::DefFn)) {
    const Cursor name = skip_blanks(base + *found, end);
    Cursor at = skip_blanks(name + 1, end);
    if (to_lower(static_cast<char>(*name)) == letter && (*at == '$') == (call.type == Type::String)) {
      if (*at == '$') at = skip_blanks(at + 1, end);
      call.list = skip_blanks(at + 1, end) - base;
      call.parameters = parameters_at(memory, call.list, &call.list_end);
      compiler.charge(definition_search_cost *
                      static_cast<int>(program.lines().size() - program.lines_after(call.list).size()));
      return;
    }
    at = end_of_statement(name, end);
    if (at == end) return;
    from = at - base;
  }
}

void fail(Fault fault) { throw BasicError{fault}; }

// Whether there is such a function is no matter of syntax, so it is not refused while compiling.
void emit_failure(Compiler& compiler, Fault fault) {
  compiler.emit(operation<fail>, {compiler.constant(fault)});
}

void begin_call(Compiler& compiler) {
  Call& call = compiler.keep(Call{compiler.pop().cell().as<Type>()});
  const char letter = compiler.pop().cell().as<char>();
  if (compiler.source != Source::Checked) find_definition(compiler, letter, call);
  if (call.list == 0) emit_failure(compiler, Fault::UndefinedFunction);
  compiler.need_strings();
  compiler.save_variables();
  compiler.push({.kind = Operand::Kind::Name, .subject = &call});
}

void pass_number(Runtime& basic, Address parameter, Number value) noexcept {
  value.store(basic.memory.at(parameter));
}

void pass_string(Runtime& basic, Address parameter, String value) {
  basic.memory.set_word(parameter + 1, basic.address_of(value));
  basic.memory.set_word(parameter + 3, value.size());
}

void pass_argument(Compiler& compiler) {
  const Operand argument = compiler.pop();
  Call& call = *static_cast<Call*>(compiler.peek().subject);
  const std::size_t index = call.arguments++;
  if (index >= call.parameters.size() || call.parameters[index].type != argument.type) {
    return emit_failure(compiler, Fault::ParameterMismatch);
  }
  compiler.emit(argument.type == Type::String ? operation<pass_string> : operation<pass_number>,
                {compiler.constant(call.parameters[index].value), argument});
}

const Formula& compiled_body(Runtime& basic, const Call& call) {
  if (const auto known = basic.functions.find(call.list); known != basic.functions.end())
    return known->second;
  const Cursor base = basic.memory.at(0);
  const Cursor end = base + Memory::size;
  const Cursor equals = skip_blanks(base + call.list_end + 1, end);
  return basic.functions[call.list] =
             compile_stored_formula(basic, std::min(equals + 1, end), call.parameters);
}

Cell evaluate(Runtime& basic, Call& call) {
  if (call.body == nullptr) call.body = &compiled_body(basic, call);
  const Address outer = basic.memory.word(sysvar::defadd);
  basic.memory.set_word(sysvar::defadd, call.list);
  basic.junk.reset();
  const Cell result = basic.evaluate(*call.body, call.type);
  basic.memory.set_word(sysvar::defadd, outer);
  return result;
}

void end_call(Compiler& compiler, const Node& node) {
  Call& call = *static_cast<Call*>(compiler.pop().subject);
  // With no arguments at all, the machine takes the closing bracket for the first.
  if (call.arguments != call.parameters.size())
    emit_failure(compiler, call.arguments == 0 ? Fault::Syntax : Fault::ParameterMismatch);
  compiler.push(compiler.emit(operation<evaluate>.giving(call.type), {Compiler::reference(call)}));
  compiler.allow_for_junk();
  // Its body may call machine code.
  compiler.note_formula(node.end);
  compiler.request_checkpoint();
}

Number number_parameter(Runtime& basic, Address value) noexcept {
  return Number::load(basic.memory.at(value));
}

String string_parameter(Runtime& basic, Address value) {
  return {basic.memory.at(basic.memory.word(value + 1)), basic.memory.word(value + 3)};
}

}  // namespace

std::optional<Operand> Compiler::parameter_value(const Reference& reference) {
  const auto found = std::ranges::find_if(parameters, [&](const Parameter& parameter) {
    return std::string_view(&parameter.letter, 1) == reference.name && parameter.type == reference.type;
  });
  if (found == parameters.end() || (reference.type == Type::Real && reference.has_brackets))
    return std::nullopt;
  if (reference.type == Type::Real) return emit(operation<number_parameter>, {constant(found->value)});
  const Operand whole = emit(operation<string_parameter>, {constant(found->value)});
  return reference.has_brackets ? emit(operation<slice>, {whole, Compiler::reference(reference.subscripts)})
                                : whole;
}

void add_user_functions(Vocabulary& words) {
  const auto typed_name =
      outline::notes<note_function_name>[letter >> ('$' >> implied<Type::String>() | implied<Type::Real>())];
  const auto parameter = outline::parameter[variable_name[Lexeme{scan::letter} >> -lit('$')]] >>
                         Lexeme{scan_room, vm::compiles<make_room>};
  words.add_definition(Token::DefFn,
                       rule(outline::is<outline::Kind::Passive> >> outline::sets[typed_name] >> '(' >>
                            -(parameter % ',') >> ')' >> '=' >> expression >> compiles<check_body>()),
                       {"DEF FN letter[$]([parameter,...])=expression",
                        "Defines a function, anywhere in the program.", "DEF FN h(a,b)=SQR (a*a+b*b)"});
  words.add_operand(
      Token::Fn,
      rule(typed_name >> '(' >> compiles<begin_call>() >>
           (&lit(')') | (expression >> compiles<pass_argument>()) % ',') >> ')' >> compiles<end_call>()),
      {"FN letter[$]([argument,...])", "Calls a function that DEF FN defines.",
       "DEF FN s(x)=x*x: PRINT FN s(9)"});
}

}  // namespace typein::sinclair
