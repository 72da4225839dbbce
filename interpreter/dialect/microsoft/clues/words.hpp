// A listing as one profile's tokeniser divides it, whether or not its lines parse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "dialect/microsoft/profile.hpp"
#include "dialect/source.hpp"

namespace typein::microsoft::clues {

constexpr std::string_view name_signs = "$%#(";

enum class Use : std::uint8_t { Read, Set, Neither };

struct Word {
  /// Any other code is a Token.
  enum Code : std::uint16_t { None, Name = 0x200, Number, String };

  std::uint16_t code = None;
  Use use = Use::Neither;      ///< Of a name.
  float value = 0;             ///< Of a number.
  std::string_view text = {};  ///< In the listing.
};

/// THEN and ELSE end a statement, as a colon does. The text of a remark or of DATA is left out.
struct Statement {
  const SourceLine* line;
  std::vector<Word> words;

  /// A word with no code if there is none there, so that patterns need no bounds.
  const Word& operator[](std::ptrdiff_t at) const;
  std::ptrdiff_t size() const { return std::ssize(words); }
  /// The bracket that closes the one at `open`, or the end.
  std::ptrdiff_t closing(std::ptrdiff_t open) const;
  /// The innermost bracket that is open at that word, or -1.
  std::ptrdiff_t opening(std::ptrdiff_t inside) const;
  /// The `=` of an assignment or a FOR, or -1.
  std::ptrdiff_t assignment() const;
  /// The name that such a statement assigns to.
  std::ptrdiff_t target() const { return words[0].code == Word::Name ? 0 : 1; }

  /// The listing's text from one word to another, in capitals.
  std::string text(std::ptrdiff_t first, std::ptrdiff_t last) const;
  /// The name there in capitals, without blanks or `!`, with its FN, and with `(` if a bracket follows.
  std::string name(std::ptrdiff_t at) const;
};

class Words {
 public:
  struct Variable {
    bool is_set = false;
    bool is_read = false;
    std::optional<float> constant = std::nullopt;  ///< The first that it is given.
  };

  /// The lines must outlive it.
  Words(std::span<const SourceLine> lines, const Profile& which);

  /// The same for all the names that the profile cannot tell apart.
  std::string identity(std::string_view name) const;
  const Variable& variable(std::string_view name) const;
  /// The number there, or the constant that is given to the variable there.
  std::optional<float> constant(const Statement& statement, std::ptrdiff_t at) const;
  bool has(int code) const;
  /// Whether a name is the first two letters of a longer one that is set, as HI is of HIGH.
  bool abbreviates(const std::string& name) const {
    return abbreviations_.contains(name) && is_letter(name[1]);
  }

  /// Calls `visit(statement, at)` for each word with that code.
  template <class Visit>
  void for_each(int code, Visit visit) const {
    for (const Statement& statement : statements) {
      for (std::ptrdiff_t at = 0; at < statement.size(); ++at) {
        if (statement[at].code == code) visit(statement, at);
      }
    }
  }

  const Profile& profile;
  std::vector<Statement> statements;

 private:
  void add_line(const SourceLine& line);
  void note_variable(const Statement& statement, std::ptrdiff_t at);

  std::map<std::string, Variable> variables_;  ///< By identity.
  std::set<std::string> abbreviations_;
};

}  // namespace typein::microsoft::clues
