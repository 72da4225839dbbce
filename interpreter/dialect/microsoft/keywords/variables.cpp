// Constants, variables and arrays: LET, DIM, ERASE, SWAP, OPTION BASE and the DEFtype statements.
#include <algorithm>

#include "base/text.hpp"
#include "dialect/microsoft/keywords/rules.hpp"
#include "number/mbf/parse.hpp"

namespace typein::microsoft {
namespace {

using Kind = Operand::Kind;
using Cells = std::vector<const Cell*>;

// ---- Constants ----

/// A number that is stored as it was typed, except that the sign of an exponent has become a token.
std::string typed_number(const Lexicon& lexicon, Cursor at) {
  std::string text;
  for (;; ++at) {
    const Token c = lexicon.token(at);
    if (c == token::Plus || c == token::Minus) {
      if (!trim_back(text).ends_with('E') && !trim_back(text).ends_with('D')) return text;
      text += c == token::Plus ? '+' : '-';
    } else if (std::string_view("0123456789 .ED!#%").find(static_cast<char>(*at)) != npos) {
      text += static_cast<char>(c);
    } else {
      return text;
    }
  }
}

// Even where numbers are packed, digits stay as they are after a name and a blank. There a point cannot
// start a number.
Cursor scan_number(const Profile& profile, Cursor at) {
  if (profile.lexicon.has_constant(at)) return at + token_length(*at);
  if (!is_digit(*at) && (*at != '.' || profile.lexicon.rules.format.packs_numbers)) return nullptr;
  const std::string text = typed_number(profile.lexicon, at);
  try {
    mbf::NoAlarm quiet;
    return at + std::max<std::size_t>(1, profile.arithmetic.read(text, Type::Real, quiet).length);
  } catch (const BasicError&) {
    return at + text.size();
  }
}

Operand number_constant(Compiler& compiler, Cursor at) {
  switch (*at) {
    case token::Single: return compiler.constant(Single::load(at + 1));
    case token::Double: return compiler.constant(Double::load(at + 1));
    case token::LineNumber:
    case token::LinePointer: return compiler.constant_of(Type::Real, word_at(at + 1));
    case token::Byte: return compiler.constant_of(Type::Integer, at[1]);
    case token::Octal:
    case token::Hexadecimal:
    case token::Integer:
      return compiler.constant_of(Type::Integer, static_cast<std::int16_t>(word_at(at + 1)));
    default: return compiler.constant_of(Type::Integer, *at - token::Zero);
  }
}

void push_number_constant(Compiler& compiler, const Node& node) {
  compiler.begin_operand();
  if (is_constant(*node.begin)) return compiler.push(number_constant(compiler, node.begin));
  try {
    mbf::NoAlarm quiet;
    const Reading number =
        compiler.basic.arithmetic.read(typed_number(compiler.basic.lexicon, node.begin), Type::Real, quiet);
    if (number.overflowed) compiler.refuse(Fault::Overflow);
    compiler.push({compiler.constant(number.value).input, number.type});
  } catch (const BasicError& error) {
    compiler.refuse(error.fault);
  }
}

// ---- Scalars ----

void create(Runtime& basic, Scalar& scalar) {
  if (scalar.address != 0) return basic.note_redundant();
  basic.variables.create(scalar);
}

Operand slot_of(Compiler& compiler, const Name& name) {
  if (compiler.function != nullptr) {
    for (Function::Parameter& parameter : compiler.function->parameters) {
      if (parameter.name == name) return {&parameter.value, name.type, Kind::Variable};
    }
  }
  return {&compiler.basic.variables.scalar(name).value, name.type, Kind::Variable};
}

// Reading a variable does not create it.
void scalar_value(Compiler& compiler) {
  const Operand slot = slot_of(compiler, compiler.name(compiler.pop().text));
  compiler.begin_operand();
  compiler.push(slot);
}

void scalar_place(Compiler& compiler) {
  Scalar& scalar = compiler.created_scalar(compiler.pop().text);
  compiler.push({&scalar.value, scalar.type, Kind::Variable, &scalar});
}

// ---- Elements ----

int subscript(const Runtime& basic, Single number) {
  const int whole = basic.to_integer(number);
  if (whole < 0) throw BasicError{Fault::InvalidArgument};
  return whole;
}

std::vector<int> subscripts(const Runtime& basic, const Cells& cells) {
  std::vector<int> list;
  for (const Cell* cell : cells) list.push_back(subscript(basic, cell->as<Single>()));
  return list;
}

Place locate(Runtime& basic, Array& array, const Cells& cells) {
  return {basic.variables.element(array, subscripts(basic, cells))};
}

constexpr const vm::Operation& place_1 = operation<locate_1, quick_locate_1<>>;
constexpr const vm::Operation& place_2 = operation<locate_2, quick_locate_2>;

struct ElementOperations {
  Encoding encoding;
  vm::Operation get, set, get_1, get_2, set_1, set_2;
};

template <Type type, NumberFormat format = NumberFormat::FourBytes,
          class Of = Element<Encoding{type, format}>>
constexpr ElementOperations operations_on{{type, format},
                                          operation<Of::get>.giving(type),
                                          operation<Of::set>,
                                          operation<Of::One::get, Of::One::quick_get>.giving(type),
                                          operation<Of::Two::get, Of::Two::quick_get>.giving(type),
                                          operation<Of::One::set, Of::One::quick_set>,
                                          operation<Of::Two::set, Of::Two::quick_set>};

const ElementOperations& element_operations(const Compiler& compiler, Type type) {
  constexpr NumberFormat five = NumberFormat::FiveBytes;
  static constexpr std::array all{operations_on<Type::Integer>,       operations_on<Type::Real>,
                                  operations_on<Type::Double>,        operations_on<Type::String>,
                                  operations_on<Type::Integer, five>, operations_on<Type::Real, five>,
                                  operations_on<Type::String, five>};
  return *std::ranges::find(all, compiler.basic.variables.encoding(type), &ElementOperations::encoding);
}

/// An array's name and subscripts, taken off the compiler's stack.
struct Subscripted {
  explicit Subscripted(Compiler& compiler)
      : indices(compiler.pop_list()),
        array(compiler.basic.variables.array(compiler.name(compiler.pop().text))) {}

