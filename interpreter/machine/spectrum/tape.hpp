// A cassette as the ROM's routines see it: a row of blocks, usually a header and then its data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace typein::spectrum {

/// The bytes of one recording: a flag, the data, and a checksum that makes the XOR of them all 0.
struct TapeBlock {
  static constexpr std::uint8_t header_flag = 0;
  static constexpr std::uint8_t data_flag = 255;

  std::string bytes;

  /// Adds the flag and the checksum.
  static TapeBlock record(std::uint8_t flag, std::string_view data);

  bool has_flag(std::uint8_t flag) const {
    return !bytes.empty() && bytes.front() == static_cast<char>(flag);
  }
  /// What lies between the flag and the checksum.
  std::string_view data() const;

  struct Reading {
    std::string_view data;  ///< What reaches the memory, even when the reading then fails.
    bool succeeded;
  };
  /// What the ROM makes of this block when it wants `length` bytes under `flag`. It takes the byte after
  /// those for the checksum, wherever the block ends.
  Reading read(std::uint8_t flag, std::size_t length) const;

  friend bool operator==(const TapeBlock&, const TapeBlock&) = default;
};

struct TapeHeader {
  static constexpr std::size_t size = 17;
  static constexpr std::size_t name_length = 10;
  static constexpr std::uint16_t no_start_line = 0x8000;  ///< Or any line number above it.

  /// A header may hold any other value too.
  enum class Type : std::uint8_t { Program, NumberArray, CharacterArray, Code };

  Type type = Type::Program;
  std::string name;          ///< Cut or padded with spaces to ten characters on the tape.
  std::uint16_t length = 0;  ///< Of the data.
  /// A program's start line, the address of code, or an array's name byte times 256.
  std::uint16_t start = 0;
  std::uint16_t program_length = 0;  ///< Without the variables.

  static std::string padded_name(std::string name);

  /// Nothing unless there are exactly 17.
  static std::optional<TapeHeader> from_bytes(std::string_view bytes);
  std::string bytes() const;

  /// Nothing unless the ROM would accept the block as a header, of the type that is wanted if there is one.
  static std::optional<TapeHeader> from_block(const TapeBlock& block, std::optional<Type> wanted = {});
  TapeBlock block() const { return TapeBlock::record(TapeBlock::header_flag, bytes()); }

  friend bool operator==(const TapeHeader&, const TapeHeader&) = default;
};

class Tape {
 public:
  Tape() = default;
  explicit Tape(std::vector<TapeBlock> blocks) {
    for (TapeBlock& block : blocks) append(std::move(block));
  }

  const std::vector<TapeBlock>& blocks() const { return blocks_; }
  /// Adds a block at the end, without moving the read position. Throws Halt if the tape is full.
  void append(TapeBlock block);
  /// The read position stays before the same block.
  void erase(std::size_t first, std::size_t count);

  /// The next block, rewinding at the end. Gives null instead of rewinding a second time with nothing
  /// found(), and then starts afresh from the beginning. The pointer lasts until the tape is changed.
  const TapeBlock* next();
  /// Makes the block of that index the next.
  void wind_to(std::size_t index) { position_ = index; }
  /// Says that the data that was being looked for has loaded.
  void found() { rewound_ = false; }

  /// The number, from 1, of the block that next() last gave.
  std::size_t position() const { return position_; }

 private:
  std::vector<TapeBlock> blocks_;
  std::size_t size_in_memory_ = 0;
  std::size_t position_ = 0;
  bool rewound_ = false;
};

}  // namespace typein::spectrum
