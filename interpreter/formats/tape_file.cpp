#include "formats/tape_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "formats/field_reader.hpp"
#include "formats/plus3dos.hpp"

namespace typein {
namespace {

using spectrum::TapeBlock;
using spectrum::TapeHeader;

constexpr std::size_t allowance_per_tape = std::size_t{24} << 20;

std::string message(std::string_view name, std::size_t index, std::string_view cause) {
  return fmt::format("{}: block {}: {}", name, index + 1, cause);
}

/// Counts the memory that blocks take, since a small file can have countless ones, or play one many times.
class BlockAllowance {
 public:
  explicit BlockAllowance(std::string_view name) : name_(name) {}

  void spend_on(std::string_view block) {
    constexpr std::size_t overhead = 88;
    spent_ += overhead + block.size();
    if (spent_ > allowance_per_tape)
      throw FileError(fmt::format("{}: its blocks would take more than 24 MiB", name_));
  }

 private:
  std::string_view name_;
  std::size_t spent_ = 0;
};

/// The blocks that `take` finds, one after the other. Throws tzx::Flaw.
template <class Take>
std::vector<std::string> split_blocks(std::string_view name, std::string_view bytes, Take take) {
  BlockAllowance allowance(name);
  std::vector<std::string> blocks;
  try {
    for (FieldReader fields(bytes); !fields.rest().empty();)
      allowance.spend_on(blocks.emplace_back(take(fields)));
  } catch (const FieldReader::Overrun&) {
    throw tzx::Flaw{"the file ends before the block does", blocks.size()};
  } catch (tzx::Flaw& flaw) {
    flaw.index = blocks.size();
    throw;
  }
  return blocks;
}

std::string_view take_tap_block(FieldReader& fields) { return fields.take(fields.number(2)); }
std::string_view take_tzx_block(FieldReader& fields) { return fields.take(tzx::block_size(fields.rest())); }

/// What the block would be as a header, whether or not its checksum is right.
std::optional<TapeHeader> apparent_header(const TapeBlock& block) {
  return block.has_flag(TapeBlock::header_flag) ? TapeHeader::from_bytes(block.data()) : std::nullopt;
}

bool checksum_is_right(const TapeBlock& block) {
  return block == TapeBlock::record(block.bytes.front(), block.data());
}

/// Tells damage from oddity.
class DamageFinder {
 public:
  DamageFinder(std::string_view name, Damage damage) : name_(name), damage_(damage) {}

  /// `origin` is the index of the file's block that holds it.
  void add(std::size_t origin, TapeBlock block) {
    origin_ = origin;
    if (block.bytes.empty()) return report(false, "it is empty, and is left out");
    inspect(block);
    file_.blocks.push_back(std::move(block));
    file_.origins.push_back(origin);
  }

  void skip(std::size_t origin) {
    origin_ = origin;
    report(false, "it holds no bytes that the ROM could load");
  }

  TapeFile finish() {
    if (file_.blocks.empty() && file_.warnings.empty())
      throw FileError(fmt::format("{}: the tape holds nothing to load", name_));
    if (file_.blocks.empty())
      throw FileError(fmt::format("{}, so the tape holds nothing to load", file_.warnings.front()));
    if (announced_)
      report(awaits_first_program(), "the tape ends without the data that its header announces");
    return std::move(file_);
  }

 private:
  void inspect(const TapeBlock& block) {
    const std::optional<TapeHeader> header = apparent_header(block);
    bool is_part_of_file = header.has_value();
    if (announced_ && !block.read(TapeBlock::data_flag, announced_->length).succeeded) {
      if (!block.has_flag(TapeBlock::data_flag)) {
        report(awaits_first_program(), "it is not the data that the header before it announces");
      } else if (block.data().size() != announced_->length) {
        report(awaits_first_program(), fmt::format("it holds {} bytes, but its header announces {}",
                                                   block.data().size(), announced_->length));
      } else {
        is_part_of_file = true;
      }
    }
    if (header && header->type == TapeHeader::Type::Program) ++programs_;
    if (!checksum_is_right(block)) report(is_part_of_file && programs_ <= 1, "its checksum is wrong");
    announced_ = header;
  }

