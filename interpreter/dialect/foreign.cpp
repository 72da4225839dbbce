#include "dialect/foreign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "dialect/microsoft/recognition.hpp"
#include "formats/snapshot_file.hpp"
#include "formats/tape_image.hpp"

namespace typein {
namespace {

using namespace std::string_view_literals;
using enum Clue::Kind;

// ---- Words ----

struct Keywords {
  std::string_view of;
  Clue::Kind weight;
  std::string_view words;  ///< With a blank on either side of each.
};

/// Those that a dialect without them takes for variables or arrays. Where a word would also make a likely
/// name, it may be one that the author forgot to set.
constexpr auto functions = std::to_array<Keywords>({
    {"Sinclair BASIC", Objection, " PI TAB( ATTR( SCREEN$( VAL$( "},
    {"Sinclair BASIC", Doubt, " TAB AT AT( CODE CODE( LN LN( ASN ASN( ACS ACS( IN IN( BIN "},
    {"Sinclair BASIC", Doubt, " INK INK( PAPER PAPER( FLASH BRIGHT INVERSE OVER "},
    {"Commodore BASIC", Objection, " TI$ TIME$ "},
    {"Commodore BASIC", Doubt, " TI TIME ST STATUS "},
    {"TRS-80 BASIC", Objection, " POINT( "},
    {"TRS-80 BASIC", Doubt, " MEM "},
    {"MBASIC", Objection, " INKEY$ SPC( STRING$( SPACE$( HEX$( OCT$( INSTR( FIX( VARPTR( INP( EOF( LOF( "},
    {"MBASIC", Doubt, " ERR ERL "},
    {"GW-BASIC", Objection, " TIMER DATE$ CSRLIN SCREEN( STICK( STRIG( PMAP( ENVIRON$( ERDEV "},
    {"BBC BASIC", Objection, " GET$ "},
});

constexpr auto statements = std::to_array<Keywords>({
    {"Applesoft BASIC", Objection, " HOME HTAB VTAB HGR HPLOT "},
    {"the Spectranet", Objection, " %OPEN %CLOSE %CONNECT %LISTEN %ACCEPT %CONTROL %ONEOF %FOPEN %MOUNT "},
    {"BBC BASIC", Objection, " MODE VDU GCOL COLOUR "},
});

constexpr auto sinclair_statements = std::to_array<Keywords>({
    {"the 128K Spectrum", Objection, " PLAY SPECTRUM "},
    {"the Spectrum Next", Objection, " LAYER PALETTE SPRITE TILE BANK REPEAT PROC DEFPROC ENDPROC REG "},
});

const Keywords* find_word(std::span<const Keywords> table, std::string_view word) {
  const std::string spaced = fmt::format(" {} ", word);
  const auto found = std::ranges::find_if(
      table, [&](const Keywords& row) { return row.words.find(spaced) != std::string_view::npos; });
  return found == table.end() ? nullptr : &*found;
}

std::optional<Clue> find_statement(std::span<const Keywords> table, const SourceLine& line) {
  const std::string code = bare_code(trim_front(line.text, " \t0123456789"));
  for (std::string_view rest = std::string_view(code).substr(0, code.find('\'')); !rest.empty();) {
    const std::string_view statement = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(statement.size() + 1, rest.size()));
    const std::string_view text = trim_front(statement);
    const std::string_view word = text.substr(0, text.find(' '));
    if (word == "DATA") break;
    // With an equals sign, or a minus that was meant for one, the word is a variable.
    const Keywords* found = find_word(table, word);
    if (found != nullptr && text.find('=') == std::string_view::npos &&
        !trim_front(text.substr(word.size())).starts_with('-'))
      return Clue(found->weight, line, fmt::format("has {}'s {}, which typein lacks", found->of, word));
  }
  return std::nullopt;
}

// ---- Files ----

struct Signature {
  std::string_view bytes;
  std::string_view what;
  std::size_t offset = 0;
};

constexpr auto signatures = std::to_array<Signature>({
    {"\xFC\0\1"sv, "a QuickBASIC program"},
    {"C64-TAPE-RAW", "a Commodore tape image"},
    {"GCR-15", "a Commodore disk image of raw tracks"},
    {"C64 CARTRIDGE", "a Commodore cartridge image"},
    {"VICE Snapshot File", "a Commodore snapshot"},
    {"MV - CPC", "a +3 or Amstrad disk image"},
    {"EXTENDED CPC DSK", "a +3 or Amstrad disk image"},
    {"MV - SNA", "an Amstrad snapshot"},
    {"RZX!\0"sv, "an RZX recording of a Spectrum"},
    {"PZXT", "a PZX tape image"},
    {"Compressed Square Wave\x1A", "a CSW tape recording"},
    {"\x89PNG", "a PNG image"},
    {"\xFF\xD8\xFF\xE0", "a JPEG image"},
    {"\xFF\xD8\xFF\xE1", "a JPEG image"},
    {"\xFF\xD8\xFF\xDB", "a JPEG image"},
    {"\xFF\xD8\xFF\xEE", "a JPEG image"},
    {"GIF87a", "a GIF image"},
    {"GIF89a", "a GIF image"},
    {"II*\0"sv, "a TIFF image"},
    {"MM\0*"sv, "a TIFF image"},
    {"WEBPVP8", "a WebP image", 8},
    {"WAVEfmt ", "a WAV recording", 8},
    {"ID3\3", "an MP3 recording"},
    {"ID3\4", "an MP3 recording"},
    {"OggS\0"sv, "an Ogg recording"},
    {"fLaC\0"sv, "a FLAC recording"},
    {"%PDF-", "a PDF document"},
    {"{\\rtf1", "an RTF document"},
    {"\xD0\xCF\x11\xE0", "a Microsoft Office document"},
    {"[Content_Types].xml", "a Microsoft Office document", 30},
    {"mimetypeapplication/vnd.oasis", "an OpenDocument file", 30},
    {"Rar!\x1A", "a RAR archive"},
    {"7z\xBC\xAF", "a 7-Zip archive"},
    {"1AY&SY", "a bzip2 archive", 4},
    {"\3757zXZ", "an xz archive"},
    {"\x28\xB5\x2F\xFD", "a Zstandard archive"},
    {"-lh5-", "an LHA archive", 2},
    {"\177ELF", "a Linux executable"},
    {"MZ\x90\0"sv, "a Windows executable"},
    {"MZP\0"sv, "a Windows executable"},
    {"SQLite format 3", "an SQLite database"},
});

/// Each line has its length and a CR: at its start on Acorn's machines, and at its end on a Z80.
bool is_bbc_program(std::string_view bytes) {
  constexpr unsigned shortest_line = 4;
  std::size_t acorn = 0;
  while (byte_in(bytes, acorn) == '\r' && byte_in(bytes, acorn + 1) != 0xFF &&
         byte_in(bytes, acorn + 3) >= shortest_line)
    acorn += byte_in(bytes, acorn + 3);
  std::size_t z80 = 0;
  while (byte_in(bytes, z80) >= shortest_line && byte_in(bytes, z80 + byte_in(bytes, z80) - 1) == '\r')
    z80 += byte_in(bytes, z80);
  const auto ends_at = [&](std::size_t at, std::string_view mark) {
    return at > 0 && at < bytes.size() && bytes.substr(at).starts_with(mark);
  };
  return ends_at(acorn, "\r\xFF") || ends_at(z80, "\0\xFF\xFF"sv);
}

/// Sector 8 describes the disk.
bool is_trd_image(std::string_view bytes) {
  const unsigned disk_type = byte_in(bytes, 0x8E3);
  return bytes.size() % 256 == 0 && byte_in(bytes, 0x800) == 0 && disk_type >= 0x16 && disk_type <= 0x19 &&
         byte_in(bytes, 0x8E7) == 0x10;
}

/// An article may start with the same word. Here the count of files follows, and then the first one's entry.
bool is_scl_image(std::string_view bytes) {
  return bytes.starts_with("SINCLAIR") && bytes.substr(8, 15).find('\0') != npos;
}

/// Each sector starts with a header that ends in its sum. A last byte may protect the cartridge.
bool is_microdrive_image(std::string_view bytes) {
  constexpr std::size_t sector_size = 543;
  constexpr std::size_t summed = 14;
  std::size_t headers = 0;
  if (bytes.size() % sector_size > 1) return false;
  for (std::size_t at = 0; at + sector_size <= bytes.size(); at += sector_size) {
    const std::string_view header = bytes.substr(at, summed);
    const unsigned sum = std::accumulate(header.begin(), header.end(), 0U,
                                         [](unsigned total, std::uint8_t byte) { return total + byte; });
    if (byte_in(bytes, at) % 2 == 1 && sum % 255 == byte_in(bytes, at + summed)) ++headers;
  }
  return headers >= 8 && 2 * headers > bytes.size() / sector_size;
}

/// A program may be of the same size. But its last bytes are not colours, which mostly repeat a neighbour's.
bool is_screen_dump(std::string_view bytes) {
  constexpr std::size_t pixels = 6144;
  constexpr std::size_t cells = 768;
  constexpr std::size_t columns = 32;
  if (bytes.size() != pixels + cells) return false;
  const auto is_common_pattern = [](char byte) { return byte == '\0' || byte == '\xFF'; };
  const bool is_wide_text = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  if (is_wide_text || std::ranges::none_of(bytes.substr(0, pixels), is_common_pattern)) return false;
  std::size_t repeats = 0;
  for (std::size_t at = pixels; at < bytes.size(); ++at) {
    // Padding, and a program's empty tables, are black on black.
    if (bytes[at] != '\0' && (bytes[at] == bytes[at - 1] || bytes[at] == bytes[at - columns])) ++repeats;
  }
  const bool ends_blank = bytes.substr(pixels).find_first_not_of('\0') == npos;
  return 2 * repeats > cells || (ends_blank && bytes.starts_with("\0\0"sv));
}

}  // namespace

