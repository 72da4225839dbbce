#include "terminal/input_splitter.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace typein {
namespace {

constexpr std::size_t cut_off = 0;
constexpr std::size_t longest_control_sequence = 256;
constexpr std::string_view graphics_answer_start = "\x1B_G";

std::size_t length_of_character(std::string_view bytes) {
  const std::size_t length = character_length(bytes.front());
  const std::string_view tail = bytes.substr(1, length - 1);
  if (!std::ranges::all_of(tail, continues_character)) return 1;
  return bytes.size() < length ? cut_off : length;
}

/// The ESC of one that is malformed is a key of its own.
std::size_t length_of_sequence(std::string_view bytes) {
  bytes = bytes.substr(0, longest_control_sequence);
  const std::size_t unfinished = bytes.size() < longest_control_sequence ? cut_off : 1;
  if (graphics_answer_start.starts_with(bytes)) return cut_off;
  if (bytes.starts_with(graphics_answer_start)) {
    const std::size_t end = bytes.find("\x1B\\");
    return end == npos ? unfinished : end + 2;
  }
  if (bytes[1] != '[' && bytes[1] != 'O') return bytes[1] >= ' ' && bytes[1] <= '~' ? 2 : 1;
  // The Linux console's function keys have a second bracket.
  std::size_t last = bytes.starts_with("\x1B[[") ? 3 : 2;
  while (last < bytes.size() && bytes[last] >= ' ' && bytes[last] < '@') ++last;
  if (last >= bytes.size()) return unfinished;
  return bytes[last] >= '@' && bytes[last] <= '~' ? last + 1 : 1;
}

}  // namespace

void InputSplitter::add(std::string_view bytes) { bytes_.erase(0, std::exchange(taken_, 0)).append(bytes); }

std::optional<TypedKey> InputSplitter::next() {
  constexpr std::string_view paste_start = "\x1B[200~";
  constexpr std::string_view paste_end = "\x1B[201~";
  while (!rest().empty()) {
    const std::size_t length =
        rest().front() == '\x1B' ? length_of_sequence(rest()) : length_of_character(rest());
    if (length == cut_off) break;
    const std::string_view bytes = rest().substr(0, length);
    taken_ += length;
    if (std::exchange(after_return_, bytes == "\r") && bytes == "\n") continue;
    if (bytes != paste_start && bytes != paste_end)
      return TypedKey{std::string(after_return_ ? "\n" : bytes), pasting_};
    pasting_ = bytes == paste_start;
  }
  return std::nullopt;
}

bool InputSplitter::is_inside_report() const {
  return rest().starts_with(graphics_answer_start) ||
         (rest().starts_with("\x1B[") && rest().find_first_of("?:") != npos);
}

std::string InputSplitter::give_up() {
  std::string keys(is_inside_report() ? "" : rest());
  taken_ = bytes_.size();
  return keys;
}

}  // namespace typein
