#include "formats/snapshot_tape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <filesystem>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/tape_image.hpp"
#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/font.hpp"
#include "machine/spectrum/rom_stack.hpp"

namespace typein {
namespace {

using spectrum::SavedState;
using spectrum::TapeBlock;
using spectrum::TapeHeader;
using spectrum::Token;
namespace sysvar = spectrum::sysvar;

// As they are when the machine is switched on.
constexpr Address usual_graphics = 65368;

/// They start as copies of the ROM's letters, which are known here only by their CRC.
bool has_usual_graphics(const Memory& memory) {
  boost::crc_32_type crc;
  crc.process_bytes(memory.at(usual_graphics), Memory::size - usual_graphics);
  return crc.checksum() == 0x47EFEFD7;
}

/// The stretches of that part of memory that are not long runs of zeros.
std::vector<Code::Segment> used_parts(const Memory& memory, unsigned first, unsigned end) {
  constexpr std::size_t shortest_gap = 256;
  const std::string_view bytes = memory.text(first, end - std::min(first, end));
  std::vector<Code::Segment> parts;
  for (std::size_t at = 0; (at = bytes.find_first_not_of('\0', at)) != npos;
       at += parts.back().bytes.size()) {
    const std::string_view part = bytes.substr(at, bytes.find(std::string(shortest_gap, '\0'), at) - at);
    parts.push_back(
        {static_cast<Address>(first + at), std::string(part.substr(0, part.find_last_not_of('\0') + 1))});
  }
  return parts;
}

/// All that is neither BASIC's nor the screen's.
std::vector<Code::Segment> code_of(const SavedState& state, Address ramtop) {
  constexpr unsigned litter = 256;
  const Memory& memory = state.memory;
  const unsigned spare = std::max(memory.word(sysvar::stkend), memory.word(sysvar::e_line));
  std::vector<Code::Segment> code = used_parts(memory, spare, ramtop + 1);
  // The workspace and the stack leave their litter at either end of the spare memory.
  std::erase_if(code, [&](const Code::Segment& part) {
    return part.address < spare + litter || part.address + part.bytes.size() + litter > ramtop;
  });
  std::ranges::move(used_parts(memory, spectrum::printer_buffer, sysvar::kstate), std::back_inserter(code));

  const unsigned graphics = std::max<unsigned>(usual_graphics, ramtop + 1);
  std::ranges::move(used_parts(memory, ramtop + 1, graphics), std::back_inserter(code));
  // Their zeros count too, since they replace letters.
  if (!has_usual_graphics(memory) && !used_parts(memory, graphics, Memory::size).empty())
    code.push_back(
        {static_cast<Address>(graphics), std::string(memory.text(graphics, Memory::size - graphics))});
  return code;
}

/// Its digits, and its hidden value.
std::string stored_number(std::uint16_t number) {
  return fmt::format("{0}\x0E{1}{1}{2}{1}", number, '\0', word_bytes(number));
}

/// The statements that set up the memory, and then load the next program. Empty if there is nothing to set
/// up.
std::string loader_line(const SavedState& state, Address ramtop, std::size_t code_files) {
  const auto word = [](Token token) { return std::string(1, static_cast<char>(token)); };
  const std::string load = word(Token::Load) + R"("")";
  std::string line;
  if (ramtop != usual_graphics - 1) line += word(Token::Clear) + stored_number(ramtop) + ':';
  if (code_files > 0) {
    line += word(Token::For) + "i=" + stored_number(1) + word(Token::To) + stored_number(code_files) + ':' +
            load + word(Token::Code) + ':' + word(Token::Next) + "i:";
  }
  for (const auto& [variable, usual] :
       {std::pair{sysvar::chars, spectrum::rom_characters}, {sysvar::udg, usual_graphics}}) {
    if (state.is_bare() || state.memory.word(variable) == usual) continue;
    for (const int address : {+variable, variable + 1})
      line += word(Token::Poke) + stored_number(address) + ',' + stored_number(state.memory[address]) + ':';
  }
  return line.empty() ? line : line + load + static_cast<char>(spectrum::code::enter);
}

}  // namespace

void require_basic(std::string_view name, const SavedState& state) {
  if (!state.has_basic())
    throw FileError(
        fmt::format("{}: the snapshot holds machine code and no BASIC program, so it can only be run", name));
}

TapeFile tape_of_snapshot(std::string_view name, SavedState state) {
  require_basic(name, state);
  const Memory& memory = state.memory;
  spectrum::leave_interrupt(state);
  const bool is_in_basic = state.registers.pc < spectrum::ram_start && !spectrum::is_inside_usr(state);
  const bool was_running = !is_in_basic || (!state.is_bare() && spectrum::settle_basic(state).kind !=
                                                                    spectrum::Progress::Kind::AtPrompt);
  const std::string title = std::filesystem::path(name).stem();
  TapeFile tape;
  const auto add_program = [&](std::string_view bytes, std::size_t program_size, std::uint16_t start) {
    const TapeHeader header{TapeHeader::Type::Program, title, static_cast<std::uint16_t>(bytes.size()), start,
                            static_cast<std::uint16_t>(program_size)};
    tape.blocks.insert(tape.blocks.end(), {header.block(), TapeBlock::record(TapeBlock::data_flag, bytes)});
  };

  const bool has_ramtop = memory.word(sysvar::ramtop) > memory.word(sysvar::e_line);
  const Address ramtop = has_ramtop ? memory.word(sysvar::ramtop) : usual_graphics - 1;
  const std::vector<Code::Segment> code = code_of(state, ramtop);
  if (const std::string line = loader_line(state, ramtop, code.size()); !line.empty()) {
    const std::string loader = std::string("\0\1", 2) + word_bytes(line.size()) + line;
    add_program(loader, loader.size(), 1);
    for (const Code::Segment& part : code)
      std::ranges::move(code_blocks(title, part), std::back_inserter(tape.blocks));
    tape.warnings.push_back(
        fmt::format("{}: note: put a loader for its graphics and code before the program", name));
  }

  const Address first = memory.word(sysvar::prog);
  const std::size_t program_size = memory.word(sysvar::vars) - first;
  const std::string_view bytes = memory.text(first, memory.word(sysvar::e_line) - 1 - first);
  // RUN would forget the variables.
  const bool starts_itself = program_size > 0 && bytes.size() > program_size;
  add_program(bytes, program_size,
              starts_itself ? z80::join(memory[first], memory[first + 1]) : TapeHeader::no_start_line);
  if (was_running)
    tape.warnings.push_back(fmt::format(
        "{}: note: it was taken during a run, but the tape has no screen and starts from the top", name));
  return tape;
}

}  // namespace typein
