// The Spectrum's tokenised text, and how to walk over it without parsing it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "machine/spectrum/characters.hpp"
#include "syntax/parser.hpp"

namespace typein::sinclair {

inline constexpr unsigned highest_line_number = 9999;

using spectrum::Token;
using syntax::Cursor;
namespace code = spectrum::code;

/// A number's five bytes, and the code before them.
inline constexpr int hidden_size = 6;

constexpr bool ends_statement(int c) { return c == ':' || c == code::enter; }

/// Moves past spaces and colour codes.
Cursor skip_blanks(Cursor at, Cursor end);
/// The colon, THEN or ENTER that ends the statement at `at`; or `end`.
Cursor end_of_statement(Cursor at, Cursor end);

/// Text that is compiled from outside the 64K, because its place in there would move while it ran.
class LooseText {
 public:
  explicit LooseText(std::string_view codes = {});

  Cursor begin() const { return bytes_.data(); }
  /// Just after the ENTER that closes it.
  Cursor end() const { return begin() + bytes_.size() - hidden_size; }

 private:
  std::vector<std::uint8_t> bytes_;
};

/// Five bytes each, by the offset of the code that they come before.
using HiddenNumbers = std::map<std::size_t, std::string>;

/// After a line's number, has the line stored unchecked, with only the hidden numbers that it spells out.
inline constexpr std::string_view verbatim_mark = "\\{!}";

struct TypedLine {
  std::optional<unsigned> number;  ///< None for a direct command.
  std::string codes;
  std::vector<std::size_t> columns;  ///< Where in the text each code came from, and then where the text ends.
  HiddenNumbers hidden;              ///< Those that the text spells out, as in `1\{=42}`.
  bool verbatim = false;
};

/// Keywords are in capitals, unless the line's first word is not: then they may be in any case.
TypedLine tokenise_line(std::string_view text, bool any_case = false);
/// For an answer to INPUT. Keywords are in capitals.
std::string tokenise(std::string_view text);
/// Text that tokenises to exactly the codes and hidden numbers of `line`, if it follows a line number.
/// For a line from take_apart(), `columns` gets a place for each stored byte, and one for the end.
std::string spell(const TypedLine& line, std::vector<std::size_t>* columns = nullptr);

/// A line that does not parse, with a `?` wherever a run, a READ or a FOR that is skipped could come to it.
std::string as_nonsense(std::string_view codes);

/// Parts stored codes from their hidden numbers. The columns are offsets in `stored`.
TypedLine take_apart(std::string_view stored);
std::string put_together(std::string_view codes, const HiddenNumbers& hidden);

}  // namespace typein::sinclair
