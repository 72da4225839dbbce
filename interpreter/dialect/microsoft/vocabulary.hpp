#pragma once

#include <initializer_list>
#include <map>

#include "dialect/help.hpp"
#include "dialect/microsoft/profile.hpp"
#include "syntax/parser.hpp"

namespace typein::microsoft {

/// Rules chosen by the code of their first token, which may have a prefix.
class RuleTable {
 public:
  void add(std::uint16_t code, syntax::Rule rule) { by_prefix_[code >> 8].add(code, std::move(rule)); }
  void add_first(std::uint16_t code, syntax::Rule rule) {
    by_prefix_[code >> 8].add_first(code, std::move(rule));
  }
  void remove(std::uint16_t code) { by_prefix_[code >> 8].remove(code); }
  bool contains(std::uint16_t code) const;
  bool parse(syntax::Parser& parser, Cursor& at) const;

 private:
  std::map<std::uint8_t, syntax::Keywords> by_prefix_;
};

/// The whole language of one profile, made of groups of keywords.
struct Vocabulary : syntax::Grammar {
  using Group = void (*)(Vocabulary&);
  /// The groups that every profile has, and then those given.
  Vocabulary(const Profile& which, std::initializer_list<Group> own);

  static const Vocabulary& of(const syntax::Parser& parser) {
    return static_cast<const Vocabulary&>(parser.grammar());
  }

  // A keyword's entry, which is left out if the profile's table lacks the spelling. A later entry for the
  // same word adds a form to be tried after the earlier ones, and replaces their help.
  void add_statement(const Help& entry, syntax::Rule rule);
  void add_function(const Help& entry, syntax::Rule rule);
  void add_prefix(const Help& entry, std::uint8_t binds, syntax::Meaning meaning);
  void add_infix(const Help& entry, std::uint8_t binds, syntax::Meaning meaning, bool combines = false);
  /// A further form of a statement, whose help stays.
  void add_form(std::string_view keyword, syntax::Rule rule) {
    add_statement({keyword, {}, {}, {}}, std::move(rule));
  }
  /// The same, to be tried before the others.
  void add_first_form(std::string_view keyword, syntax::Rule rule) {
    statements.add_first(lexicon.find(keyword)->code, std::move(rule));
  }
  /// Drops the forms that a shared group has given a keyword, for a profile that has its own.
  void remove(std::string_view keyword);
  /// A word such as THEN, which only other words' rules take. Gives its row of the table, or null.
  const Spelling* add_word(const Help& entry);
  /// Adds or replaces help, even for what is not in the table.
  void explain(const Help& entry);

  /// The token there, or token::Function for a function that has no name of its own.
  Token classify(Cursor at) const;
  /// Parses the statements of a line, and gives whether they are all sound.
  bool parse_line(syntax::Parser& parser, Cursor at) const;

  const Profile& profile;
  const Lexicon& lexicon = profile.lexicon;
  std::vector<Help> help;
  RuleTable statements;
  RuleTable operands;

  syntax::Rule assignment;
  syntax::Rule value;      ///< A constant or a variable.
  syntax::Rule clause;     ///< What follows THEN or ELSE.
  syntax::Rule next_list;  ///< What follows NEXT, or one of its commas.

  // What groups tell the checker.
  bool pairs_loops_in_text = false;
};

// The groups that every profile has
void add_variables(Vocabulary& words);
void add_operators(Vocabulary& words);
void add_maths(Vocabulary& words);
void add_strings(Vocabulary& words);
void add_flow(Vocabulary& words);
void add_printing(Vocabulary& words);
void add_reading(Vocabulary& words);
void add_memory(Vocabulary& words);
void add_commands(Vocabulary& words);

// A profile takes one from each of these sets.
void add_matched_loops(Vocabulary& words);
void add_free_loops(Vocabulary& words);

void add_checked_input(Vocabulary& words);
void add_plain_input(Vocabulary& words);
void add_skippable_input(Vocabulary& words);  ///< An empty line ends it after `??` too.

void add_if_then(Vocabulary& words);
void add_if_else(Vocabulary& words);
void add_terse_if(Vocabulary& words);  ///< THEN may be left out.

void add_restore(Vocabulary& words);
void add_restore_to_line(Vocabulary& words);

// And any of these
void add_error_trapping(Vocabulary& words);
void add_ports(Vocabulary& words);
void add_disk_strings(Vocabulary& words);
void add_file_printing(Vocabulary& words);
void add_user_functions(Vocabulary& words);
void add_data_files(Vocabulary& words);
void add_program_files(Vocabulary& words);
void add_machine_code(Vocabulary& words);
void add_clear(Vocabulary& words);

}  // namespace typein::microsoft
