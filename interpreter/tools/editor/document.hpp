// What an editor asks about the text that it holds. Places are offsets in that text, which is UTF-8.
// Nothing here reads or writes a file, and no text makes it throw, but for renumbering().
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/outline.hpp"
#include "import/loader.hpp"
#include "tools/renumber/plan.hpp"
#include "tools/source_map.hpp"

namespace typein::editor {

struct Finding {
  Span span;
  std::string message;
  bool is_error = false;  ///< The text cannot be read there. Any other finding is about what it would do.
};

struct Explanation {
  Span span;
  std::string text;  ///< Plain, with no markup.
};

struct Completion {
  enum class Kind : std::uint8_t { Keyword, Variable, Function, Line };

  Kind kind;
  Span span;  ///< What it replaces.
  std::string text;
  std::string detail = {};
};

/// A BASIC listing, an article or an assembler's listing, as it is at one moment.
class Document {
 public:
  static constexpr std::size_t most_findings = 1000;

  /// With an empty `dialect`, one is chosen as for a file, which takes several times as long as the rest.
  Document(std::string name, std::string text, std::string dialect = {});
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// The name of its dialect, or nothing if the text leaves that in doubt.
  const std::string& settled_dialect() const { return setup_.dialect; }

  /// What `check` finds. Z80 source has none here, since only the host's assembler can read it.
  std::vector<Finding> findings() const;
  /// The help for a keyword, or the line that a line number leads to.
  std::optional<Explanation> explanation(std::size_t offset);
  /// A line's own number, a function's DEF, or where a variable is first set or dimensioned.
  std::optional<Span> definition(std::size_t offset);
  /// In the order of the text.
  std::vector<Span> references(std::size_t offset, bool with_definition);
  std::vector<Completion> completions(std::size_t offset);
  /// Throws CannotRenumber and FileError.
  std::vector<TextEdit> renumbering(Numbering numbering) const;

 private:
  /// A part of a line's text.
  struct Place {
    std::size_t line;  ///< An index in Outline::lines.
    Span columns;

    bool operator==(const Place&) const = default;
  };

  /// A line, a variable or a function, with the places that name it.
  struct Symbol {
    std::optional<Place> definition;
    std::vector<Place> uses;
  };

  std::string_view text() const { return setup_.file->bytes; }
  void read_lines();
  Finding finding_for(const Diagnostic& diagnostic) const;
  Finding finding_for(const FileError& error) const;

  /// It is made when it is first needed, since most versions of a text are only checked.
  const check::Outline& outline();
  std::optional<Place> place_at(std::size_t offset);
  Span span_of(const Place& place) const;
  Place number_of(std::size_t line) const;
  std::optional<std::size_t> target_of(const check::Reference& reference) const;
  const check::Statement* statement_at(const Place& place) const;
  std::optional<Symbol> symbol_at(std::size_t offset);
  Symbol line_symbol(std::size_t line) const;
  Symbol name_symbol(const check::Statement& home, const check::Mention& name) const;
  std::optional<Explanation> keyword_at(const check::Statement& statement, std::size_t column) const;

  Setup setup_;
  const Dialect* dialect_ = &dialects().front();  ///< The nearest, if none is settled.
  bool is_machine_code_ = false;
  std::vector<SourceLine> lines_;
  std::optional<SourceMap> map_;  ///< None for a text that is beyond the limits.
  std::optional<check::Outline> outline_;
  bool finds_keywords_in_names_ = false;
};

}  // namespace typein::editor
