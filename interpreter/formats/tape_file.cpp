#include "formats/tape_file.hpp"

#include <fmt/format.h>
#include <libspectrum.h>

#include <cstdarg>
#include <cstdlib>
#include <memory>
#include <optional>

#include "base/error.hpp"

namespace typein {
namespace {

using spectrum::TapeBlock;
using spectrum::TapeHeader;

constexpr std::string_view tzx_signature = "ZXTape!\x1A";
constexpr std::size_t tzx_preamble_size = 10;  ///< The signature and a version.

constexpr std::size_t allowance_per_tape = std::size_t{24} << 20;

/// What libspectrum may still allocate for the tape that is being read. It would take whatever a block asked
/// for, and a hundred times the size of a file of tiny blocks, and it aborts when there is no more.
thread_local std::size_t allowance = allowance_per_tape;

struct OverAllowance {};

std::size_t allowed(std::size_t size) {
  if (size > allowance) throw OverAllowance{};
  allowance -= size;
  return size;
}

void start_libspectrum() {
  static const bool has_started = [] {
    // The default handler prints, and may abort. The result of each call tells enough.
    libspectrum_error_function = [](libspectrum_error, const char*, va_list) {
      return LIBSPECTRUM_ERROR_NONE;
    };
    libspectrum_mem_vtable_t allocator{
        [](std::size_t size) { return std::malloc(allowed(size)); },
        [](std::size_t count, std::size_t size) { return std::calloc(allowed(count * size), 1); },
        [](void* old, std::size_t size) { return std::realloc(old, allowed(size)); }, std::free};
    libspectrum_mem_set_vtable(&allocator);
    return libspectrum_init() == LIBSPECTRUM_ERROR_NONE;
  }();
  if (!has_started) throw FileError("libspectrum failed to start");
}

std::string message(std::string_view name, std::size_t block_number, std::string_view cause) {
  return fmt::format("{}: block {}: {}", name, block_number, cause);
}

/// A block that makes a sound which a program may try to load.
struct Recording {
  std::size_t number;  ///< In the file, from 1.
  TapeBlock block;
  bool sampled = false;  ///< Its bytes cannot be had.
};

class Parser {
 public:
  Parser(std::string_view name, std::string_view bytes)
      : name_(name), bytes_(bytes), is_tzx_(bytes.starts_with(tzx_signature)) {
    start_libspectrum();
    if (!is_tzx_) return;
    if (bytes.size() < tzx_preamble_size)
      throw FileError(fmt::format("{}: the file ends before its first block", name));
    // The library starts to play the first block, and reads out of bounds if that is odd. So it gets a silent
    // one.
    bytes_.insert(tzx_preamble_size, 1, LIBSPECTRUM_TAPE_BLOCK_GROUP_END);
  }

  std::vector<Recording> recordings() const {
    const Handle tape = new_tape();
    if (read(tape, bytes_) != LIBSPECTRUM_ERROR_NONE) throw FileError(locate_failure());
    std::vector<Recording> result;
    libspectrum_tape_iterator iterator = nullptr;
    libspectrum_tape_block* block = libspectrum_tape_iterator_init(&iterator, tape.get());
    for (std::size_t number = first_number(); block;
         block = libspectrum_tape_iterator_next(&iterator), ++number) {
      switch (libspectrum_tape_block_type(block)) {
        case LIBSPECTRUM_TAPE_BLOCK_ROM:
        case LIBSPECTRUM_TAPE_BLOCK_TURBO:
        case LIBSPECTRUM_TAPE_BLOCK_PURE_DATA: {
          const libspectrum_byte* data = libspectrum_tape_block_data(block);
          result.push_back({number, {std::string(data, data + libspectrum_tape_block_data_length(block))}});
          break;
        }
        case LIBSPECTRUM_TAPE_BLOCK_RAW_DATA:
        case LIBSPECTRUM_TAPE_BLOCK_GENERALISED_DATA: result.push_back({number, {}, true}); break;
        default: break;
      }
    }
    return result;
  }

 private:
  using Handle = std::unique_ptr<libspectrum_tape, decltype(&libspectrum_tape_free)>;

  /// The block that was put in front is number 0.
  std::size_t first_number() const { return is_tzx_ ? 0 : 1; }

  Handle new_tape() const {
    allowance = allowance_per_tape;
    return {libspectrum_tape_alloc(), libspectrum_tape_free};
  }

