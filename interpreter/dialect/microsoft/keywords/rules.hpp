// The phrases that many keywords share.
#pragma once

#include "dialect/microsoft/compiler.hpp"
#include "dialect/microsoft/keywords/elements.hpp"
#include "dialect/microsoft/outliner.hpp"
#include "dialect/rules.hpp"

namespace typein::microsoft {

using namespace rules;
using outline::Link;
using outline::notes;
using outline::Use;

/// What one of the series behind the maths functions takes, in T-states.
inline constexpr int series_cost = 27'000;

/// A line number, or `.` for the line that was last listed, entered or in error.
struct LineReference {
  static constexpr int dot = -1;
  int number;

  std::uint16_t resolve(const Runtime& basic) const { return number == dot ? basic.current_line : number; }
};

/// The lines of a range, which must end at one. Throws Fault::InvalidArgument.
std::span<const Program::Line> lines_to_delete(const Runtime& basic, LineReference first, LineReference last);

bool parse_target(syntax::Parser& parser, Cursor& at);
bool parse_scalar_target(syntax::Parser& parser, Cursor& at);
bool parse_existing_variable(syntax::Parser& parser, Cursor& at);
bool parse_print_items(syntax::Parser& parser, Cursor& at);
bool parse_line_range(syntax::Parser& parser, Cursor& at);
void push_name(Compiler& compiler, const Node& node);
void push_string_constant(Compiler& compiler, const Node& node);
/// The variable that stands for the function whose name follows FN.
Scalar& function_named(Compiler& compiler, const Operand& name);
/// The function whose definition is at that address, in the form that `body` describes.
Function& compiled_function(Runtime& basic, Address definition, Type type, const syntax::Rule& body);

/// Whether a FOR is over when its variable has that value.
inline bool ends_loop(const Runtime& basic, const StackFrame& loop, Single value) {
  return loop.is_past_limit(value) && (loop.step.value != 0 || basic.profile.habits.zero_step_ends);
}
/// Drops the latest GOSUB and the loops that it has left open. Throws Fault::ReturnWithoutGosub.
const StackFrame& pop_subroutine(Runtime& basic);
/// What any NEXT does once it has looked for its loop. Throws Fault::NextWithoutFor if that is null.
vm::Instruction* step_loop(vm::Instruction* next, Runtime& basic, StackFrame* loop);

/// Does what one of the Accumulator's two routines does. Gives false if the PC is at neither.
bool serve_helper(Runtime& basic, z80::Registers& registers);
/// Compiles the call of a USR whose address and argument are on the stack.
void compile_usr(Compiler& compiler);

/// Turns what was parsed as a target or an existing variable into its address.
void address_of_variable(Compiler& compiler);

inline void push_line_number(Compiler& compiler, const Node& node) {
  compiler.push(compiler.constant(LineReference{compiler.basic.lexicon.line_number(node.begin).first}));
}
inline void push_following(Compiler& compiler, const Node& node) {
  compiler.push(compiler.constant(compiler.position_at(node.end)));
}
inline void push_copy(Compiler& compiler) { compiler.push(Operand(compiler.peek())); }

template <Type type>
void convert_to(Compiler& compiler) {
  compiler.push(compiler.convert(compiler.pop(), type));
}

inline void require_byte(Byte /*unused*/) {}
/// The operation that takes a byte checks its range, but a syntax error would come before that operation.
inline void check_byte_early(Compiler& compiler) {
  convert_to<Type::Real>(compiler);
  if (!compiler.before_error.empty()) compiler.emit(operation<require_byte>, {compiler.peek()});
}

inline void clear_all(Runtime& basic) { basic.clear(); }
inline void select_screen(Runtime& basic) { basic.output = &basic.screen; }

template <int whole>
void push_number(Compiler& compiler) {
  compiler.push(compiler.constant_of(Type::Integer, whole));
}

namespace scan {
/// The closing quote may be left out at the end of a line.
inline Cursor string(Cursor at, Cursor /*end*/) {
  if (*at != '"') return nullptr;
  at = end_of_string(at + 1);
  return *at == '"' ? at + 1 : at;
}
inline Cursor nothing_more(Cursor at, Cursor /*end*/) { return ends_statement(*at) ? at : nullptr; }
inline Cursor name(const Profile& profile, Cursor at) { return profile.lexicon.end_of_name(at); }
inline Cursor line_number(const Profile& profile, Cursor at) {
  return profile.lexicon.line_number(at).second;
}
inline Cursor statement(const Profile& profile, Cursor at) { return profile.lexicon.end_of_statement(at); }
inline Cursor line(const Profile& profile, Cursor at) { return profile.lexicon.end_of_line(at); }
}  // namespace scan

/// A Lexeme whose form depends on the profile.
struct Term : syntax::Piece<Term> {
  using Scanner = Cursor (*)(const Profile& profile, Cursor at);

