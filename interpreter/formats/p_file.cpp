#include "formats/p_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "formats/field_reader.hpp"
#include "formats/tape_tzx.hpp"
#include "machine/zx81/characters.hpp"
#include "machine/zx81/system_variables.hpp"

namespace typein {
namespace {

constexpr Address p_origin = zx81::sysvar::versn;
constexpr std::size_t longest_p_name = 127;

unsigned pointer_in(std::string_view image, Address variable) { return word_in(image, variable - p_origin); }

bool has_pointers_in_order(std::string_view image) {
  const unsigned variables = pointer_in(image, zx81::sysvar::vars);
  const unsigned display = pointer_in(image, zx81::sysvar::d_file);
  return zx81::program_start <= display && display < variables &&
         variables < pointer_in(image, zx81::sysvar::e_line);
}

bool is_blank_tape(std::string_view bytes) {
  return bytes.find_first_not_of(std::string_view("\0\x1A", 2)) == npos;
}

/// The parts of a game often have the same name.
std::string unused_name(const Container& tape, std::string stem) {
  while (std::ranges::count(tape.members, stem + ".p", &Member::name) != 0)
    stem += '-' + std::to_string(tape.members.size() + 1);
  return stem + ".p";
}

/// Adds the program that the bytes start with, after its name, and gives what follows it.
std::string_view add_recording(Container& tape, const std::string& name, std::string_view bytes) {
  const auto ends_name = [](std::uint8_t character) { return character >= zx81::code::inverse; };
  const std::string_view start = bytes.substr(0, longest_p_name);
  const std::size_t length = std::ranges::find_if(start, ends_name) - start.begin() + 1;
  if (length > start.size()) throw FileError(name + ": a program's name has no end");
  const std::string_view image = image_in_p_file(name, bytes.substr(length));
  tape.add({unused_name(tape, file_stem_for(bytes.substr(0, length))), std::string(image)});
  return bytes.substr(length + image.size());
}

/// One that is damaged, or is data for a game's own loader, need not keep the others from being used.
void add_block(Container& tape, const std::string& name, std::string_view recording) {
  try {
    add_recording(tape, name, recording);
  } catch (const UnpackingLimit&) {
    throw;
  } catch (const FileError& error) {
    tape.add({.name = unused_name(tape, "unreadable"), .bytes = "", .fault = error.what()});
  }
}

Container read_zx81_tzx(const std::string& name, std::string_view bytes) {
  Container tape(name, "tzx");
  try {
    for (FieldReader blocks(bytes.substr(tzx::preamble_size)); !blocks.rest().empty();) {
      if (const auto recording = tzx::zx81_recording_in(blocks.take(tzx::block_size(blocks.rest()))))
        add_block(tape, name, *recording);
    }
  } catch (const FieldReader::Overrun&) {
    throw FileError(name + ": the file ends before a block does");
  } catch (const tzx::Flaw& flaw) {
    throw FileError(name + ": a block cannot be read: " + flaw.cause);
  }
  return tape;
}

std::string recording_of(const Member& program) {
  std::string name = zx81::alphabet.to_codes(program.name.substr(0, longest_p_name));
  const auto is_plain = [](std::uint8_t character) { return character <= zx81::code_of('Z'); };
  std::ranges::replace_if(name, std::not_fn(is_plain), zx81::code_of('-'));
  if (name.empty()) name += zx81::code_of('A');
  name.back() |= static_cast<char>(zx81::code::inverse);
  return name + program.bytes;
}

}  // namespace

bool is_p_file(std::string_view name, std::string_view bytes) {
  const auto is_newline = [&](unsigned address) {
    return byte_in(bytes, address - p_origin) == zx81::code::newline;
  };
  return is_listed(extension_of(name), " .P .81 ") ||
         (byte_in(bytes, 0) == 0 && has_pointers_in_order(bytes) &&
          is_newline(pointer_in(bytes, zx81::sysvar::d_file)) &&
          is_newline(pointer_in(bytes, zx81::sysvar::vars) - 1));
}

std::string_view image_in_p_file(const std::string& name, std::string_view bytes) {
  if (!has_pointers_in_order(bytes))
    throw FileError(name + ": it does not start with a ZX81's system variables");
  const std::size_t size = pointer_in(bytes, zx81::sysvar::e_line) - p_origin;
  if (bytes.size() < size)
    throw FileError(
        fmt::format("{}: the file ends after {} of its program's {} bytes", name, bytes.size(), size));
  return bytes.substr(0, size);
}

bool is_p_file_padding(std::string_view rest) {
  constexpr std::size_t sector = 512;
  return is_blank_tape(rest) || (rest.size() < sector && !is_p_file("", rest));
}

std::optional<Container> read_zx81_tape(const std::string& name, std::string_view bytes) {
  if (tzx::is_zx81_tape(bytes)) return read_zx81_tzx(name, bytes);
  // Some tools give that name to a plain .p.
  if (extension_of(name) != ".P81" || is_p_file("", bytes)) return std::nullopt;
  Container tape(name, "p81");
  while (!is_blank_tape(bytes)) bytes = add_recording(tape, name, bytes);
  return tape;
}

std::string write_zx81_tape(std::string_view extension, std::span<const Member> programs) {
  std::string plain;
  std::vector<tzx::Block> blocks;
  for (const Member& program : programs) {
    const std::string recording = recording_of(program);
    plain += recording;
    blocks.push_back(tzx::zx81_block_for(recording));
  }
  return extension == ".TZX" ? tzx::write(blocks) : plain;
}

std::string file_stem_for(std::string_view codes) {
  std::string stem;
  for (const std::uint8_t character : codes) {
    const char sign = zx81::alphabet.appearance(character & ~zx81::code::inverse).front();
    const bool is_safe =
        is_alphanumeric(sign) || sign == ' ' || sign == '-' || (sign == '.' && !stem.empty());
    stem += is_safe && zx81::is_displayable(character) ? to_lower(sign) : '_';
  }
  return stem;
}

}  // namespace typein
