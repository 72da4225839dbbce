#include "web/page_keys.hpp"

#include <algorithm>
#include <utility>

#include "base/utf8.hpp"

namespace typein::web {

void PageKeys::press(const std::string& key) {
  const bool repeats = !down_.insert(key).second;
  if (!repeats) queue_.press(key);
  const bool is_modifier = key >= modifier_key::shift && key <= modifier_key::alt;
  // Auto-repeat outruns a slow program, which would go on moving long after the key was let go.
  if (!is_modifier && !(repeats && queue_.has_text())) queue_.type({key});
}

void PageKeys::release(const std::string& key) {
  if (down_.erase(key) != 0) queue_.release(key);
}

void PageKeys::type(std::string_view text) {
  while (!text.empty()) {
    const std::string_view character = text.substr(0, character_length(text.front()));
    if (!text.starts_with("\r\n")) queue_.type({std::string(character == "\r" ? "\n" : character), true});
    text.remove_prefix(character.size());
  }
}

void PageKeys::edit(std::string text, std::size_t cursor) {
  if (!line_ || is_entered_) return;
  cursor = std::min(cursor, text.size());
  if (text != line_->text || cursor != line_->cursor) line_ = {std::move(text), cursor, false};
}

void PageKeys::enter(const std::string& line) {
  if (!line_ || is_entered_) return type(line + '\n');
  edit(line, line.size());
  is_entered_ = true;
}

std::optional<char> PageKeys::take(const Interpreter* basic) {
  const std::optional<TypedByte> typed = reader_.take(basic, KeyReader::Reader::Program);
  return typed ? std::optional(typed->byte) : std::nullopt;
}

void PageKeys::open_line(std::string_view text) {
  for (const std::string& key : std::exchange(down_, {})) queue_.release(key);
  line_ = {std::string(text), text.size()};
}

void PageKeys::fill_line(const Interpreter* basic) {
  while (line_ && !is_entered_ && has_keys()) {
    const std::optional<TypedByte> typed = reader_.take(basic, KeyReader::Reader::Line);
    if (!typed) continue;
    const char byte = typed->byte;
    // The sequence of an arrow, or the like, means nothing here.
    if (byte == '\x1B') reader_.drop_rest_of_key();
    std::string text = line_->text;
    if (byte == '\x7F' || byte == '\b') {
      drop_last_character(text);
    } else if (byte == '\t' || static_cast<std::uint8_t>(byte) >= ' ') {
      text += byte;
    }
    edit(text, text.size());
    is_entered_ = byte == '\n' || byte == '\r';
  }
}

std::optional<std::string> PageKeys::close_line() {
  const std::optional<Typing> line = std::exchange(line_, std::nullopt);
  return std::exchange(is_entered_, false) && line ? std::optional(line->text) : std::nullopt;
}

}  // namespace typein::web
