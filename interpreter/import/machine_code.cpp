#include "import/machine_code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"
#include "dialect/assembled_file.hpp"
#include "formats/cassette.hpp"
#include "formats/code_builder.hpp"
#include "formats/plus3dos.hpp"
#include "formats/tape_image.hpp"
#include "host/assembler.hpp"
#include "host/files.hpp"
#include "import/assembler_article.hpp"
#include "import/assembler_listing.hpp"
#include "import/assembler_source.hpp"
#include "import/mnemonics.hpp"
#include "import/text.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;

Address parse_address(const std::string& argument, std::string_view text) {
  const bool hexadecimal = upper_case(text).starts_with("0X");
  text.remove_prefix(hexadecimal ? 2 : 0);
  if (const auto address = number_in<Address>(text, hexadecimal ? 16 : 10)) return *address;
  throw FileError(argument + ": the address must be from 0 to 65535, or from 0x0 to 0xFFFF");
}

Code read_tape_code(const std::string& name, std::string_view bytes, Console& console) {
  const TapeImage tape(name, bytes);
  Code code = tape.code();
  Changes changes;
  changes.add("took only the CODE files");
  if (!tape.has_only_code()) console.note(changes.note(name));
  return code;
}

Code read_cassette_code(const std::string& name, Cassette cassette, Console& console) {
  if (cassette.code.empty()) throw FileError(name + ": the tape holds no SYSTEM file");
  Changes changes;
  changes.add("took only the SYSTEM files");
  if (!cassette.programs.empty() || cassette.has_data) console.note(changes.note(name));
  Code code;
  code.segments = std::move(cassette.code);
  return code;
}

std::optional<Cassette> cassette_in(const InputFile& file) {
  return extension_of(file.name) == ".BIN" ? std::nullopt : read_cassette(file.name, file.bytes);
}

bool holds_intel_hex(const InputFile& file) {
  return is_listed(extension_of(file.name), " .HEX .IHX ") || is_intel_hex(file.bytes);
}

void note_lost_rows(std::span<const Code::Row> rows, Changes& changes) {
  for (std::size_t at = 1; at < rows.size(); ++at) {
    const Code::Row& above = rows[at - 1];
    const std::size_t due = above.address + above.bytes.size();
    const Code::Row& row = rows[at];
    if (!above.bytes.empty() && !row.bytes.empty() && row.address > due &&
        row.address <= due + longest_lost_row)
      changes.add(fmt::format("found no row for address {}", due), static_cast<int>(above.line));
  }
}

}  // namespace

Code read_article_code(const std::string& name, std::string_view text, Console& console) {
  const std::vector<SourceLine> rows = find_assembler_rows(name, text);
  if (rows.empty()) {
    throw FileError(name +
                    ": found no assembler listing in it; code comes from an article, or a .lst, .hex, .bin, "
                    ".tap, .cas or .asm file");
  }
  Code code = read_assembler_listing(name, rows);
  Changes changes;
  changes.add(fmt::format("took {} lines of assembler listing, and left out the rest", rows.size()));
  note_lost_rows(code.rows, changes);
  console.note(changes.note(name));
  return code;
}

std::vector<Code::Segment> blocks_of(const Code& code) {
  SparseMemory memory;
  // Space that is reserved many times over need not be filled as often.
  for (std::size_t at = 0, filled = 0; at + 1 < code.rows.size() && filled < 16 * Memory::size; ++at) {
    const Code::Row& row = code.rows[at];
    const Instruction space(row.mnemonic);
    if (!space.reserves() || space.operands.empty()) continue;
    const unsigned size = number_value(space.operands[0]).value_or(0);
    if (std::size_t{row.address} + size != code.rows[at + 1].address) continue;
    memory.store(row.address, std::string(size, '\0'));
    filled += size;
  }
  for (const auto& [address, bytes] : code.segments) memory.store(address, bytes);
  return memory.runs();
}

bool names_address(const std::string& argument) {
  return !fs::exists(argument) && extension_of(argument).starts_with(".BIN@");
}

bool holds_only_code(const InputFile& file) {
  const std::string extension = extension_of(file.name);
  if (is_listed(extension, " .BIN .ASM ") || holds_intel_hex(file)) return true;
  if (const std::optional<Cassette> cassette = cassette_in(file)) return cassette->programs.empty();
  // What LIST prints is often given that extension too.
  return extension == ".LST" && is_assembler_listing(split_rows(file.name, file.text()));
}

Code read_code(const InputFile& file, Console& console) {
  const std::string& name = file.name;
  const std::string extension = extension_of(name);
  if (extension == ".BIN" && !is_plus3dos(file.bytes))
    throw FileError(name + " does not say where it goes: use " + name + "@ADDRESS");
  if (TapeImage::is_tape(name, file.bytes)) return read_tape_code(name, file.bytes, console);
  if (std::optional<Cassette> cassette = cassette_in(file))
    return read_cassette_code(name, std::move(*cassette), console);
  if (extension == ".ASM" && !file.containers.empty())
    throw FileError(name + ": unpack it first, for the assembler");
  if (extension == ".ASM") return code_of(assemble(name), name, console);
  const std::string text = file.text();
  if (holds_intel_hex(file)) return read_intel_hex(name, text);
  const std::vector<SourceLine> rows = split_rows(name, text);
  return extension == ".LST" || is_assemblers_own(rows) ? read_assembler_listing(name, rows)
                                                        : read_article_code(name, text, console);
}

Code read_code(const std::string& argument, const std::string& encoding, Console& console,
               unsigned program_number) {
  const std::size_t at = fs::exists(argument) ? npos : argument.rfind('@');
  const std::string path = argument.substr(0, at);
  InputFile file{path, read_file(path), encoding};
  // Unpacking a cassette would take out its first BASIC program, and leave the code.
  if (extension_of(path) != ".BIN" && !cassette_in(file)) file = unpack(std::move(file), program_number);
  if (at == npos) return read_code(file, console);
  if (extension_of(file.name) != ".BIN")
    throw FileError(file.name + " has its own addresses: leave out " + argument.substr(at));
  if (is_plus3dos(file.bytes)) file.bytes = read_code(file, console).segments.at(0).bytes;
  return read_binary_code(file.name, file.bytes,
                          parse_address(argument, std::string_view(argument).substr(at + 1)));
}

}  // namespace typein
