#include "terminal/text_filters.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace typein {
namespace {

constexpr char escape = '\x1B';

std::size_t keyword_length(std::string_view line, std::size_t at, std::span<const std::string> keywords) {
  if (!is_letter(line[at])) return 0;
  std::size_t longest = 0;
  for (const std::string& keyword : keywords) {
    if (keyword.size() <= longest || !line.substr(at).starts_with(keyword)) continue;
    const std::size_t end = at + keyword.size();
    if (end == line.size() || !is_letter(line[end]) || !is_letter(keyword.back())) longest = keyword.size();
  }
  return longest;
}

}  // namespace

std::string without_c1_controls(std::string_view text) {
  std::string safe;
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    const Character character = first_character(text).value_or(Character{0, 1});
    length = character.length;
    safe += is_c1_control(character.code) ? replacement_character : text.substr(0, length);
  }
  return safe;
}

void follow_open_line(std::string& line, std::string_view text) {
  constexpr std::size_t longest_prompt = 1024;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == escape) {
      const bool has_parameters = text[++at] == '[';
      if (has_parameters) at = text.find_first_not_of("0123456789;:?", at + 1);
      if (text[at] != 'm') line.clear();
    } else if (byte == '\b') {
      drop_last_character(line);
    } else if ((byte >= '\n' && byte <= '\r') || line.size() >= longest_prompt) {
      line.clear();
    } else if (byte != '\a') {
      line += byte;
    }
  }
}

std::string colour_listed_line(std::string_view line, std::span<const std::string> keywords) {
  constexpr std::string_view number_colour = "33";
  constexpr std::string_view keyword_colour = "1;34";
  constexpr std::string_view string_colour = "32";
  constexpr std::string_view remark_colour = "2";

  std::string coloured;
  std::size_t at = 0;
  const auto take = [&](std::size_t end, std::string_view colour = {}) {
    const std::string_view piece = line.substr(at, end - at);
    at += piece.size();
    if (colour.empty() || piece.empty()) return void(coloured += piece);
    coloured.append("\x1B[").append(colour).append("m").append(piece).append("\x1B[m");
  };
  take(line.find_first_not_of(" 0123456789"), number_colour);
  while (at < line.size()) {
    if (line[at] == '"') {
      take(std::min(line.find('"', at + 1), line.size()) + 1, string_colour);
    } else if (const std::size_t length = keyword_length(line, at, keywords); length > 0) {
      const bool remark = line.substr(at, length) == "REM";
      take(at + length, keyword_colour);
      if (remark) take(line.size(), remark_colour);
    } else {
      take(std::max<std::size_t>(at + 1,
                                 std::find_if_not(line.begin() + at, line.end(), is_letter) - line.begin()));
    }
  }
  return coloured;
}

}  // namespace typein
