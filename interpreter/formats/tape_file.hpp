// Spectrum tapes as .tap and .tzx files.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/tape_tzx.hpp"
#include "machine/spectrum/tape.hpp"

namespace typein {

struct TapeFile {
  /// The recordings that hold bytes, as they are played. Pauses, tones and descriptions are left out.
  std::vector<spectrum::TapeBlock> blocks;
  std::vector<tzx::Block> tzx_blocks = {};  ///< All that a .tzx has. Empty for any other file.
  std::vector<std::size_t> origins = {};    ///< Which of those holds each recording.
  /// For standard error, each as `name: block N: cause`: odd blocks that may never be loaded.
  std::vector<std::string> warnings = {};
  bool is_damaged = false;
};

/// A tape is damaged if its first program cannot load, or a file before the second fails its checksum. Other
/// bad blocks are only odd: protected tapes have them on purpose.
enum class Damage : std::uint8_t { Refuse, Keep };

/// Reads a .tzx or a +3DOS file if the bytes start like one, and otherwise a .tap. `name` is for messages,
/// and names what a +3DOS file holds.
///
/// Throws FileError as `name: block N: cause` if the file is cut short or malformed, or for damage that is
/// refused. A bad block that is kept gets a warning, and LOAD reports an error if it does reach one.
TapeFile read_tape_file(std::string_view name, std::string_view bytes, Damage damage = Damage::Refuse);

inline constexpr std::size_t longest_tap_block = 0xFFFF;

/// Every block of a .tap, however odd, so that write_tap() gives the same bytes. Nothing if it ends inside a
/// block, or has far too many.
std::optional<std::vector<spectrum::TapeBlock>> split_tap(std::string_view bytes);

/// The bytes of a .tap. Throws FileError for a block that is too long for the format.
std::string write_tap(std::span<const spectrum::TapeBlock> blocks);

}  // namespace typein
