#include "session/key_reader.hpp"

#include <utility>

namespace typein {

// The key is translated before any recorder hears it, so that a replay need not do it.
std::optional<TypedByte> KeyReader::take(const Interpreter* basic, Reader reader) {
  std::string& bytes = rest_of_key_.bytes;
  if (bytes.empty()) {
    rest_of_key_ = queue_.take().value_or(TypedKey{});
    if (bytes.starts_with('\x1B') && basic != nullptr) {
      const std::string meaning =
          reader == Reader::Line ? basic->text_of_key(bytes) : std::string(basic->codes_of_key(bytes));
      if (!meaning.empty()) bytes = meaning;
    }
  }
  if (bytes.empty()) return std::nullopt;
  const TypedByte first{bytes.front(), rest_of_key_.pasted};
  bytes.erase(0, 1);
  return first;
}

std::vector<TypedKey> KeyReader::take_all() {
  std::vector<TypedKey> keys;
  if (!rest_of_key_.bytes.empty()) keys.push_back(std::exchange(rest_of_key_, {}));
  while (queue_.has_text()) {
    if (std::optional<TypedKey> key = queue_.take()) keys.push_back(std::move(*key));
  }
  return keys;
}

}  // namespace typein