  constexpr explicit Term(Scanner how, syntax::Meaning what = nullptr) : scan(how), meaning(what) {}
  bool match(syntax::Parser& parser, Cursor& at) const {
    parser.peek(at);
    return syntax::take_lexeme(parser, at, scan(Vocabulary::of(parser).profile, at), meaning);
  }
  Scanner scan;
  syntax::Meaning meaning;
};

/// One keyword or operator, by its spelling.
struct Spelled : syntax::Piece<Spelled> {
  constexpr explicit Spelled(std::string_view spelling) : text(spelling) {}
  bool match(syntax::Parser& parser, Cursor& at) const {
    const Lexicon& lexicon = Vocabulary::of(parser).lexicon;
    const Spelling* found = parser.peek(at) != 0 ? lexicon.keyword(at) : nullptr;
    return found != nullptr && found->text == text && (at += lexicon.length(at)) <= parser.end();
  }
  std::string_view text;
};

constexpr Spelled word(std::string_view spelling) { return Spelled(spelling); }

namespace note {
template <bool may_be_array>
void name(Outliner& outliner, const Node& node) {
  outliner.note_name(node, may_be_array);
}
inline void number(Outliner& outliner, const Node& node) { outliner.note_number(node); }
inline void line(Outliner& outliner, const Node& node) { outliner.note_line_number(node); }
inline void function(Outliner& outliner, const Node& node) { outliner.function_name = skip_blanks(node.end); }
inline void read(Outliner& outliner, const Node& node) { outliner.use_name(node, Use::Read); }
template <Use use>
void names_in(Outliner& outliner, const Node& node) {
  outliner.note_names_in(node, use);
}
inline void data(Outliner& outliner, const Node& node) { outliner.note_data(node); }
inline void dummy(Outliner& outliner, const Node& node) {
  if (!outliner.value_of(node).variable.empty()) outliner.use_name(node, Use::Neither);
}
inline void only_strings(Outliner& outliner) {
  for (check::Mention& mention : outliner.statement().mentions) {
    if (mention.identity.find('$') == std::string::npos) mention.use = Use::Neither;
  }
}
/// Each counter of a NEXT is a statement of the outline.
inline void counter(Outliner& outliner) {
  const check::Statement& next = outliner.statement();
  if (!next.mentions.empty()) outliner.outline.statements.push_back({next.kind, next.line, next.column});
}
}  // namespace note

/// How the run goes on from the statement.
using Flow = outline::Kind;
using outline::is;
/// Goes before the name of a user's function.
inline constexpr auto function_follows = notes<note::function>;
/// Goes round a target that counts as read.
inline constexpr auto reads = notes<note::read>;
/// Follows the arguments of a statement on a program's file, whose numbers the checker lets be.
inline constexpr auto only_strings = notes<note::only_strings>;

/// A variable or an element, to be assigned to. It is created if it does not exist.
inline constexpr Phrase target{parse_target};
inline constexpr Phrase scalar_target{parse_scalar_target};
/// An element, or the mere name of a scalar, which is not created.
inline constexpr Phrase existing_variable{parse_existing_variable};
inline constexpr Term bare_name{scan::name, vm::compiles<push_name>};
inline constexpr auto name = notes<note::name<true>>[bare_name];
/// Gives a LineReference.
inline constexpr auto line_number =
    notes<note::line>[Term{scan::line_number, vm::compiles<push_line_number>}];
/// Gives two, the first and the last.
inline constexpr Phrase line_range{parse_line_range};
inline constexpr Lexeme end{scan::nothing_more};
inline constexpr Term rest_of_statement{scan::statement};
/// The same, where the checker is to see the names.
template <Use use = Use::Read>
inline constexpr auto unparsed = notes<note::names_in<use>>[rest_of_statement];
inline constexpr Term rest_of_line{scan::line};
/// Gives the Position of the next statement.
inline constexpr Then following = compiles<push_following>();
/// A number that the text does not spell out.
template <int whole>
constexpr Then implied_number() {
  return compiles<push_number<whole>>();
}

inline constexpr auto dot = '.' >> implied<LineReference{LineReference::dot}>();
/// One of the program's, which is not run and need not exist.
inline constexpr auto line_or_dot = outline::line<Link::Passive>[line_number] | dot;
template <int number>
constexpr Then implied_line() {
  return implied<LineReference{number}>();
}

inline constexpr auto equals = word("=");
inline constexpr auto string = expression >> compiles<convert_to<Type::String>>();
inline constexpr auto string_target = target >> compiles<convert_to<Type::String>>();
inline constexpr auto number = expression >> compiles<convert_to<Type::Real>>();
/// From 0 to 255.
inline constexpr auto byte_number = expression >> compiles<check_byte_early>();
inline constexpr auto argument = '(' >> expression >> ')';
/// One that may be there only for show.
inline constexpr auto dummy_argument = '(' >> notes<note::dummy>[expression] >> ')';
inline constexpr auto file_number = -lit('#') >> number;

}  // namespace typein::microsoft
