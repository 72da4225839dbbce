// Spectrum tapes as .tap and .tzx files.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "machine/spectrum/tape.hpp"

namespace typein {

struct TapeFile {
  /// The recordings that hold bytes. Pauses, tones, raw samples and descriptions are left out.
  std::vector<spectrum::TapeBlock> blocks;
  /// For standard error, each as `name: block N: cause`: odd blocks that may never be loaded.
  std::vector<std::string> warnings;
  bool is_damaged = false;
};

/// A tape is damaged if its first program cannot load, or a file before the second fails its checksum. Other
/// bad blocks are only odd: protected tapes have them on purpose.
enum class Damage : std::uint8_t { Refuse, Keep };

/// Reads a .tzx if the bytes start like one, and otherwise a .tap. `name` is for messages.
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
/// The same for a .tzx, with every block at the standard speed.
std::string write_tzx(std::span<const spectrum::TapeBlock> blocks);

}  // namespace typein
