// A line between its text and the bytes that are stored, in any dialect's notation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/zx/text.hpp"
#include "number/zx/model.hpp"

namespace typein::zx {

struct Profile;

/// Five bytes each, by the offset of the code that they come before.
using HiddenNumbers = std::map<std::size_t, std::string>;

/// After a line's number, has the line stored unchecked, with only the hidden numbers that it spells out.
inline constexpr std::string_view verbatim_mark = "\\{!}";

/// How a numbered line gets into the program.
enum class Placing : std::uint8_t {
  ByNumber,
  AtEnd,    ///< Whatever its number, and it replaces no other.
  AsBytes,  ///< Its codes alone go at the end, with no number, length or ENTER.
};

struct TypedLine {
  std::optional<unsigned> number;  ///< None for a direct command.
  std::string codes;
  std::vector<std::size_t> columns;  ///< Where in the text each code came from, and then where the text ends.
  HiddenNumbers hidden;              ///< Those that the text spells out, as in `1\{=42}`.
  bool verbatim = false;
  Placing placing = Placing::ByNumber;
  /// The first code that stands for a character which the machine lacks.
  std::optional<std::size_t> foreign = std::nullopt;
};

// For a dialect's tokeniser. Each of these moves `at` past what it takes.

/// Takes the line's number and the verbatim mark, if it has them, and the blanks round them.
void take_line_number(std::string_view text, std::size_t& at, TypedLine& line);
/// Takes a hidden number, if one is spelled out there.
bool take_hidden(std::string_view text, std::size_t& at, TypedLine& line, const Model& model);
/// Where that keyword would end, or 0. The space inside one such as GO TO may be left out.
std::size_t end_of_keyword(std::string_view text, std::size_t at, std::string_view keyword, bool any_case);

/// The number that is hidden before the code at that offset, as take_hidden() reads it. Empty if none is.
std::string spell_hidden(const TypedLine& line, std::size_t offset, const Model& model);

/// Text that tokenises to exactly the codes and hidden numbers of `line`, if it follows a line number.
/// For a line from take_apart(), `columns` gets a place for each stored byte, and one for the end.
std::string spell(const Profile& profile, const TypedLine& line, std::vector<std::size_t>* columns = nullptr);

/// Parts stored codes from their hidden numbers. The columns are offsets in `stored`.
TypedLine take_apart(const Profile& profile, std::string_view stored);
std::string put_together(const Profile& profile, std::string_view codes, const HiddenNumbers& hidden);

}  // namespace typein::zx
