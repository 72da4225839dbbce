#include "dialect/zx/text.hpp"

#include <algorithm>

namespace typein::zx {

Cursor skip_blanks(Cursor at, Cursor end) {
  while (at < end && *at >= code::ink && *at <= ' ') at += 1 + spectrum::operand_count(*at);
  return std::min(at, end);
}

Cursor end_of_statement(Cursor at, Cursor end) {
  for (bool quoted = false; at < end; at += *at == code::number ? hidden_size : 1) {
    if (*at == code::enter || (!quoted && (*at == ':' || *at == Token::Then))) return at;
    quoted = quoted != (*at == '"');
  }
  return end;
}

LooseText::LooseText(std::string_view reading, std::string_view codes)
    : bytes_(reading.begin(), reading.end()), codes_(codes.begin(), codes.end()) {
  bytes_.resize(reading.size() + 1 + hidden_size, code::enter);
}

}  // namespace typein::zx
