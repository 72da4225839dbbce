#include "import/page_numbers.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace typein {
namespace {

constexpr std::string_view dropped_page_numbers = "dropped page numbers";

bool is_bare_number(std::string_view text) {
  return leading_number(text) && std::ranges::all_of(trim(text), is_digit);
}

/// Such as `20`, `- 20 -` or `Page 20`.
bool is_page_label(std::string_view text) {
  text = trim(text);
  if (text.starts_with('-') && text.ends_with('-')) return is_bare_number(trim(text, "-"));
  return is_bare_number(upper_case(text.substr(0, 5)) == "PAGE " ? text.substr(5) : text);
}

/// Whether the line that the rows end with needs the number to be complete.
bool lacks_number(std::span<const SourceLine> rows, const std::string& number, Interpreter& basic) {
  constexpr std::size_t most_rows = 8;
  constexpr std::size_t longest_line = 1024;
  std::string line;
  for (std::size_t count = 1; count <= std::min(rows.size(), most_rows) && !leading_number(line); ++count)
    line.insert(0, rows[rows.size() - count].text + ' ');
  return leading_number(line) && line.size() <= longest_line &&
         (awaits_number(line) || (!basic.parses(line) && basic.parses(line + number)));
}

}  // namespace

bool awaits_number(std::string_view row) {
  const std::string code = bare_code(trim_back(row));
  constexpr std::array<std::string_view, 4> endings{"THEN", "ELSE", "GOTO", "GOSUB"};
  return trim_back(row).ends_with(',') ||
         std::ranges::any_of(endings, [&](std::string_view end) { return code.ends_with(end); });
}

PageNumbers::PageNumbers(Draft& draft) {
  bool page_has_ended = false;
  for (SourceLine& row : draft.rows) {
    const std::size_t feed = row.text.find('\f');
    if (page_has_ended) page_tops_.insert(row.row);
    page_has_ended = feed != npos && trim_back(row.text).ends_with('\f');
    if (feed == npos) continue;
    const std::string_view before = std::string_view(row.text).substr(0, feed);
    const bool has_label = !page_has_ended && is_page_label(before);
    if (has_label) draft.changes.add(dropped_page_numbers, row.row);
    if (has_label || trim_front(before).empty()) {
      page_tops_.insert(row.row);
      row.text = trim_front(std::string_view(row.text).substr(feed), "\f");
    }
    if (page_has_ended && !ends_in_string(row.text)) row.text.resize(trim_back(row.text, " \t\f").size());
  }
  ends_with_form_feed_ = page_has_ended;
}

void PageNumbers::find(const Draft& draft) {
  const std::vector<SourceLine>& rows = draft.rows;
  const auto is_set_off = [&](std::size_t at) {
    if (at == rows.size()) return ends_with_form_feed_;
    return page_tops_.contains(rows[at].row) || (at > 0 && rows[at].row > rows[at - 1].row + 1);
  };
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (is_page_label(rows[at].text) && (is_set_off(at) || is_set_off(at + 1)))
      follows_on_[rows[at].row] = !is_set_off(at) && is_bare_number(rows[at].text);
    const bool is_at_edge =
        page_tops_.contains(rows[at].row) || (at + 1 < rows.size() && page_tops_.contains(rows[at + 1].row));
    if (at > 0 && is_at_edge && is_set_off(at) && is_set_off(at + 1) && leading_number(rows[at].text) &&
        leading_number(rows[at].text) <= leading_number(rows[at - 1].text))
      footers_.insert(rows[at].row);
  }
}

void PageNumbers::drop(Draft& draft, Interpreter& basic, std::size_t width) const {
  if (follows_on_.empty() && footers_.empty()) return;
  std::vector<SourceLine> rows;
  for (SourceLine& row : draft.rows) {
    const auto found = follows_on_.find(row.row);
    const auto ends_line_above = [&] {
      const bool was_cut = width != 0 && !rows.empty() && characters_in(rows.back().text) + 1 >= width;
      return found->second && (was_cut || lacks_number(rows, row.text, basic));
    };
    if ((found != follows_on_.end() && is_page_label(row.text) && !ends_line_above()) ||
        (footers_.contains(row.row) && row.text.find_first_of("=\"") == npos && !is_bare_number(row.text) &&
         !basic.parses(row.text))) {
      draft.changes.add(dropped_page_numbers, row.row);
    } else {
      rows.push_back(std::move(row));
    }
  }
  draft.rows = std::move(rows);
}

}  // namespace typein
