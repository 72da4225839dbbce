// The blocks of a .tzx, version 1.20: where each ends, in what order they play, and what bytes they hold.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "machine/spectrum/tape.hpp"

namespace typein::tzx {

inline constexpr std::string_view signature = "ZXTape!\x1A";
inline constexpr std::size_t preamble_size = signature.size() + 2;

/// As it is in the file, from its ID on.
using Block = std::string;

/// What is wrong with a block.
struct Flaw {
  std::string cause;
  std::size_t index = 0;
};

/// The size of the block that the bytes start with. Throws Flaw, or FieldReader::Overrun if it is cut.
std::size_t block_size(std::string_view bytes);

/// Whether the block leads to another than the next, which it names by its distance.
bool is_flow(const Block& block);
/// The indices of the blocks as they are played, until the tape ends or starts to repeat for ever. Throws
/// Flaw.
std::vector<std::size_t> playing_order(std::span<const Block> blocks);

/// The bytes that a loader would hear. Nothing for a sound in which there are none, but for a mere tone.
/// Compressed samples are taken from `allowance`. Throws Flaw.
std::optional<std::vector<spectrum::TapeBlock>> recordings_in(const Block& block, std::size_t& allowance);

/// A block that holds the recording, at the speed of `model` if that states one, and else at the ROM's.
Block block_for(const spectrum::TapeBlock& recording, const Block& model = {});
std::string write(std::span<const Block> blocks);

// A ZX81 has its own way of recording a bit.

/// Whether the first of the file's blocks that holds data is a ZX81's.
bool is_zx81_tape(std::string_view file);
/// Nothing for any other block. Throws FieldReader::Overrun.
std::optional<std::string_view> zx81_recording_in(std::string_view block);
Block zx81_block_for(std::string_view recording);

}  // namespace typein::tzx
