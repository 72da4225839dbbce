#include "base/utf8.hpp"

#include <utf8.h>

#include <algorithm>

namespace typein {

std::optional<Character> first_character(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const std::string_view bytes = text.substr(0, character_length(text[0]));
  if (!utf8::is_valid(bytes.begin(), bytes.end())) return std::nullopt;
  return Character{utf8::unchecked::peek_next(bytes.begin()), bytes.size()};
}

// The library's public functions judge only whole characters.
std::size_t character_length(char first) {
  return std::max<std::size_t>(utf8::internal::sequence_length(&first), 1);
}
bool continues_character(char byte) { return utf8::internal::is_trail(byte); }

std::size_t characters_in(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continues_character);
}

void drop_last_character(std::string& text) {
  while (text.size() > 1 && continues_character(text.back())) text.pop_back();
  if (!text.empty()) text.pop_back();
}

std::string to_utf8(char32_t code) {
  std::string text;
  utf8::append(code, text);
  return text;
}

}  // namespace typein
