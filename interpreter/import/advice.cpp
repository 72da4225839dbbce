#include "import/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/crc.hpp>

#include "base/text.hpp"
#include "base/visible.hpp"
#include "dialect/assembled_file.hpp"
#include "host/quiet_console.hpp"
#include "import/machine_code.hpp"

namespace typein {
namespace {

std::string shell_word(std::string word) {
  const auto is_plain = [](char c) {
    return is_alphanumeric(c) || std::string_view("./_-+@:").find(c) != npos;
  };
  if (word.starts_with('-')) word.insert(0, "./");
  if (std::ranges::all_of(word, is_plain)) return word;
  return '\'' + boost::algorithm::replace_all_copy(word, "'", R"('\'')") + '\'';
}

/// With the options that say what is loaded.
std::string command_for(const Setup& setup) {
  std::string command = "typein";
  if (!setup.program.empty()) command += ' ' + shell_word(setup.program);
  const auto add = [&](std::string_view option, const std::string& value) {
    if (!value.empty()) command += fmt::format(" {} {}", option, shell_word(value));
  };
  add("--dialect", setup.dialect);
  add("--encoding", setup.encoding);
  if (setup.program_number != 1) add("--program", std::to_string(setup.program_number));
  for (const std::string& overlay : setup.overlays) add("--merge", overlay);
  for (const std::string& code : setup.code) add("--load", code);
  return command;
}

// ---- Errata ----

struct KnownLine {
  unsigned number;
  std::uint32_t checksum;
};

struct FaultyListing {
  std::string_view title;
  std::string_view errata;  ///< As --merge takes it.
  /// Lines that the errata replace. Any one is enough, since a copy may have slips of its own.
  std::array<KnownLine, 2> lines;
};

constexpr std::array faulty_listings{
    FaultyListing{"Paul Panks's adventure shell", "panks-errata", {{{104, 0xA00EC65E}, {122, 0xD2F3EF5A}}}}};

/// Whatever its blanks and its case.
std::uint32_t checksum_of(const SourceLine& line) {
  boost::crc_32_type checksum;
  for (const char c : line.text) {
    if (c > ' ') checksum.process_byte(to_upper(c));
  }
  return checksum.checksum();
}

// ---- Code ----

bool has_code_at(const Storage& storage, const Storage::Path& path, Address address) {
  constexpr std::size_t largest_source = std::size_t{1} << 20;
  if (storage.size(path) > largest_source) return false;
  QuietConsole quiet;
  try {
    const Code code = extension_of(path.string()) == ".ASM"
                          ? assemble_unless_built(storage, quiet, path, std::nullopt, Actor::Program).value()
                          : read_code(path.string(), "", quiet);
    return std::ranges::any_of(code.segments, [&](const Code::Segment& segment) {
      return segment.address <= address && address < segment.address + segment.bytes.size();
    });
  } catch (const std::runtime_error&) {
    return false;
  } catch (const BasicError&) {
    return false;
  }
}

std::optional<Storage::Path> find_code(const Setup& setup, const Storage& storage, Address address) {
  constexpr int most_tried = 16;
  // An article may have the code as well as the program.
  std::vector<Storage::Path> files = storage.readable();
  std::erase_if(files, [](const Storage::Path& path) {
    return !is_listed(extension_of(path.string()), " .ASM .LST .HEX .IHX .TAP .TZX .CAS .TXT .HTM .HTML ");
  });
  const Storage::Path program(setup.program);
  std::ranges::stable_sort(files, {}, [&](const Storage::Path& path) {
    return std::tuple(path.stem() != program.stem(),
                      is_listed(extension_of(path.string()), " .TXT .HTM .HTML "));
  });
  files.resize(std::min<std::size_t>(files.size(), most_tried));
  const auto found =
      std::ranges::find_if(files, [&](const auto& path) { return has_code_at(storage, path, address); });
  return found == files.end() ? std::nullopt : std::optional(found->lexically_normal());
}

}  // namespace

std::optional<std::string> advice_on_errata(const Setup& setup, std::span<const SourceLine> lines) {
  if (!setup.overlays.empty()) return std::nullopt;
  for (const SourceLine& line : lines) {
    const auto is_line = [&, number = leading_number(line.text)](KnownLine known) {
      return number == known.number && checksum_of(line) == known.checksum;
    };
    for (const auto& [title, errata, known_lines] : faulty_listings) {
      if (std::ranges::none_of(known_lines, is_line)) continue;
      return fmt::format(
          "{}: note: this is {}, which cannot be played as it was printed. With its errata it can:\n  {} "
          "--merge {}",
          visible(setup.program), title, visible(command_for(setup)), errata);
    }
  }
  return std::nullopt;
}

std::string advice_on_missing_code(const Setup& setup, const Storage& storage, Address address) {
  const std::optional<Storage::Path> file = find_code(setup, storage, address);
  return fmt::format("typein: {}:\n  {} --load {}",
                     file ? "this loads code there"
                          : "name the file that has the code (.lst, .hex, .asm, a tape or an article)",
                     visible(command_for(setup)), file ? visible(shell_word(*file)) : "FILE");
}

}  // namespace typein
