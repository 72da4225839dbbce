#include "dialect/zx81/image.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/p_file.hpp"
#include "machine/zx81/characters.hpp"

namespace typein::zx81 {
namespace {

using Line = zx::Program::Line;

bool is_remark(const Runtime& basic, const Line& line) {
  return basic.memory[line.start().address] == code::rem;
}

/// It goes in before the first line, whatever that one's number.
void insert_remark(Runtime& basic) {
  const auto lines = basic.program.lines();
  const char number = lines.empty() || lines.front().number > 1 ? 1 : 0;
  const std::string line{0, number, 2, 0, static_cast<char>(code::rem), code::newline};
  basic.areas.make_room(program_start - 1, line.size());
  basic.memory.set_text(program_start, line);
  basic.program.reindex();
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
  basic.memory.set_text(sysvar::versn, image);
  basic.release_strings();
  basic.machine.follow_speed();
  basic.variables.bind();
  basic.program_changed();
  basic.edited = false;
}

void make_room_for_code(Runtime& basic, Address address, std::size_t size) {
  const zx::Program& program = basic.program;
  if (address < first_remark || (address > first_remark && address >= basic.areas.e_line.get())) return;
  try {
    basic.variables.flush();
    if (address == first_remark && (program.lines().empty() || !is_remark(basic, program.lines().front())))
      insert_remark(basic);
    const auto lines = program.lines().first(program.lines().size() - program.lines_after(address).size());
    if (lines.empty()) return;
    // After a gap, more of the first remark's code comes where the lines below it still are.
    const Line& own = lines.back();
    const bool is_in_own =
        is_remark(basic, own) && address > own.start().address && address < program.limit();
    if (is_in_own || is_remark(basic, lines.front()))
      lengthen(basic, is_in_own ? own : lines.front(), address + size);
    basic.program_changed();
  } catch (const BasicError&) {
    throw FileError(fmt::format("there is no room in the program for {} bytes of code at {}", size, address));
  }
}

}  // namespace typein::zx81
