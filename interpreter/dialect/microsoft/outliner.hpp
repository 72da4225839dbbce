// What the rules in keywords/ use to describe a program for the checker, besides dialect/outline_rules.hpp.
#pragma once

#include "dialect/microsoft/vocabulary.hpp"
#include "dialect/outline_builder.hpp"

namespace typein::microsoft {

class Outliner final : public check::OutlineBuilder {
 public:
  /// The type sign of a name that has none, by its initial.
  using DefaultSigns = std::array<char, 26>;

  Outliner(check::Outline& result, const Vocabulary& words, const DefaultSigns& signs)
      : OutlineBuilder(result, words), declared_signs(signs), words_(words), signs_(signs) {}

  /// Adds the statements of one of the outline's lines.
  void add(std::size_t line);

  void note_name(const Node& name, bool may_be_array);
  void note_number(const Node& number);
  void note_line_number(const Node& number);
  /// A constant that ERL is compared with is a line number.
  void note_error_line(const Node& keyword);
  /// The names in text that the grammar passes over.
  void note_names_in(const Node& text, check::Mention::Use use);
  /// The items in the text of a DATA statement.
  void note_data(const Node& text);
  void note_poked(const Node& address);
  /// Where there is no DEF USR, two POKEs give the routine's address.
  void note_poke(const Node& value);

  DefaultSigns declared_signs;     ///< As DEFINT and its kin have left them.
  Cursor function_name = nullptr;  ///< What follows the latest FN.

 private:
  bool parse_statement(syntax::Parser& parser, Cursor& at) const override;
  Cursor end_of_statement(Cursor at, Cursor end) const override;
  Cursor skip_token(Cursor at, Cursor end) const override { return std::min(lexicon_.end_of_word(at), end); }

  const Vocabulary& words_;
  const Lexicon& lexicon_ = words_.lexicon;
  DefaultSigns signs_;
  std::array<std::optional<unsigned>, 2> usr_address_;  ///< Its low byte and its high byte.
};

}  // namespace typein::microsoft