std::optional<Clue> foreign_keyword(std::string_view name, const SourceLine& line) {
  const Keywords* found = find_word(functions, name);
  if (found == nullptr) return std::nullopt;
  return Clue(found->weight, line,
              fmt::format("reads {}'s {} as a variable that nothing sets", found->of, trim_back(name, "(")));
}

std::optional<Clue> foreign_statement(const SourceLine& line) { return find_statement(statements, line); }

bool has_statement_of_other_model(const SourceLine& line) {
  return find_statement(sinclair_statements, line).has_value();
}

std::optional<Clue> statement_foreign_to_sinclair(const SourceLine& line) {
  const std::optional<Clue> clue = find_statement(sinclair_statements, line);
  return clue ? clue : foreign_statement(line);
}

std::optional<std::string> foreign_format(std::string_view bytes) {
  for (const auto& [signature, what, offset] : signatures) {
    if (bytes.size() > offset && bytes.substr(offset).starts_with(signature)) return std::string(what);
  }
  if (const std::optional<std::string_view> what = foreign_snapshot(bytes)) return std::string(*what);
  // What follows goes by weaker signs, which a snapshot's registers may show by chance.
  if (TapeImage::is_tape("", bytes)) return std::nullopt;
  if (is_trd_image(bytes)) return "a TR-DOS disk image";
  if (is_scl_image(bytes)) return "an SCL archive of TR-DOS files";
  if (is_microdrive_image(bytes)) return "a Microdrive cartridge image";
  if (is_screen_dump(bytes)) return "a Spectrum screen dump";
  if (bytes.starts_with("BM") && byte_in(bytes, 2) + 256 * byte_in(bytes, 3) == bytes.size() % 0x10000)
    return "a BMP image";
  if (is_bbc_program(bytes)) return "a tokenised BBC BASIC program";
  return microsoft::foreign_format(bytes);
}

}  // namespace typein
