#include "dialect/zx81/image.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/visible.hpp"
#include "formats/p_file.hpp"
#include "machine/zx81/characters.hpp"

namespace typein::zx81 {
namespace {

using Line = zx::Program::Line;

bool is_remark(const Runtime& basic, const Line& line) {
  return basic.memory[line.start().address] == code::rem;
}

/// The line whose remark has that address, or null.
const Line* remark_at(const Runtime& basic, Address address) {
  const auto lines = basic.program.lines();
  const std::size_t count = lines.size() - basic.program.lines_after(address).size();
  if (count == 0 || address >= basic.program.limit()) return nullptr;
  const Line& line = lines[count - 1];
  return is_remark(basic, line) && address > line.start().address ? &line : nullptr;
}

/// It is made if the first line is anything else.
const Line& first_remark_line(Runtime& basic) {
  const auto lines = basic.program.lines();
  if (lines.empty() || !is_remark(basic, lines.front()))
    basic.program.prepend(lines.empty() || lines.front().number > 1 ? 1 : 0,
                          std::string(1, static_cast<char>(code::rem)));
  return basic.program.lines().front();
}

void lengthen(Runtime& basic, const Line& line, unsigned end) {
  const Address newline = line.start().address + basic.program.codes(line).size();
  if (end <= newline) return;
  basic.areas.make_room(newline, end - newline);
  basic.memory.fill(newline, end - newline, code::space);
  basic.memory.set_word(line.address + 2, end + 1 - line.start().address);
}

}  // namespace

std::string record_image(Runtime& basic, Address next_line) {
  basic.variables.flush();
  basic.memory.set_word(sysvar::nxtlin, next_line);
  std::string image(
      basic.memory.text(sysvar::versn, std::max(basic.areas.e_line.get(), program_start) - sysvar::versn));
  image[sysvar::cdflag - sysvar::versn] &= ~cdflag::is_slow;
  return image;
}

void load_image(Runtime& basic, const std::string& name, std::string_view file) {
  const std::string_view image = image_in_p_file(name, file);
  if (sysvar::versn + image.size() + memory_map.safety_margin >= basic.areas.stack_base())
    throw FileError(
        fmt::format("{}: its {} bytes do not fit in this ZX81, which has 16K", name, image.size()));
  if (const std::string_view rest = file.substr(image.size()); !is_p_file_padding(rest))
    basic.environment.console.note(visible(fmt::format(
        "{}: note: left out the {} bytes after the program, as the machine would", name, rest.size())));
  basic.memory.set_text(sysvar::versn, image);
  basic.release_strings();
  basic.machine.follow_speed();
  basic.variables.bind();
  basic.program_changed();
  basic.edited = false;
}

void make_room_for_code(Runtime& basic, Address address, std::size_t size) {
  if (address < first_remark || address >= basic.areas.e_line.get()) return;
  try {
    basic.variables.flush();
    const Line* own = remark_at(basic, address);
    lengthen(basic, own != nullptr ? *own : first_remark_line(basic), address + size);
    basic.program_changed();
  } catch (const BasicError&) {
    throw FileError(fmt::format("there is no room in the program for {} bytes of code at {}", size, address));
  }
}

}  // namespace typein::zx81
