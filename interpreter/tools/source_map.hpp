// Where the lines of a listing stand in the text that they were read from.
//
// Reading joins rows, rewrites escapes and fills in labels, each dialect in its own way. So that none of that
// need keep a record, a line is aligned with its rows afterwards, as a diff would.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/source.hpp"

namespace typein {

/// Of bytes, from `begin` up to `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
  bool operator==(const Span&) const = default;
};

struct TextEdit {
  Span span;
  std::string text;
};

/// The edits are in order, and do not overlap.
std::string edited(std::string_view text, std::span<const TextEdit> edits);

/// One line against its rows. Columns count in the line, and offsets in the whole text. Both must outlast it.
class Alignment {
 public:
  Alignment(std::string_view line, std::string_view text, Span rows);

  /// Where that part of the line is, or else would be.
  Span nearest(Span columns) const;
  /// The same, only if the text spells it out, as it does not for a label's line number.
  std::optional<Span> exact(Span columns) const;
  /// From the line's first character to the end of its last row.
  Span extent() const;
  /// Of the first character that is at the offset or after it. Nothing beyond the line's rows.
  std::optional<std::size_t> column_at(std::size_t offset) const;

 private:
  void match(std::size_t column, std::size_t offset);

  std::string_view line_;
  std::string_view text_;
  Span rows_;
  std::vector<std::size_t> offsets_;  ///< By column. It has npos for what the text lacks.
};

class SourceMap {
 public:
  /// `lines` are all that were read from the text, which must outlast this.
  SourceMap(std::string_view text, std::span<const SourceLine> lines);

  /// Those that are not blank, by their numbers, and without their ends.
  const std::map<int, Span>& rows() const { return rows_; }
  Alignment align(const SourceLine& line) const;
  /// The row at which the last line starts that is not after the offset, or 0.
  int line_row_at(std::size_t offset) const;

 private:
  std::string_view text_;
  std::map<int, Span> rows_;
  std::map<std::size_t, int> line_rows_;  ///< By their offsets.
};

}  // namespace typein
