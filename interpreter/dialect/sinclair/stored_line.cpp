#include "dialect/sinclair/stored_line.hpp"

#include <algorithm>

namespace typein::sinclair {
namespace {

std::string put_together(std::string_view codes, const HiddenNumbers& hidden) {
  std::string stored;
  std::size_t copied = 0;
  for (const auto& [place, bytes] : hidden) {
    const std::size_t offset = std::min(place, codes.size());
    stored.append(codes, copied, offset - copied).append(1, code::number).append(bytes);
    copied = offset;
  }
  return stored.append(codes, copied);
}

bool stores_as(Runtime& basic, const TypedLine& line, std::string_view wanted) {
  const auto stored = stored_codes(basic, line);
  const auto* codes = std::get_if<std::string>(&stored);
  return codes != nullptr && *codes == wanted;
}

}  // namespace

std::variant<std::string, Rejection> stored_codes(Runtime& basic, const TypedLine& line) {
  if (line.verbatim) return put_together(line.codes, line.hidden);
  auto checked = check_line(basic, line.codes);
  if (line.hidden.empty() || std::holds_alternative<Rejection>(checked)) return checked;

  HiddenNumbers hidden = take_apart(std::get<std::string>(checked)).hidden;
  const LooseText text(line.codes);
  for (const auto& [place, bytes] : line.hidden) {
    // The machine puts a number after any blanks that follow its digits, but other tools put it before them.
    const std::size_t offset = std::min(place, line.codes.size());
    const std::size_t last = skip_blanks(text.begin() + offset, text.end()) - text.begin();
    const auto own = hidden.lower_bound(offset);
    if (own == hidden.end() || own->first > last) return Rejection{Fault::Syntax, offset};
    hidden.erase(own);
    hidden[offset] = bytes;
  }
  return put_together(line.codes, hidden);
}

std::string text_of(Runtime& basic, std::string_view stored, std::vector<std::size_t>* columns) {
  const TypedLine whole = take_apart(stored);
  TypedLine line = whole;
  const auto checked = check_line(basic, line.codes);
  if (const auto* entered = std::get_if<std::string>(&checked)) {
    for (const auto& [offset, bytes] : take_apart(*entered).hidden) {
      const auto same = line.hidden.find(offset);
      if (same != line.hidden.end() && same->second == bytes) line.hidden.erase(same);
    }
  }
  if (!stores_as(basic, line, stored)) line = whole, line.verbatim = true;
  return spell(line, columns);
}

}  // namespace typein::sinclair
