// DEF FN. A function is a variable whose value is the address of its definition.
#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {
namespace {

/// What a call takes of the original's stack, which is what ends a runaway recursion.
constexpr int call_size = 21;

void define(Runtime& basic, Scalar& function, Address definition) {
  if (function.address == 0) basic.variables.create(function);
  if (basic.in_direct_mode()) throw BasicError{Fault::IllegalDirect};
  basic.memory.set_word(function.address, definition);
}

void def(Compiler& compiler, const Node& node) {
  compiler.emit(operation<define>, {Compiler::reference(function_named(compiler, compiler.pop())),
                                    compiler.constant(compiler.address_of(skip_blanks(node.end)))});
}

void discard(Compiler& compiler) { compiler.pop(); }

void add_parameter(Compiler& compiler, const Node& node) {
  compiler.function->parameters.push_back({compiler.name(node.text())});
}

struct Call {
  Scalar* callee;
  std::vector<Operand> arguments;
  std::optional<Address> definition = {};  ///< When it was last called.
  Function* function = nullptr;
};

[[gnu::noinline]] void find_definition(Runtime& basic, Call& call) {
  static const syntax::Rule body = rule(
      -('(' >> Term{scan::name, vm::compiles<add_parameter>} % ',' >> ')') >> equals >> expression >> end);
  if (call.callee->address == 0) basic.variables.create(*call.callee);
  const Address definition = basic.memory.word(call.callee->address);
  if (definition == 0) throw BasicError{Fault::UndefinedFunction};
  call.function = &compiled_function(basic, definition, call.callee->type, body);
  if (call.function->parameters.size() != call.arguments.size()) throw BasicError{Fault::Syntax};
  call.definition = definition;
}

[[gnu::noinline]] void pass_converted(Runtime& basic, const Operand& argument,
                                      Function::Parameter& parameter) {
  parameter.value = basic.convert(argument.cell(), argument.type, parameter.name.type);
  if (parameter.name.type != Type::String) return;
  const String own{parameter.descriptor.data()};
  basic.strings.assign(own, parameter.value.as<String>());
  parameter.value = Cell::of(own);
  basic.parameters.push_back(own);
}

Cell call(Runtime& basic, Call& call) {
  if (call.callee->address == 0 || call.definition != basic.memory.word(call.callee->address)) [[unlikely]]
    find_definition(basic, call);
  Function& function = *call.function;

  const std::size_t outer_strings = basic.parameters.size();
  // Last first, the order in which intermediate strings must be used up.
  for (std::size_t i = call.arguments.size(); i-- > 0;) {
    Function::Parameter& parameter = function.parameters[i];
    const Operand& argument = call.arguments[i];
    if (argument.type == parameter.name.type && argument.type != Type::String) {
      parameter.value = argument.cell();
    } else {
      pass_converted(basic, argument, parameter);
    }
  }

  Cell result;
  {
    const ControlStack::Claim room(basic.stack, call_size);
    result = basic.evaluate(*function.body);
  }
  if (call.callee->type == Type::String && !basic.strings.is_temporary(result.as<String>())) {
    result = Cell::of(basic.strings.part(result.as<String>(), 0, result.as<String>().length()));
  }
  if (basic.parameters.size() != outer_strings) basic.parameters.resize(outer_strings);
  return result;
}

void fn(Compiler& compiler) {
  std::vector<Operand> arguments = compiler.pop_list();
  Scalar& callee = function_named(compiler, compiler.pop());
  Call& site = compiler.keep(Call{&callee, std::move(arguments)});
  compiler.push(compiler.emit(operation<call>.giving(callee.type), {Compiler::reference(site)}));
}

}  // namespace

Scalar& function_named(Compiler& compiler, const Operand& name) {
  Name function = compiler.name(name.text);
  function.function = true;
  return compiler.basic.variables.scalar(function);
}

// The body is not looked at until it is called, and takes the default types of that time.
Function& compiled_function(Runtime& basic, Address definition, Type type, const syntax::Rule& body) {
  Function& function = basic.functions[definition];
  if (function.body) return function;
  Compiler compiler(basic);
  compiler.function = &function;
  Operand result = compiler.constant(Cell{});
  try {
    compiler.compile_phrase(basic.memory.at(definition), body);
    result = compiler.convert(compiler.pop(), type);
  } catch (const vm::CompileError& refusal) {
    compiler.emit_trap(refusal);
  }
  function.body = compiler.finish_expression(result);
  return function;
}

void add_user_functions(Vocabulary& words) {
  // DEF creates a variable for each parameter, which no call uses.
  const auto parameters = '(' >> (outline::parameter[scalar_target] >> compiles<discard>()) % ',' >> ')';
  words.add_statement({"DEF", "DEF FNname[(parameter,...)]=expression  or  DEF USR[digit]=address",
                       "Defines a function, or says where a USR routine is.", "DEF FNH(A,B)=SQR(A*A+B*B)"},
                      rule(word("FN") >> is<Flow::Passive> >> function_follows >> outline::sets[name] >>
                           compiles<def>() >> -parameters >> unparsed<>));
  words.add_function({"FN", "FNname[(argument,...)]", "Calls a function that DEF has defined.",
                      "DEF FNS(X)=X*X:PRINT FNS(9)"},
                     rule(function_follows >> name >> -('(' >> expression % ',' >> ')') >> compiles<fn>()));
}

}  // namespace typein::microsoft
