// All that the checker asks of a dialect, and the pieces from which each family answers.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <memory>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "dialect/outline.hpp"

namespace typein::check {

struct SyntaxError {
  std::size_t column;
  std::string refusal = {};  ///< Why a line is refused, if it is not for its grammar.
};

class Analyser {
 public:
  virtual ~Analyser() = default;

  virtual std::optional<unsigned> number_of(std::string_view line) const = 0;
  virtual std::optional<SyntaxError> first_error(std::string_view line) = 0;
  virtual std::vector<std::string_view> keywords() const = 0;
  /// Whether a keyword is found even in the middle of a name.
  virtual bool finds_keywords_in_names() const = 0;
  /// Why a call of that address would find nothing to run, if it would.
  virtual std::optional<std::string> objection_to_call(Address address) const = 0;
  /// Fills in the rest of an outline that has its lines. Throws TooManyWords.
  virtual void fill(Outline& outline) = 0;
};

inline std::string not_served(Address address) {
  return fmt::format("ROM address {0} ({0:04X}h) is not served", address);
}

/// A keyword, a sign, a name or a constant.
struct Word {
  enum Code : std::uint16_t { Name = 0x200, Number, String };

  int code;  ///< One of those, or else a character or the dialect's token.
  std::size_t column;
  std::string text = {};                         ///< Of a name or a string.
  std::optional<unsigned> value = std::nullopt;  ///< Of a number from 0 to 65535, rounded.
  std::string identity = {};                     ///< Of a name.
  Mention::Use use = Mention::Use::Read;
};
using Words = std::span<Word>;

struct TooManyWords {
  std::size_t line;  ///< An index in Outline::lines.
};

/// Bounds the memory of an outline. A word takes at least a byte of the machine's 64K, so no program comes
/// near.
class WordCount {
 public:
  void add(Words words, std::size_t line) {
    // Each line has a statement, even if it has no words.
    count_ += words.size() + 1;
    if (count_ > most_words) throw TooManyWords{line};
  }

 private:
  static constexpr std::size_t most_words = 500'000;

  std::size_t count_ = 0;
};

inline std::optional<unsigned> to_whole(double number) {
  if (!(number >= 0 && number <= 0xFFFF)) return std::nullopt;
  return static_cast<unsigned>(std::lround(number));
}

/// 0 beyond the end.
inline int code_at(Words words, std::size_t index) { return index < words.size() ? words[index].code : 0; }

inline bool is_among(int code, std::initializer_list<int> codes) {
  return std::ranges::find(codes, code) != codes.end();
}

/// What follows the first such word. Empty if there is none.
inline Words after(Words words, int code) {
  const auto found = std::ranges::find(words, code, &Word::code);
  return found == words.end() ? Words{} : Words{found + 1, words.end()};
}

/// The parts between those separators that are not in brackets.
inline std::vector<Words> split(Words words, std::initializer_list<int> separators) {
  std::vector<Words> parts;
  auto start = words.begin();
  int depth = 0;
  for (auto word = start; word != words.end(); ++word) {
    if (word->code == '(') ++depth;
    if (word->code == ')') --depth;
    if (depth > 0 || !is_among(word->code, separators)) continue;
    parts.emplace_back(start, word);
    start = word + 1;
  }
  parts.emplace_back(start, words.end());
  return parts;
}

/// Marks the name that starts each item of a list.
inline void mark_items(Words list, Mention::Use use, std::initializer_list<int> separators = {','}) {
  for (const Words item : split(list, separators)) {
    if (code_at(item, 0) == Word::Name) item[0].use = use;
  }
}

/// For `name(parameters)=body`. The parameters are no variables, there or in the body.
inline void mark_definition(Words head, Words body) {
  if (head.empty()) return;
  head[0].use = Mention::Use::Set;
  std::set<std::string_view> parameters;
  for (Word& parameter : head.subspan(1)) {
    parameter.use = Mention::Use::Neither;
    parameters.insert(parameter.identity);
  }
  for (Word& word : body) {
    if (parameters.contains(word.identity)) word.use = Mention::Use::Neither;
  }
}

inline Value value_of(Words expression) {
  if (expression.empty()) return {};
  const Word& first = expression[0];
  return expression.size() == 1 ? Value{first.column, first.value, first.identity} : Value{first.column};
}

/// Adds the names among a statement's words, once they are marked. `assigned` is what the first is set to.
inline void add_mentions(Statement& statement, Words words, std::optional<unsigned> assigned) {
  for (const Word& word : words) {
    if (word.code != Word::Name) continue;
    statement.mentions.push_back(
        {word.identity, word.text, word.column, word.use, std::exchange(assigned, std::nullopt)});
  }
}

/// For a line that does not parse: any name in it may be set, and any number may be a line to go to.
inline Statement guess_at(Words words, std::size_t line) {
  Statement statement{.line = line};
  for (Word& word : words) {
    word.use = Mention::Use::Set;
    if (word.value) statement.references.push_back({Reference::Kind::Hint, {word.column, word.value}});
  }
  add_mentions(statement, words, std::nullopt);
  return statement;
}

}  // namespace typein::check
