#include "dialect/sinclair/item_lists.hpp"

#include <utility>
#include <vector>

#include "base/text.hpp"

namespace typein::sinclair {
namespace {

struct ListedItem {
  std::uint8_t first_code;
  Cursor end;  ///< Its separator, or the end of the statement.
};

std::vector<ListedItem> items_between(Cursor at, Cursor end) {
  std::vector<ListedItem> items{{*skip_blanks(at, end), end}};
  int depth = 0;
  bool quoted = false;
  bool awaits_column = false;
  for (; at < end; at += *at == code::number && !quoted ? hidden_size : 1) {
    if (*at == '"') quoted = !quoted;
    if (quoted) continue;
    depth += static_cast<int>(*at == '(') - static_cast<int>(*at == ')');
    if (depth != 0) continue;
    if (*at == Token::At) awaits_column = true;
    if (*at == ';' || *at == '\'' || (*at == ',' && !std::exchange(awaits_column, false))) {
      items.back().end = at;
      items.push_back({*skip_blanks(at + 1, end), end});
    }
  }
  return items;
}

}  // namespace

std::optional<std::string> remaining_items(Cursor begin, Cursor end, Cursor reached) {
  const Cursor keyword = skip_blanks(begin, end);
  const bool prints = *keyword == Token::Print || *keyword == Token::Lprint;
  if (keyword == end || !(prints || *keyword == Token::Read || *keyword == Token::Input) || reached > end + 1)
    return std::nullopt;
  Cursor done = nullptr;
  for (const auto [first, item_end] : items_between(keyword + 1, end)) {
    if (item_end >= reached) break;
    // The later items depend on a stream or a colour. After an AT, they only print over themselves.
    if (first == '#' || (prints && (first == Token::At || (first >= Token::Ink && first <= Token::Over))))
      return std::nullopt;
    // The prompt for a variable is shown again with it.
    if (prints || is_letter(first) || first == Token::Line) done = item_end;
  }
  if (done == nullptr) return std::nullopt;
  if (done == end || skip_blanks(done + 1, end) == end) return "";
  return static_cast<char>(*keyword) + std::string(done + 1, end);
}

}  // namespace typein::sinclair
