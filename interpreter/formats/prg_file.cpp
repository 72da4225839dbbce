#include "formats/prg_file.hpp"

#include "base/bytes.hpp"
#include "base/text.hpp"

namespace typein::prg {
namespace {

constexpr std::size_t first_line = 2;
constexpr std::size_t link_and_number = 4;

/// On every model, BASIC starts one byte into a page. Some tools write no address.
bool starts_as_basic(std::string_view file) {
  return file.size() >= 4 && (file[0] == 1 || word_in(file, 0) == 0);
}
bool is_end_mark(std::string_view file, std::size_t line) { return word_in(file, line) < 0x100; }

std::size_t line_after(std::string_view file, std::size_t line) {
  return std::min(file.find('\0', line + link_and_number), file.size()) + 1;
}

bool has_exact_link(std::string_view file) {
  const std::size_t next = line_after(file, first_line);
  return next <= file.size() && word_in(file, first_line) == word_in(file, 0) + next - first_line;
}

}  // namespace

bool is_linked(std::string_view file) {
  return starts_as_basic(file) && (has_exact_link(file) || file == std::string_view("\1\10\0\0", 4));
}

bool is_basic(std::string_view file) {
  constexpr std::size_t longest_line = 260;
  if (has_exact_link(file)) return true;
  if (!starts_as_basic(file)) return false;
  if (is_end_mark(file, first_line)) return file.size() <= first_line + link_and_number;
  return line_after(file, first_line) <= first_line + longest_line;
}

std::size_t basic_size(std::string_view file) {
  std::size_t line = first_line;
  while (line < file.size() && !is_end_mark(file, line)) line = line_after(file, line);
  return line + 2;
}

// Some tools leave out the last zero.
bool is_cut(std::string_view file) {
  return is_basic(file) &&
         (basic_size(file) > file.size() + 1 || (basic_size(file) > file.size() && file.back() != 0));
}

}  // namespace typein::prg