  Operand list(Compiler& compiler) const {
    Cells cells;
    for (const Operand& index : indices) cells.push_back(&index.cell());
    return Compiler::reference(compiler.keep(std::move(cells)));
  }

  /// Emits `one` or `two` if there are that many subscripts.
  std::optional<Operand> emit(Compiler& compiler, const vm::Operation& one, const vm::Operation& two) const {
    if (indices.size() == 1) return compiler.emit(one, {Compiler::reference(array), indices[0]});
    if (indices.size() == 2) return compiler.emit(two, {Compiler::reference(array), indices[0], indices[1]});
    return std::nullopt;
  }

  Operand place(Compiler& compiler) const {
    const auto quick = emit(compiler, place_1, place_2);
    Operand place =
        quick ? *quick : compiler.emit(operation<locate>, {Compiler::reference(array), list(compiler)});
    place.type = array.name.type;
    place.kind = Kind::Place;
    return place;
  }

  std::vector<Operand> indices;
  Array& array;
};

void element_place(Compiler& compiler) { compiler.push(Subscripted(compiler).place(compiler)); }

void element_value(Compiler& compiler) {
  const Subscripted element(compiler);
  const ElementOperations& operations = element_operations(compiler, element.array.name.type);
  const std::optional<Operand> quick = element.emit(compiler, operations.get_1, operations.get_2);
  compiler.push(quick ? *quick : compiler.value_of(element.place(compiler)));
}

// ---- Statements ----

void assign_string(Runtime& basic, String variable, String value) { basic.strings.assign(variable, value); }
bool quick_assign_string(Runtime& basic, String variable, String value) {
  return basic.strings.quick_assign(variable, value);
}

void let(Compiler& compiler) {
  const Operand value = compiler.pop();
  compiler.assign(compiler.pop(), value);
}

void dimension(Runtime& basic, Array& array, const Cells& cells) {
  basic.variables.dimension(array, subscripts(basic, cells));
}

void dim(Compiler& compiler) {
  const Subscripted bounds(compiler);
  compiler.emit(operation<dimension>, {Compiler::reference(bounds.array), bounds.list(compiler)});
}

void erase_array(Runtime& basic, Array& array) { basic.variables.erase(array); }

void erase(Compiler& compiler) {
  Array& array = compiler.basic.variables.array(compiler.name(compiler.pop().text));
  compiler.emit(operation<erase_array>, {Compiler::reference(array)});
}

Cell copy_of(Cell value) noexcept { return value; }
void swap_strings(String a, String b) {
  std::swap_ranges(a.descriptor, a.descriptor + sizeof(Descriptor), b.descriptor);
}

/// Making the second variable moves the arrays, in which the first may lie, so the original refuses that.
Address arrays_address(Runtime& basic) noexcept { return basic.layout.arrays; }
void require_arrays_at(Runtime& basic, Address address) {
  if (basic.layout.arrays != address) throw BasicError{Fault::InvalidArgument};
}

void exchange_values(Compiler& compiler) {
  const Operand second = compiler.pop();
  const Operand arrays = compiler.pop();
  const Operand first = compiler.pop();
  if (first.type != second.type) compiler.refuse(Fault::TypeMismatch);
  compiler.emit(operation<require_arrays_at>, {arrays});
  if (first.type == Type::String) {
    compiler.emit(operation<swap_strings>, {first, second});
    return;
  }
  Operand saved = compiler.emit(operation<copy_of>.giving(first.type), {compiler.value_of(first)});
  saved.kind = Kind::Variable;
  compiler.assign(first, compiler.value_of(second));
  compiler.assign(second, saved);
}

void require_free_base(const Runtime& basic) {
  if (basic.has_option_base || basic.variables.has_arrays()) throw BasicError{Fault::DuplicateDefinition};
}

void claim_option_base(Runtime& basic) {
  if (!basic.profile.habits.repeats_option_base) require_free_base(basic);
}

void set_option_base(Runtime& basic, int base) {
  if (base != basic.variables.base) require_free_base(basic);
  basic.variables.base = base;
  basic.has_option_base = true;
}

Cursor scan_letter(Cursor at, Cursor /*end*/) { return is_upper(*at) ? at + 1 : nullptr; }
void push_letter(Compiler& compiler, const Node& node) {
  compiler.push(compiler.constant(node.text().front()));
}

void set_default_type(Runtime& basic, char first, char last, Type type) {
  if (last < first) throw BasicError{Fault::Syntax};
  for (char letter = first; letter <= last; ++letter) {
    if (std::exchange(basic.default_types[letter], type) != type) basic.invalidate();
  }
}

template <char sign>
void note_default_sign(Outliner& outliner, const Node& range) {
  const std::string_view text = trim_back(range.text());
  if (text.empty() || !is_upper(text.front()) || !is_upper(text.back())) return;
  for (char letter = text.front(); letter <= text.back(); ++letter)
    outliner.declared_signs.at(letter - 'A') = sign;
}

template <Type type, char sign>
syntax::Rule default_types() {
  constexpr Lexeme letter{scan_letter, vm::compiles<push_letter>};
  const auto range = letter >> (word("-") >> letter | compiles<push_copy>());
  return rule((notes<note_default_sign<sign>>[range] >> implied<type>() >> does<set_default_type>()) % ',' >>
              disturbs);
}

template <std::string_view LineFormat::*brackets>
Cursor scan_bracket(const Profile& profile, Cursor at) {
  return (profile.lexicon.rules.format.*brackets).find(static_cast<char>(*at)) != npos ? at + 1 : nullptr;
}

bool parse_assignment(syntax::Parser& parser, Cursor& at) {
  return Vocabulary::of(parser).assignment(parser, at);
}

constexpr auto in_brackets = Term{scan_bracket<&LineFormat::opening_brackets>} >> number % ',' >>
                             Term{scan_bracket<&LineFormat::closing_brackets>};

}  // namespace

Place locate_1(Runtime& basic, Array& array, Single index) {
  return {basic.variables.element(array, std::array{subscript(basic, index)})};
}

Place locate_2(Runtime& basic, Array& array, Single row, Single column) {
  return {basic.variables.element(array, std::array{subscript(basic, row), subscript(basic, column)})};
}

void push_string_constant(Compiler& compiler, const Node& node) {
  // In the original each of these takes a place among the intermediate results.
  if (compiler.waiting_constants() >= compiler.basic.layout.workspace.most_temporaries)
    compiler.refuse(Fault::StringTooComplex);
  compiler.begin_operand();
  const std::string_view rest = node.text().substr(1);
  const String string{compiler.keep(Descriptor{}).data()};
  string.describe(std::min(rest.size(), rest.find('"')), compiler.address_of(node.begin + 1));
  compiler.push(compiler.constant(string));
}

void push_name(Compiler& compiler, const Node& node) {
  compiler.push({.kind = Kind::Name, .text = node.text()});
}

bool parse_target(syntax::Parser& parser, Cursor& at) {
  return syntax::parse(
      outline::sets[name] >> (in_brackets >> compiles<element_place>() | compiles<scalar_place>()), parser,
      at);
}

bool parse_scalar_target(syntax::Parser& parser, Cursor& at) {
  return syntax::parse(outline::sets[notes<note::name<false>>[bare_name]] >> compiles<scalar_place>(), parser,
                       at);
}

bool parse_existing_variable(syntax::Parser& parser, Cursor& at) {
  // Whoever has a variable's address can set it.
  return syntax::parse(outline::sets[name] >> (in_brackets >> compiles<element_place>() | eps), parser, at);
}

Scalar& Compiler::created_scalar(std::string_view text) {
  Scalar& scalar = basic.variables.scalar(name(text));
  if (scalar.address == 0) emit(operation<create>, {reference(scalar)});
  return scalar;
}

Operand Compiler::value_of(const Operand& target) {
  if (target.kind == Kind::Place) return emit(element_operations(*this, target.type).get, {target});
  return {target.input, target.type, Kind::Variable};
}

void Compiler::assign(const Operand& target, const Operand& value) {
  const Operand converted = as_stored(value, target.type);
  if (target.type == Type::String) {
    emit(operation<assign_string, quick_assign_string>, {target, converted});
  } else if (target.kind == Kind::Place) {
    const ElementOperations& operations = element_operations(*this, target.type);
    if (!fuse(target, place_1, operations.set_1, {converted}) &&
        !fuse(target, place_2, operations.set_2, {converted}))
      emit(operations.set, {target, converted});
  } else {
    move(target.cell(), converted);
  }
}

void add_variables(Vocabulary& words) {
  words.value = rule(notes<note::number>[Term{scan_number, vm::compiles<push_number_constant>}] |
                     Lexeme{scan::string, vm::compiles<push_string_constant>} |
                     name >> (in_brackets >> compiles<element_value>() | compiles<scalar_value>()));
  words.assignment = rule(target >> equals >> outline::assigned[expression] >> compiles<let>());

  words.add_statement({"LET", "[LET] variable=expression", "Assigns a value.", "LET A=A+1"},
                      parse_assignment);
  words.add_statement(
      {"DIM", "DIM name(highest,...),...", "Makes arrays. Without it, subscripts go up to 10.",
       "DIM B(7,7),N$(20)"},
      rule((outline::names[name] >> (in_brackets >> compiles<dim>() | compiles<scalar_place>())) % ','));
  words.add_statement({"ERASE", "ERASE array,...", "Removes arrays, so that DIM can make them again.",
                       "DIM A(5):ERASE A:DIM A(50)"},
                      rule((outline::names[name] >> compiles<erase>()) % ','));
  words.add_statement(
      {"SWAP", "SWAP variable,variable", "Exchanges two values of one type.", "A=1:B=2:SWAP A,B"},
      rule(target >> does<arrays_address>() >> ',' >> target >> compiles<exchange_values>()));
  words.add_statement(
      {"OPTION", "OPTION BASE 0 or 1", "Sets the lowest subscript of arrays.", "OPTION BASE 1"},
      rule(lit('B') >> 'A' >> 'S' >> 'E' >> does<claim_option_base>() >>
           ('0' >> implied<0>() | '1' >> implied<1>()) >> does<set_option_base>()));
  words.add_statement(
      {"DEFINT", "DEFINT letter[-letter],...", "Makes names with those initials integers.", "DEFINT I-N"},
      default_types<Type::Integer, '%'>());
  words.add_statement({"DEFSNG", "DEFSNG letter[-letter],...",
                       "Makes names with those initials single precision.", "DEFSNG A-H"},
                      default_types<Type::Real, '!'>());
  words.add_statement({"DEFDBL", "DEFDBL letter[-letter],...",
                       "Makes names with those initials double precision.", "DEFDBL D,X-Z"},
                      default_types<Type::Double, '#'>());
  words.add_statement(
      {"DEFSTR", "DEFSTR letter[-letter],...", "Makes names with those initials strings.", "DEFSTR S"},
      default_types<Type::String, '$'>());
}

}  // namespace typein::microsoft
