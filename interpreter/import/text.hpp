#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dialect/source.hpp"

namespace typein {

/// Not counting blank ones.
inline constexpr unsigned most_text_lines = 250'000;

/// A text file as UTF-8, without any byte-order mark. It is read in the encoding that is named, or else the
/// one that its mark names, or else UTF-8. Throws FileError, as `name:line: cause` for a byte that does not
/// fit or a line that is far too long, and for far too many lines.
std::string decode_text(const std::string& name, std::string_view bytes, const std::string& encoding = {});
/// The same without the limits on lines, for a file that is not yet a listing.
std::string decode_all(const std::string& name, std::string_view bytes, const std::string& encoding);
/// Digits and keywords are ASCII, so to look for them any encoding will do once the zeros of UTF-16 are gone.
std::string ascii_in(std::string_view bytes);
/// Whether more than padding follows the Ctrl-Z at which decode_text() stops.
bool has_text_after_end(std::string_view bytes, const std::string& encoding);

/// The rows that are not blank, whatever ends them. A blank one leaves its form feed to the row above.
/// Throws FileError.
std::vector<SourceLine> split_rows(const std::string& name, std::string_view text);

/// Turns curly quotes, no-break spaces and the like back into ASCII. Where strings can hold such characters,
/// a listing that has them only in its strings and remarks is left alone.
void undo_typesetting(Draft& draft, bool strings_hold_utf8);

}  // namespace typein