  libspectrum_error read(const Handle& tape, std::string_view bytes) const {
    try {
      return libspectrum_tape_read(tape.get(), reinterpret_cast<const libspectrum_byte*>(bytes.data()),
                                   bytes.size(), is_tzx_ ? LIBSPECTRUM_ID_TAPE_TZX : LIBSPECTRUM_ID_TAPE_TAP,
                                   nullptr);
    } catch (const OverAllowance&) {
      throw FileError(fmt::format("{}: its blocks would take more than 24 MiB", name_));
    }
  }

  /// The library rejects a file as a whole, so this offers it one block at a time, a byte more on each try.
  std::string locate_failure() const {
    const std::size_t preamble_size = is_tzx_ ? tzx_preamble_size : 0;
    std::string attempt = bytes_.substr(0, preamble_size);
    std::size_t number = first_number();
    constexpr std::size_t furthest_search = std::size_t{1} << 20;
    for (const char byte : bytes_.substr(preamble_size, furthest_search)) {
      attempt += byte;
      const libspectrum_error error = read(new_tape(), attempt);
      if (error == LIBSPECTRUM_ERROR_UNKNOWN) {
        const std::uint8_t type = attempt[preamble_size];
        return message(name_, number, fmt::format("its type, {:02X}h, is not one that can be read", type));
      }
      if (error == LIBSPECTRUM_ERROR_NONE) {
        attempt.resize(preamble_size);
        ++number;
      }
    }
    const bool searched_all = bytes_.size() <= preamble_size + furthest_search;
    return message(
        name_, number,
        searched_all ? "the file ends before the block does" : "this block or a later one is damaged");
  }

  std::string_view name_;
  std::string bytes_;
  bool is_tzx_;
};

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

  void add(Recording recording) {
    number_ = recording.number;
    if (recording.sampled) return report(false, "it holds sampled sound, and is left out");
    if (recording.block.bytes.empty()) return report(false, "it is empty, and is left out");
    inspect(recording.block);
    file_.blocks.push_back(std::move(recording.block));
  }

  TapeFile finish() {
    if (file_.blocks.empty()) throw FileError(fmt::format("{}: the tape holds nothing to load", name_));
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
    if (is_damage && damage_ == Damage::Refuse) throw FileError(message(name_, number_, cause));
    file_.is_damaged = file_.is_damaged || is_damage;
    file_.warnings.push_back(message(name_, number_, cause));
  }

  std::string_view name_;
  Damage damage_;
  TapeFile file_;
  std::size_t number_ = 0;
  std::size_t programs_ = 0;
  std::optional<TapeHeader> announced_;  ///< The last block, if it was a header.
};

}  // namespace

TapeFile read_tape_file(std::string_view name, std::string_view bytes, Damage damage) {
  DamageFinder finder(name, damage);
  for (Recording& recording : Parser(name, bytes).recordings()) finder.add(std::move(recording));
  return finder.finish();
}

std::optional<std::vector<TapeBlock>> split_tap(std::string_view bytes) {
  constexpr std::size_t length_size = 2;
  std::vector<TapeBlock> blocks;
  while (bytes.size() >= length_size && blocks.size() < allowance_per_tape / sizeof(TapeBlock)) {
    const std::size_t length = static_cast<std::uint8_t>(bytes[0]) | static_cast<std::uint8_t>(bytes[1]) << 8;
    if (bytes.size() < length_size + length) break;
    blocks.push_back({std::string(bytes.substr(length_size, length))});
    bytes.remove_prefix(length_size + length);
  }
  return bytes.empty() ? std::optional(std::move(blocks)) : std::nullopt;
}

std::string write_tap(std::span<const TapeBlock> blocks) {
  std::string file;
  for (const TapeBlock& block : blocks) {
    const std::size_t size = block.bytes.size();
    if (size > longest_tap_block)
      throw FileError(fmt::format("a block of {} bytes is too long for a .tap file", size));
    file += static_cast<char>(size);
    file += static_cast<char>(size >> 8);
    file += block.bytes;
  }
  return file;
}

std::string write_tzx(std::span<const TapeBlock> blocks) {
  std::string file = "ZXTape!\x1A\x01\x14";  // Version 1.20.
  // A standard block is a .tap's, after its ID and a pause of 1000 ms.
  for (const TapeBlock& block : blocks) file += "\x10\xE8\x03" + write_tap({&block, 1});
  return file;
}

}  // namespace typein
