// Variables, arrays and slices: reading them, LET and DIM.
#include <algorithm>
#include <cstring>

#include "dialect/zx/keywords/elements.hpp"

namespace typein::zx {
namespace {

using Kind = Operand::Kind;

// ---- Names ----

/// A letter, then letters and digits with any spaces between; or a letter and a dollar.
Cursor scan_name(Cursor at, Cursor end) {
  if (!is_letter(*at)) return nullptr;
  Cursor next = skip_blanks(++at, end);
  if (*next == '$') return next + 1;
  for (; next < end && (is_letter(*next) || is_digit(*next)); next = skip_blanks(at, end)) at = next + 1;
  return at;
}

/// Letter case and spaces do not count.
void add_name(outline::Builder& builder, const Node& node, const std::string& before, const char* after) {
  std::string spelling;
  for (Cursor at = node.begin; at < node.end; at += 1 + spectrum::operand_count(*at)) {
    if (*at >= ' ') spelling += static_cast<char>(*at);
  }
  std::string identity = upper_case(spelling);
  std::erase(identity, ' ');
  builder.add_name(node, before + identity + after, before + std::string(trim_back(spelling)) + after);
}

void push_reference(Compiler& compiler, Reference reference) {
  compiler.push({.kind = Kind::Name, .subject = &compiler.keep(std::move(reference))});
}

Reference& reference_of(const Operand& marker) { return *static_cast<Reference*>(marker.subject); }

void push_name(Compiler& compiler, const Node& node) {
  Reference reference;
  reference.text = node.begin;
  for (Cursor at = node.begin; at < node.end; at = skip_blanks(at + 1, node.end)) {
    if (*at == '$') reference.type = Type::String;
    if (*at != '$') reference.name += to_lower(static_cast<char>(*at));
    if (at + 1 < node.end && at[1] == ' ' && reference.name.size() > 1)
      reference.beginnings.push_back(reference.name);
  }
  push_reference(compiler, reference);
}

void open_brackets(Compiler& compiler) {
  Reference& reference = reference_of(compiler.peek());
  if (reference.name.size() > 1) compiler.refuse(Fault::Syntax);
  reference.has_brackets = true;
}

const Cell* take_bound(Compiler& compiler) {
  const Operand bound = compiler.pop();
  compiler.charge(&Costs::subscript);
  reference_of(compiler.peek()).bounds.push_back(bound);
  return &bound.cell();
}

void add_index(Compiler& compiler) {
  const Cell* index = take_bound(compiler);
  reference_of(compiler.peek()).subscripts.indices.push_back(index);
}

void add_range(Compiler& compiler) {
  Reference& reference = reference_of(compiler.peek());
  if (reference.type != Type::String) compiler.refuse(Fault::Syntax);
  reference.subscripts.has_range = true;
}

template <const Cell* Subscripts::*end>
void add_bound(Compiler& compiler) {
  const Cell* bound = take_bound(compiler);
  reference_of(compiler.peek()).subscripts.*end = bound;
}

// ---- Numbers ----

/// The machine takes the first variable whose name ends where this one does, or at a space in it.
Scalar& scalar_for(Variables& variables, const Reference& reference) {
  Scalar* first = &variables.scalar(reference.name);
  for (const std::string& beginning : reference.beginnings) {
    Scalar& other = variables.scalar(beginning);
    other.begins_another = true;
    if (other.address != 0 && (first->address == 0 || other.address < first->address)) first = &other;
  }
  return *first;
}

void require_scalar(Runtime& basic, Scalar& scalar) {
  if (scalar.address == 0) throw BasicError{Fault::VariableNotFound};
  basic.note_redundant();
}

void create(Runtime& basic, Scalar& scalar) {
  if (scalar.address != 0) return basic.note_redundant();
  basic.variables.create(scalar);
  if (scalar.begins_another) basic.invalidate();
}

void set_1(Runtime& basic, Array& array, const Subscripts& subscripts, Number /*index*/, Number value) {
  basic.model.stored(value).store(element(basic, array, subscripts));
}

template <bool has_integer_form>
[[gnu::always_inline]] inline bool quick_set_1(Runtime& basic, Array& array, const Subscripts& subscripts,
                                               Number index, Number value) {
  const Maybe<Place> place = quick_locate_1(basic, array, subscripts, index);
  if (place) store_at<has_integer_form>(*place, value);
  return static_cast<bool>(place);
}

template <bool has_integer_form>
void assign_element(Compiler& compiler, const Operand& target, const Operand& value) {
  if (!compiler.fuse(target, operation<element, quick_locate_1>,
                     operation<set_1, quick_set_1<has_integer_form>>, {value}))
    compiler.emit(operation<store_at<has_integer_form>>, {target, value});
}

/// Emits an operation on a subscripted variable, with the form that suits its number of bounds.
template <class Variable>
Operand emit_subscripted(Compiler& compiler, Variable& variable, const Reference& reference,
                         const vm::Operation& any, const vm::Operation& one, const vm::Operation& two) {
  const Operand subject = Compiler::reference(variable);
  const Operand all = Compiler::reference(reference.subscripts);
  const std::vector<Operand>& bounds = reference.bounds;
  const std::size_t indices = reference.subscripts.indices.size();
  if (bounds.size() == 1 && indices == 1 && !reference.subscripts.has_range)
    return compiler.emit(one, {subject, all, bounds[0]});
  if (bounds.size() == 2 && indices == (reference.type == Type::String ? 0 : 2)) {
    return compiler.emit(two, {subject, all, bounds[0], bounds[1]});
  }
  return compiler.emit(any, {subject, all});
}

// ---- Strings ----

String whole_string(Runtime& basic, Text& text) { return characters(basic, text, {}); }

[[gnu::always_inline]] inline Maybe<String> quick_range(Runtime& basic, Text& text, const Subscripts& /*all*/,
                                                        Number first, Number last) {
  const Maybe<String> string = plain_string(basic, text);
  const unsigned from = quick_offset(first);
  const unsigned to = quick_offset(last);
  if (!string || to >= string->size() || from > to) return std::nullopt;
  return string->part(from, to - from + 1);
}

Maybe<String> quick_character(Runtime& basic, Text& text, const Subscripts& all, Number index) {
  return quick_range(basic, text, all, index, index);
}

Operand emit_part(Compiler& compiler, const Reference& reference) {
  return emit_subscripted(compiler, compiler.runtime().variables.text(reference.name.front()), reference,
                          operation<characters>, operation<characters, quick_character>,
                          operation<characters, quick_range>);
}

void assign_string(Runtime& basic, Text& text, String value) {
  if (text.address != 0 && basic.variables.is_array(text))
    return overwrite(basic, whole_string(basic, text), value);
  basic.variables.assign(text, value.text());
}

/// For a value that was worked out, and whose parts take room until the statement ends.
void assign_new_string(Runtime& basic, Text& text, String value) {
  // The record's name and length, and the machine stack, which is deeper if there is an old record.
  const unsigned overhead = text.address == 0 ? 7 : 13;
  if (text.address == 0 || !basic.variables.is_array(text)) basic.require_room(value.size() + overhead);
  assign_string(basic, text, value);
}

void begin_slice(Compiler& compiler) {
  const Operand string = compiler.convert(compiler.pop(), Type::String);
  push_reference(compiler, {.name = "", .type = Type::String, .has_brackets = true, .sliced = string});
}

void end_slice(Compiler& compiler) {
  const Reference& range = reference_of(compiler.pop());
  compiler.push(compiler.emit(operation<slice>, {range.sliced, Compiler::reference(range.subscripts)}));
}

// ---- Values and targets ----

Operand variable_value(Compiler& compiler, const Reference& reference) {
  Variables& variables = compiler.runtime().variables;
  const char letter = reference.name.front();
  if (reference.type == Type::String) {
    if (reference.has_brackets) return emit_part(compiler, reference);
    return compiler.emit(operation<whole_string, plain_string>,
                         {Compiler::reference(variables.text(letter))});
  }
  if (reference.has_brackets) {
    return emit_subscripted(compiler, variables.array(letter), reference, operation<element_value>,
                            operation<element_value, quick_get<quick_locate_1, Number>>,
                            operation<element_value, quick_get<quick_locate_2, Number, Number>>);
  }
  Scalar& scalar = scalar_for(variables, reference);
  if (scalar.address == 0) compiler.emit(operation<require_scalar>, {Compiler::reference(scalar)});
  return {&scalar.value, Type::Real, Kind::Variable};
}

void push_value(Compiler& compiler) {
  const Reference& reference = reference_of(compiler.pop());
  const std::optional<Operand> parameter = compiler.parameter_value(reference);
  compiler.push(parameter ? *parameter : variable_value(compiler, reference));
}

Operand target_of(Compiler& compiler, Reference& reference) {
  Variables& variables = compiler.runtime().variables;
  const char letter = reference.name.front();
  if (!reference.has_brackets) {
    if (reference.type == Type::String)
      return {&variables.text(letter), Type::String, Kind::Variable, &reference};
    Scalar& scalar = scalar_for(variables, reference);
    return {&scalar.value, Type::Real, Kind::Variable, &scalar};
  }
  const Operand place =
      reference.type == Type::String
          ? emit_part(compiler, reference)
          : emit_subscripted(compiler, variables.array(letter), reference, operation<element>,
                             operation<element, quick_locate_1>, operation<element, quick_locate_2>);
  return {place.input, reference.type, Kind::Place, &reference};
}

void push_target(Compiler& compiler) {
  Reference& reference = reference_of(compiler.pop());
  compiler.push(target_of(compiler, reference));
  compiler.note_target(reference, compiler.peek());
}

void let(Compiler& compiler) {
  const Operand value = compiler.pop();
  compiler.assign(compiler.pop(), value);
}

// ---- DIM ----

Slot& array_slot(Compiler& compiler, const Reference& reference) {
  Variables& variables = compiler.runtime().variables;
  const char letter = reference.name.front();
  return reference.type == Type::String ? static_cast<Slot&>(variables.text(letter))
                                        : variables.array(letter);
}

void remove_array(Runtime& basic, Slot& slot) { basic.variables.remove(slot); }

// The old array goes before the bounds are worked out.
void begin_dim(Compiler& compiler) {
  compiler.emit(operation<remove_array>,
                {Compiler::reference(array_slot(compiler, reference_of(compiler.peek())))});
}

void dimension(Runtime& basic, Slot& slot, const Reference& reference) {
  std::vector<std::uint16_t> extents;
  for (const Cell* bound : reference.subscripts.indices) {
    const unsigned extent = extents.emplace_back(basic.whole_number(bound->as<Number>()));
    if (extent == 0 || extent > basic.profile.largest_extent) throw BasicError{Fault::SubscriptOutOfRange};
  }
  basic.variables.dimension(
      slot, reference.type == Type::String ? record::character_array : record::number_array, extents);
}

void end_dim(Compiler& compiler) {
  const Reference& reference = reference_of(compiler.pop());
  compiler.emit(operation<dimension>,
                {Compiler::reference(array_slot(compiler, reference)), Compiler::reference(reference)});
}

// ---- Syntax ----

constexpr auto name = variable_name[Lexeme{scan_name, vm::compiles<push_name>}];
constexpr auto rest_of_range = word(Token::To) >> compiles<add_range>() >>
                               (&lit(')') | number >> compiles<add_bound<&Subscripts::last>>()) >> &lit(')');

/// An index, or any form of a range, which then has to be the last thing in the brackets.
constexpr auto subscript =
    (&lit(')') >> compiles<add_range>() | rest_of_range |
     number >> (&word(Token::To) >> compiles<add_bound<&Subscripts::first>>() >> rest_of_range |
                compiles<add_index>()));

bool parse_reference(syntax::Parser& parser, Cursor& at) {
  return syntax::parse(name >> -('(' >> compiles<open_brackets>() >> subscript % ',' >> ')'), parser, at);
}

constexpr auto slicing = '(' >> compiles<begin_slice>() >> subscript >> ')' >> compiles<end_slice>();

/// What is assigned to may be sliced again.
void slice_target(Compiler& compiler) {
  Operand& target = compiler.peek();
  target.kind = Kind::Place;
  target.subject = &compiler;
  compiler.note_target({.name = "", .type = Type::String, .has_brackets = true}, target);
}

}  // namespace

// A string and an array of strings cannot share a name.
void note_name(outline::Builder& builder, const Node& node) {
  const bool is_array = builder.token_after(node) == '(' && !node.text().ends_with('$');
  add_name(builder, node, "", is_array ? "()" : "");
}

void note_function_name(outline::Builder& builder, const Node& node) { add_name(builder, node, "FN ", ""); }

void overwrite(Runtime& basic, String place, String value) {
  const std::size_t length = std::min(place.size(), value.size());
  if (length > 0) std::memmove(place.data(), value.data(), length);
  std::fill_n(place.data() + length, place.size() - length, basic.profile.code_in_record(' '));
}

bool parse_target(syntax::Parser& parser, Cursor& at) {
  return syntax::parse(outline::sets[Phrase{parse_reference}] >> compiles<push_target>() >>
                           *(slicing >> compiles<slice_target>()),
                       parser, at);
}

void Compiler::assign(const Operand& target, const Operand& value) {
  convert(value, target.type);
  if (target.kind == Kind::Place && target.type == Type::String) {
    emit(operation<overwrite>, {target, value});
  } else if (target.kind == Kind::Place) {
    (basic_.model.has_integer_form ? assign_element<true> : assign_element<false>)(*this, target, value);
  } else if (target.type == Type::String) {
    charge(&Costs::string_assignment);
    emit(has_strings_ ? operation<assign_new_string> : operation<assign_string>, {target, value});
  } else {
    move(target.cell(), value);
    // A variable comes into being only once it has a value.
    Scalar& scalar = *static_cast<Scalar*>(target.subject);
    if (scalar.address != 0) return;
    emit(operation<create>, {reference(scalar)});
    request_checkpoint();
  }
}

void add_variables(Vocabulary& words) {
  words.variable = rule(Phrase{parse_reference} >> compiles<push_value>());
  words.slices = rule(*slicing);
  words.add_statement(
      Token::Let, rule(target >> '=' >> outline::assigned[expression] >> compiles<let>()),
      {"LET variable=expression", "Assigns a value, to a variable, an element or a slice.", "LET score=0"});
  words.add_statement(
      Token::Dim,
      rule(outline::sets[name] >> '(' >> compiles<open_brackets>() >> compiles<begin_dim>() >>
           (number >> compiles<add_index>()) % ',' >> ')' >> compiles<end_dim>()),
      {"DIM letter[$](size,...)", "Makes an array, counting from 1. For strings the last size is the length.",
       "DIM n$(20,8)"});
}

}  // namespace typein::zx
