#include "formats/forum_markup.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace typein {
namespace {

std::string_view unquoted(std::string_view row) { return trim_front(row, "> \t"); }

/// Beside a listing of its own, what a post quotes is an older version, and stays prose.
bool is_only_quoted(const Draft& draft) {
  const auto is_numbered = [](std::string_view row) { return leading_number(row).has_value(); };
  const auto quotes_line = [&](std::string_view row) { return is_numbered(unquoted(row)); };
  return std::ranges::none_of(draft.rows, is_numbered, &SourceLine::text) &&
         std::ranges::any_of(draft.rows, quotes_line, &SourceLine::text);
}

/// `is_open` says whether a [code] tag has come and its end has not.
std::string_view without_tags(std::string_view row, bool& is_open) {
  constexpr std::string_view opener = "[CODE";
  constexpr std::string_view closer = "[/CODE]";
  const std::string_view text = trim_front(row);
  if (text.starts_with("```")) return {};
  if (upper_case(text.substr(0, opener.size())) == opener && text.find(']') != std::string_view::npos) {
    row = text.substr(text.find(']') + 1);
    is_open = true;
  }
  if (!is_open || !upper_case(trim_back(row)).ends_with(closer)) return row;
  is_open = false;
  return row.substr(0, trim_back(row).size() - closer.size());
}

template <class Cut>
void cut_rows(Draft& draft, Cut cut) {
  for (SourceLine& row : draft.rows) {
    const std::string_view text = cut(row.text);
    if (text.size() == row.text.size()) continue;
    draft.changes.add("dropped a forum's markup", row.row);
    row.text = std::string(trim_front(text).empty() ? "" : text);
  }
  std::erase_if(draft.rows, [](const SourceLine& row) { return row.text.empty(); });
}

}  // namespace

void drop_forum_markup(Draft& draft) {
  if (is_only_quoted(draft))
    cut_rows(draft,
             [](std::string_view row) { return trim_front(row).starts_with('>') ? unquoted(row) : row; });
  cut_rows(draft, [is_open = false](std::string_view row) mutable { return without_tags(row, is_open); });
}

}  // namespace typein
