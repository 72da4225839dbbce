// None of these formats has a signature, so each is known by its structure.
#include "formats/trs80_disk.hpp"
#include "base/bytes.hpp"

#include <cstdint>

#include "base/text.hpp"

namespace typein {
namespace {

/// Beyond the end of the file, 0.
/// A header gives the number and length of the tracks. Each track starts with a pointer to a sector's mark.
bool is_dmk(std::string_view bytes) {
  constexpr std::size_t header_size = 16;
  constexpr unsigned sector_mark = 0xFE;
  const unsigned length = byte_in(bytes, 2) | byte_in(bytes, 3) << 8;
  const unsigned first = (byte_in(bytes, header_size) | byte_in(bytes, header_size + 1) << 8) & 0x3FFF;
  return bytes.size() > header_size && (bytes[0] == '\0' || bytes[0] == '\xFF') && bytes[1] != 0 &&
         bytes.find_first_not_of('\0', 5) >= 12 && first >= 0x80 && first < length && length <= 0x4000 &&
         byte_in(bytes, header_size + first) == sector_mark;
}

/// Tracks of ten sectors, and nothing else. A boot sector starts with NOP and CP.
bool is_jv1(std::string_view bytes) {
  constexpr std::size_t track_size = 2560;
  return bytes.size() >= 35 * track_size && bytes.size() % track_size == 0 && bytes[0] == 0 &&
         bytes[1] == '\xFE';
}

/// A table gives each sector's track, number and flags, or FFh twice for an entry that is free.
bool is_jv3(std::string_view bytes) {
  constexpr std::size_t table_size = std::size_t{2901} * 3;
  if (bytes.size() <= table_size + 1 || bytes.substr(0, 3) == bytes.substr(3, 3)) return false;
  for (std::size_t at = 0; at < table_size; at += 3) {
    const unsigned track = byte_in(bytes, at);
    const unsigned sector = byte_in(bytes, at + 1);
    if ((track > 96 || sector > 36) && (track & sector) != 0xFF) return false;
  }
  return byte_in(bytes, table_size - 3) != 0;
}

/// Records of a type and a length: blocks to load, perhaps after a name or a remark, and then the entry
/// point.
bool is_load_module(std::string_view bytes) {
  constexpr unsigned block = 1;
  constexpr unsigned entry = 2;
  constexpr std::string_view remarks = "\x05\x06\x07\x1F";
  bool has_block = false;
  for (std::size_t at = 0; at + 4 <= bytes.size();) {
    const unsigned type = byte_in(bytes, at);
    const unsigned length = byte_in(bytes, at + 1);
    if (type == entry) return has_block && length == 2;
    if (type != block && remarks.find(bytes[at]) == npos) return false;
    has_block = has_block || type == block;
    // A block's length counts its address too, and wraps round.
    at += 2 + length + (length <= (type == block ? 2 : 0) ? 256 : 0);
  }
  return false;
}

}  // namespace

std::optional<std::string_view> trs80_disk_format(std::string_view name, std::string_view bytes) {
  const std::string upper = upper_case(name);
  if (is_dmk(bytes)) return "a TRS-80 disk image (DMK)";
  if (is_jv1(bytes) || upper.ends_with(".JV1")) return "a TRS-80 disk image (JV1)";
  if (is_jv3(bytes)) return "a TRS-80 disk image (JV3)";
  // A Commodore's program starts with a 1 too.
  if (!upper.ends_with(".PRG") && is_load_module(bytes)) return "a TRS-80 /CMD file of machine code";
  return std::nullopt;
}

}  // namespace typein
