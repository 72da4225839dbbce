#include "tools/source_map.hpp"

#include <algorithm>
#include <cstdint>

#include "base/text.hpp"
#include "import/text.hpp"

namespace typein {
namespace {

/// What may part two halves of a line that was wrapped.
constexpr std::string_view row_joints = " \t\r\n\\";

bool are_alike(char first, char second) { return to_upper(first) == to_upper(second); }

std::string without_joints(std::string_view text) {
  std::string solid = upper_case(text);
  std::erase_if(solid, [](char c) { return row_joints.find(c) != npos; });
  return solid;
}

}  // namespace

std::string edited(std::string_view text, std::span<const TextEdit> edits) {
  std::string result;
  std::size_t copied = 0;
  for (const auto& [span, replacement] : edits) {
    result.append(Span{copied, span.begin}.in(text)).append(replacement);
    copied = span.end;
  }
  return result.append(text.substr(copied));
}

Alignment::Alignment(std::string_view line, std::string_view text, Span rows)
    : line_(line), text_(text), rows_(rows), offsets_(line.size(), npos) {
  std::size_t column = 0;
  std::size_t offset = rows.begin;
  while (column < line.size() && offset < rows.end && are_alike(line[column], text[offset]))
    offsets_[column++] = offset++;
  if (column == line.size()) return;
  match(column, offset);
  // A character that has a twin further on belongs with what follows it.
  for (std::size_t at = line.size() - 1; at-- > 0;) {
    const std::size_t next = offsets_[at + 1];
    if (offsets_[at] != npos && next != npos && are_alike(line[at], text[next - 1])) offsets_[at] = next - 1;
  }
}

/// Finds a longest common subsequence of what is left of the line and of its rows.
void Alignment::match(std::size_t column, std::size_t offset) {
  constexpr std::size_t longest_line = 2048;
  const std::string_view line = line_.substr(column, longest_line);
  const std::string_view rows = Span{offset, rows_.end}.in(text_).substr(0, 3 * line.size() + 256);
  const std::size_t width = rows.size() + 1;
  std::vector<std::uint16_t> common((line.size() + 1) * width);  // From each pair of places to the ends.
  const auto at = [&](std::size_t i, std::size_t j) -> std::uint16_t& { return common[i * width + j]; };
  for (std::size_t i = line.size(); i-- > 0;) {
    for (std::size_t j = rows.size(); j-- > 0;)
      at(i, j) = are_alike(line[i], rows[j]) ? at(i + 1, j + 1) + 1 : std::max(at(i + 1, j), at(i, j + 1));
  }
  for (std::size_t i = 0, j = 0; i < line.size() && j < rows.size();) {
    if (are_alike(line[i], rows[j])) {
      offsets_[column + i++] = offset + j++;
    } else {
      ++(at(i + 1, j) >= at(i, j + 1) ? i : j);
    }
  }
}

Span Alignment::nearest(Span columns) const {
  const auto is_matched = [](std::size_t offset) { return offset != npos; };
  const auto begin = offsets_.begin() + std::min(columns.begin, offsets_.size());
  const auto end = offsets_.begin() + std::min(columns.end, offsets_.size());
  const auto last = std::find_if(std::reverse_iterator(end), offsets_.rend(), is_matched);
  const std::size_t after = last == offsets_.rend() ? rows_.begin : *last + 1;
  const auto first = std::find_if(begin, end, is_matched);
  return {first == end ? after : *first, after};
}

std::optional<Span> Alignment::exact(Span columns) const {
  const Span span = nearest(columns);
  if (without_joints(span.in(text_)) != without_joints(columns.in(line_))) return std::nullopt;
  // The same digits may happen to be in a label, or in a comment below.
  const std::string_view before = Span{rows_.begin, span.begin}.in(text_);
  if (trim_front(line_.substr(0, columns.begin)).empty())
    return before.empty() || !(is_alphanumeric(before.back()) || before.back() == '@') ? std::optional(span)
                                                                                       : std::nullopt;
  const std::size_t previous = rows_.begin + trim_back(before, row_joints).size() - 1;
  return std::ranges::count(offsets_, previous) != 0 ? std::optional(span) : std::nullopt;
}

Span Alignment::extent() const {
  const Span span = nearest({line_.size() - trim_front(line_).size(), trim_back(line_).size()});
  return {span.begin, std::min(text_.find_first_of("\r\n", span.end), text_.size())};
}

std::optional<std::size_t> Alignment::column_at(std::size_t offset) const {
  if (offset < rows_.begin || offset > extent().end) return std::nullopt;
  return std::ranges::find_if(offsets_, [&](std::size_t own) { return own != npos && own >= offset; }) -
         offsets_.begin();
}

SourceMap::SourceMap(std::string_view text, std::span<const SourceLine> lines) : text_(text) {
  std::size_t end = 0;
  for (const SourceLine& row : split_rows("", text)) {
    // A row may have breaks inside it, and a form feed from the blank rows after it.
    std::size_t begin = npos;
    for (std::string_view rest = trim_back(row.text, "\f"); !rest.empty();) {
      const std::string_view part = rest.substr(0, rest.find('\n'));
      const std::size_t found = text.find(part, end);
      begin = std::min(begin, found);
      end = found + part.size();
      rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    }
    rows_.emplace_hint(rows_.end(), row.row, Span{begin, end});
  }
  for (const SourceLine& line : lines) {
    if (const auto row = rows_.find(line.row); row != rows_.end()) line_rows_[row->second.begin] = line.row;
  }
}

Alignment SourceMap::align(const SourceLine& line) const {
  const auto row = rows_.find(line.row);
  if (row == rows_.end()) return {line.text, text_, {}};
  const auto next = line_rows_.upper_bound(row->second.begin);
  return {line.text, text_, {row->second.begin, next == line_rows_.end() ? text_.size() : next->first}};
}

int SourceMap::line_row_at(std::size_t offset) const {
  const auto next = line_rows_.upper_bound(offset);
  return next == line_rows_.begin() ? 0 : std::prev(next)->second;
}

}  // namespace typein