  bool awaits_first_program() const {
    return announced_->type == TapeHeader::Type::Program && programs_ == 1;
  }

  void report(bool is_damage, std::string_view cause) {
    if (is_damage && damage_ == Damage::Refuse) throw FileError(message(name_, origin_, cause));
    file_.is_damaged = file_.is_damaged || is_damage;
    constexpr std::size_t most_warnings = 100;
    if (file_.warnings.size() <= most_warnings)
      file_.warnings.push_back(
          message(name_, origin_,
                  file_.warnings.size() < most_warnings ? cause : "this and later blocks are odd too"));
  }

  std::string_view name_;
  Damage damage_;
  TapeFile file_;
  std::size_t origin_ = 0;
  std::size_t programs_ = 0;
  std::optional<TapeHeader> announced_;  ///< The last block, if it was a header.
};

TapeFile read_tzx(std::string_view name, std::string_view bytes, DamageFinder& finder) {
  if (bytes.size() < tzx::preamble_size)
    throw FileError(fmt::format("{}: the file ends before its first block", name));
  std::vector<tzx::Block> stored = split_blocks(name, bytes.substr(tzx::preamble_size), take_tzx_block);
  BlockAllowance allowance(name);
  std::size_t sample_allowance = allowance_per_tape;
  // Each block is heard once, however often it is played.
  std::map<std::size_t, std::vector<TapeBlock>> heard;
  for (const std::size_t index : tzx::playing_order(stored)) {
    const auto [recordings, is_new] = heard.try_emplace(index);
    try {
      if (is_new) {
        auto found = tzx::recordings_in(stored[index], sample_allowance);
        if (!found) finder.skip(index);
        recordings->second = std::move(found).value_or(std::vector<TapeBlock>{});
      }
    } catch (tzx::Flaw& flaw) {
      flaw.index = index;
      throw;
    }
    for (const TapeBlock& recording : recordings->second) {
      allowance.spend_on(recording.bytes);
      finder.add(index, recording);
    }
  }
  TapeFile file = finder.finish();
  file.tzx_blocks = std::move(stored);
  return file;
}

}  // namespace

TapeFile read_tape_file(std::string_view name, std::string_view bytes, Damage damage) {
  DamageFinder finder(name, damage);
  try {
    if (bytes.starts_with(tzx::signature)) return read_tzx(name, bytes, finder);
    if (is_plus3dos(bytes)) {
      Plus3File file = read_plus3dos(name, bytes);
      file.header.name = std::filesystem::path(name).stem();
      return {{file.header.block(), TapeBlock::record(TapeBlock::data_flag, file.data)}};
    }
    for (std::size_t index = 0; std::string & block : split_blocks(name, bytes, take_tap_block))
      finder.add(index++, {std::move(block)});
    return finder.finish();
  } catch (const tzx::Flaw& flaw) {
    throw FileError(message(name, flaw.index, flaw.cause));
  }
}

std::optional<std::vector<TapeBlock>> split_tap(std::string_view bytes) {
  std::vector<TapeBlock> blocks;
  FieldReader fields(bytes);
  try {
    while (!fields.rest().empty() && blocks.size() < allowance_per_tape / sizeof(TapeBlock))
      blocks.push_back({std::string(take_tap_block(fields))});
  } catch (const FieldReader::Overrun&) {
    return std::nullopt;
  }
  return fields.rest().empty() ? std::optional(std::move(blocks)) : std::nullopt;
}

std::string write_tap(std::span<const TapeBlock> blocks) {
  std::string file;
  for (const TapeBlock& block : blocks) {
    const std::size_t size = block.bytes.size();
    if (size > longest_tap_block)
      throw FileError(fmt::format("a block of {} bytes is too long for a .tap file", size));
    file += word_bytes(size) + block.bytes;
  }
  return file;
}

}  // namespace typein
