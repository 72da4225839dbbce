// What a program's statements do with lines, variables and loops, in no dialect's words.
// Each part runs from its `column` up to its `end`, which are offsets in Line::text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/memory.hpp"
#include "base/text.hpp"
#include "dialect/source.hpp"

namespace typein::check {

/// An expression, as far as it can be known without a run. One with neither part is computed.
struct Value {
  std::size_t column = 0;
  std::optional<unsigned> constant = std::nullopt;
  std::string variable = {};  ///< Its identity, if the expression is one variable and no more.
  std::size_t end = 0;
};

/// A variable, an array or a user's function, where the text names it.
struct Mention {
  enum class Use : std::uint8_t { Read, Set, Neither };

  /// The same for all names that the machine cannot tell apart. A function's starts with "FN ".
  std::string identity;
  std::string spelling;
  std::size_t column = 0;
  Use use = Use::Read;
  std::optional<unsigned> constant = std::nullopt;  ///< What it is set to.
  std::size_t end = 0;
  bool is_parameter = false;  ///< Of a function, so that it means nothing outside its statement.
};

/// A name without the signs that say what kind of thing it names.
inline std::string_view stem_of(std::string_view name) { return trim_back(name, "$%!#()"); }

/// A line number in a statement.
struct Reference {
  enum class Kind : std::uint8_t {
    Jump,
    Call,
    Handler,   ///< An error may lead there from anywhere.
    Data,      ///< The line must exist, but is not run.
    Hint,      ///< A run may start or go on there, if there is such a line.
    Passive,   ///< The line is not run and need not exist, as in LIST.
    Reported,  ///< The run supplies the number, as for an ERL that is not compared with a constant.
  };

  Kind kind;
  Value line;
};

/// THEN and ELSE start new statements. A NEXT makes one for each of its counters, all with the same span.
struct Statement {
  enum class Kind : std::uint8_t {
    Plain,
    Passive,  ///< Serves its purpose without being run, as REM and DATA do.
    If,
    Else,
    Leave,  ///< Never goes on to the next statement.
    End,
    Return,
    For,
    Next,
    While,
    Wend,
  };

  Kind kind = Kind::Plain;
  std::size_t line = 0;  ///< An index in Outline::lines.
  std::size_t column = 0;
  std::size_t end = 0;
  std::optional<std::size_t> error = std::nullopt;  ///< The column beyond which it does not parse.
  std::vector<Reference> references = {};
  std::vector<Mention> mentions = {};
  std::vector<Value> routines = {};             ///< The addresses of the machine code that it calls.
  std::vector<Value> peeked = {};               ///< The addresses that it reads.
  std::vector<Value> constants = {};            ///< Those that are numbers, known here or not.
  std::vector<Value> data = {};                 ///< The items that it holds for READ.
  std::vector<Value> bounds = {};               ///< Of a FOR: the first value, the last and any step.
  std::optional<Address> poked = std::nullopt;  ///< By a POKE, if it is a constant.
  std::uint16_t reads = 0;                      ///< How many items of DATA it takes.
  bool restores = false;    ///< READ starts again: at a line that it names and does not run, or at the top.
  bool asks = false;        ///< It sets its variables to what the user types.
  bool shows = false;       ///< It prints its values, and does nothing else with them.
  bool merges = false;      ///< It adds lines to the program.
  bool is_utility = false;  ///< Such as SAVE, to which the author jumps from the prompt.

  /// Of a FOR or a NEXT that names one.
  const Mention* counter() const {
    return (kind == Kind::For || kind == Kind::Next) && !mentions.empty() ? &mentions.front() : nullptr;
  }
  /// Empty if there is no counter.
  std::string_view counter_identity() const {
    return counter() == nullptr ? std::string_view() : counter()->identity;
  }
};

struct Line {
  unsigned number = 0;
  const SourceLine* source = nullptr;
  std::string text;      ///< What is outlined: the source's text after any repairs.
  bool faulty = false;   ///< It has a syntax error, and nothing more is said of it.
  bool garbled = false;  ///< No repair was found, so its statements are a guess.
};

struct Outline {
  std::vector<Line> lines;            ///< In the order of their numbers.
  std::vector<Statement> statements;  ///< Every line has at least one.

  // How the dialect behaves
  unsigned highest_line_number = 0;
  Address address = 0;                   ///< Of the first line in memory.
  Address program_pointer = 0;           ///< The word that holds that address.
  Address running_line = 0;              ///< The word that holds its number, or 0 if none does.
  bool jumps_to_following_line = false;  ///< When the one that is named is missing.
  bool pairs_loops_in_text = false;      ///< Otherwise a NEXT finds its FOR when it runs.

  // What the program may get from outside its text
  bool gains_lines = false;
  bool gains_variables = false;
  bool starts_anywhere = false;
};

}  // namespace typein::check
