#include "formats/d64_image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace typein {

struct D64Image::Model {
  std::string_view format;
  std::array<unsigned, 3> sizes;  ///< In tracks. The DOS uses the first, and copiers went beyond it.
  unsigned (*sectors)(unsigned track);
  unsigned directory_track;  ///< Its sector 0 is the header.
  unsigned directory_sector;
  std::size_t title;  ///< In the header.
  std::string_view dos;
  /// Where a track's count of free blocks lies, from the header. On a 1541 its bitmap follows.
  std::size_t (*bam_entry)(unsigned track);

  std::size_t blocks_before(unsigned track) const {
    std::size_t count = 0;
    while (--track > 0) count += sectors(track);
    return count;
  }
};

namespace {

constexpr std::size_t d64_block_size = 256;
constexpr std::size_t d64_payload = 254;  ///< After the link.
constexpr std::size_t d64_entry_size = 32;
constexpr std::size_t d64_id_after_title = 18;
/// Far more than a DOS makes. Each entry could claim the whole disk, and take that long to read.
constexpr std::size_t d64_longest_directory = 64;
constexpr char d64_padding = '\xA0';

/// The fields of a directory entry.
enum D64Field : std::uint8_t { D64Type = 2, D64Start = 3, D64Name = 5, D64SideSectors = 21, D64Blocks = 30 };
enum D64Flag : std::uint8_t { D64Locked = 0x40, D64Closed = 0x80 };

unsigned sectors_of_1541(unsigned track) { return track < 18 ? 21 : track < 25 ? 19 : track < 31 ? 18 : 17; }

constexpr auto disk_models = std::to_array<D64Image::Model>({
    {"d64",
     {35, 40, 42},
     sectors_of_1541,
     18,
     1,
     0x90,
     "2A",
     [](unsigned track) -> std::size_t { return 4UL * track; }},
    {"d71",
     {70, 70, 70},
     [](unsigned track) { return sectors_of_1541((track - 1) % 35 + 1); },
     18,
     1,
     0x90,
     "2A",
     [](unsigned track) -> std::size_t { return track <= 35 ? 4 * track : 0xDD + track - 36; }},
    {"d81",
     {80, 80, 80},
     [](unsigned /*track*/) { return 40U; },
     40,
     3,
     0x04,
     "3D",
     [](unsigned track) -> std::size_t { return (track <= 40 ? 0x110 : 0x210) + 6 * ((track - 1) % 40); }},
});
constexpr const D64Image::Model& model_1541 = disk_models[0];

std::string padded_for_disk(std::string_view name) {
  std::string padded(name);
  padded.resize(CommodoreFile::longest_name, d64_padding);
  return padded;
}

std::string_view disk_header(const D64Image::Model& model, std::string_view bytes) {
  const std::size_t offset = d64_block_size * model.blocks_before(model.directory_track);
  return offset + d64_block_size <= bytes.size() ? bytes.substr(offset, d64_block_size) : std::string_view();
}

}  // namespace

D64Image::D64Image(const Model& model, unsigned tracks, std::string_view bytes)
    : model_(&model), track_starts_(2), bytes_(bytes) {
  for (unsigned track = 1; track <= tracks; ++track)
    track_starts_.push_back(track_starts_.back() + model.sectors(track));
}

// An image has no signature. It is known by its size, with its name or its header.
std::optional<D64Image> D64Image::read(const std::string& name, std::string_view bytes) {
  const Model* damaged = nullptr;
  for (const Model& model : disk_models) {
    const std::string_view header = disk_header(model, bytes);
    const bool is_named = upper_case(name).ends_with('.' + upper_case(model.format));
    const bool has_link = word_in(header, 0) == (model.directory_track | model.directory_sector << 8);
    const bool has_dos =
        !header.empty() && header[2] == model.dos[1] &&
        header.substr(model.title + d64_id_after_title + 2, 3) == d64_padding + std::string(model.dos);
    for (const unsigned tracks : model.sizes) {
      const std::size_t blocks = model.blocks_before(tracks + 1);
      // An error byte for each block may follow.
      const bool fits =
          bytes.size() == blocks * d64_block_size || bytes.size() == blocks * (d64_block_size + 1);
      if (!fits || !(is_named || has_link || has_dos)) continue;
      D64Image image(model, tracks, bytes);
      if (const std::string fault = image.directory().fault; !fault.empty())
        throw FileError(fmt::format("{}: its directory {}", name, fault));
      return image;
    }
    if (is_named || (has_link && has_dos && damaged == nullptr)) damaged = &model;
  }
  if (damaged == nullptr || prg::is_linked(bytes)) return std::nullopt;
  const std::size_t usual = d64_block_size * damaged->blocks_before(damaged->sizes[0] + 1);
  throw FileError(fmt::format("{}: it is {}: it has {} bytes, and a .{} disk image usually has {}", name,
                              bytes.size() < usual ? "cut short" : "damaged", bytes.size(), damaged->format,
                              usual));
}

D64Image D64Image::blank(std::string_view title) {
  const Model& model = model_1541;
  const unsigned tracks = model.sizes[0];
  D64Image image(model, tracks, std::string(d64_block_size * model.blocks_before(tracks + 1), '\0'));
  const Block header{model.directory_track, 0};
  const Block directory{model.directory_track, model.directory_sector};
  const std::string label = padded_for_disk(title) + "\xA0\xA0" + "00\xA0" + "2A\xA0\xA0\xA0\xA0";
  image.bytes_.replace(image.offset_of(header) + model.title, label.size(), label);
  image.bytes_[image.offset_of(header) + 2] = model.dos[1];
  image.set_link(image.offset_of(header), directory);
  image.set_link(image.offset_of(directory), {0, 0xFF});
  for (unsigned track = 1; track <= tracks; ++track) {
    for (unsigned sector = 0; sector < model.sectors(track); ++sector) image.mark({track, sector}, true);
  }
  image.mark(header, false);
  image.mark(directory, false);
  return image;
}

// ---- Reading ----

std::string_view D64Image::format() const { return model_->format; }

std::string_view D64Image::title() const {
  return disk_header(*model_, bytes_).substr(model_->title, CommodoreFile::longest_name);
}

std::string_view D64Image::id() const {
  return disk_header(*model_, bytes_).substr(model_->title + d64_id_after_title, 5);
}

unsigned D64Image::free_blocks() const {
  unsigned count = 0;
  for (unsigned track = 1; track <= model_->sizes[0]; ++track) {
    if (track != model_->directory_track)
      count += byte(offset_of({model_->directory_track, 0}) + model_->bam_entry(track));
  }
  return count;
}

std::size_t D64Image::offset_of(Block block) const { return index_of(block) * d64_block_size; }

bool D64Image::has_read_error(Block block) const {
  // The others mean that all is well, or arise only in writing.
  constexpr std::string_view read_errors = "\x02\x03\x04\x05\x09\x0B\x0F";
  const std::size_t at = track_starts_.back() * d64_block_size + index_of(block);
  return at < bytes_.size() && read_errors.find(bytes_[at]) != npos;
}

/// Each block opens with a link to the next. The last has track 0, and the place of its last byte.
D64Image::Chain D64Image::chain_from(Block block) const {
  Chain chain;
  std::vector<bool> is_seen(track_starts_.back());
  const auto blame = [&](std::string_view what) {
    chain.fault = fmt::format("is damaged: track {}, sector {} {}", block.track, block.sector, what);
  };
  do {
    if (block.track == 0 || block.track + 1 >= track_starts_.size() ||
        block.sector >= model_->sectors(block.track))
      return blame("is not on the disk"), chain;
    if (is_seen[index_of(block)]) return blame("is linked in a loop"), chain;
    if (has_read_error(block)) blame("has a read error");
    is_seen[index_of(block)] = true;
    chain.blocks.push_back(block);
    block = link_at(offset_of(block));
  } while (block.track != 0);
  return chain;
}

D64Image::Chain D64Image::directory() const {
  Chain chain = chain_from({model_->directory_track, model_->directory_sector});
  if (chain.blocks.size() > d64_longest_directory) chain.fault = "is damaged: it is longer than any drive's";
  return chain;
}

std::string D64Image::contents_of(const Chain& chain) const {
  std::string contents;
  for (const Block block : chain.blocks) {
    const Block link = link_at(offset_of(block));
    contents.append(bytes_, offset_of(block) + 2,
                    link.track != 0 ? d64_payload : std::max(link.sector, 1U) - 1);
  }
  return contents;
}

std::vector<D64Image::Entry> D64Image::entries() const {
  using enum CommodoreFile::Type;
  std::vector<Entry> entries;
  for (const Block block : directory().blocks) {
    for (std::size_t at = offset_of(block); at < offset_of(block) + d64_block_size; at += d64_entry_size) {
      const unsigned flags = byte(at + D64Type);
      if (flags == 0) continue;
      const std::string name = bytes_.substr(at + D64Name, CommodoreFile::longest_name);
      const auto type = static_cast<CommodoreFile::Type>(flags & 7);
      entries.push_back({name.substr(0, name.find(d64_padding)), type <= Rel ? type : Del,
                         (flags & D64Closed) != 0, (flags & D64Locked) != 0, word_in(bytes_, at + D64Blocks),
                         at});
    }
  }
  return entries;
}

CommodoreFile D64Image::file(const Entry& entry) const {
  const Chain chain = chain_from(link_at(entry.offset + D64Start));
  return {entry.name, entry.type, contents_of(chain), entry.is_closed ? chain.fault : "was never closed"};
}

std::string D64Image::raw_directory() const {
  return std::string(disk_header(*model_, bytes_).substr(2)) + contents_of(directory());
}

// ---- Writing ----

// A 1541 takes another DOS's letter for write protection.
bool D64Image::is_writable() const {
  const char dos = disk_header(*model_, bytes_)[2];
  return model_ == &model_1541 && (dos == 0 || dos == model_->dos[1]);
}

void D64Image::set_link(std::size_t at, Block block) {
  bytes_.replace(at, 2, word_bytes(block.track | block.sector << 8));
}

std::vector<D64Image::Block> D64Image::blocks_of(const Entry& entry) const {
  std::vector<Block> blocks = chain_from(link_at(entry.offset + D64Start)).blocks;
  if (entry.type == CommodoreFile::Type::Rel)
    std::ranges::copy(chain_from(link_at(entry.offset + D64SideSectors)).blocks, std::back_inserter(blocks));
  return blocks;
}

std::vector<bool> D64Image::blocks_in_use() const {
  std::vector<bool> in_use(track_starts_.back());
  in_use[index_of({model_->directory_track, 0})] = true;
  for (const Block block : directory().blocks) in_use[index_of(block)] = true;
  for (const Entry& entry : entries()) {
    for (const Block block : blocks_of(entry)) in_use[index_of(block)] = true;
  }
  return in_use;
}

bool D64Image::is_marked_free(Block block) const {
  const std::size_t entry = offset_of({model_->directory_track, 0}) + model_->bam_entry(block.track);
  return (byte(entry + 1 + block.sector / 8) >> block.sector % 8 & 1) != 0;
}

void D64Image::mark(Block block, bool is_free) {
  // Each DOS that uses further tracks has a place of its own for their BAM.
  if (block.track > model_->sizes[0] || is_marked_free(block) == is_free) return;
  const std::size_t entry = offset_of({model_->directory_track, 0}) + model_->bam_entry(block.track);
  bytes_[entry + 1 + block.sector / 8] ^= static_cast<char>(1 << block.sector % 8);
  bytes_[entry] = static_cast<char>(std::popcount(word_in(bytes_, entry + 1) | byte(entry + 3) << 16));
}

/// Takes the first free block of the track, from that sector round.
std::optional<D64Image::Block> D64Image::allocate(Block from, const std::vector<bool>& in_use) {
  const unsigned sectors = model_->sectors(from.track);
  for (unsigned step = 0; step < sectors; ++step) {
    const Block block{from.track, (from.sector + step) % sectors};
    if (!is_marked_free(block) || in_use[index_of(block)] || has_read_error(block)) continue;
    mark(block, false);
    bytes_.replace(offset_of(block), d64_block_size, d64_block_size, '\0');
    return block;
  }
  return std::nullopt;
}

std::optional<std::size_t> D64Image::allocate_entry(const std::vector<bool>& in_use) {
  constexpr unsigned interleave = 3;
  const std::vector<Block> blocks = directory().blocks;
  for (const Block block : blocks) {
    for (std::size_t at = offset_of(block); at < offset_of(block) + d64_block_size; at += d64_entry_size) {
      if (byte(at + D64Type) == 0) return at;
    }
  }
  if (blocks.size() == d64_longest_directory) return std::nullopt;
  const std::optional<Block> added =
      allocate({model_->directory_track, blocks.back().sector + interleave}, in_use);
  if (!added) return std::nullopt;
  set_link(offset_of(blocks.back()), *added);
  set_link(offset_of(*added), {0, 0xFF});
  return offset_of(*added);
}

bool D64Image::add(const CommodoreFile& file) {
  constexpr unsigned interleave = 10;
  const std::vector<bool> in_use = blocks_in_use();
  const std::size_t count = std::max<std::size_t>(1, (file.bytes.size() + d64_payload - 1) / d64_payload);
  D64Image next = *this;
  const std::optional<std::size_t> entry = next.allocate_entry(in_use);

  // Outwards from the directory, on one side and then the other.
  std::vector<Block> blocks;
  const unsigned middle = model_->directory_track;
  for (unsigned step = 1; step < model_->sizes[0] && blocks.size() < count;) {
    const Block from{step < middle ? middle - step : step + 1,
                     blocks.empty() ? 0 : blocks.back().sector + interleave};
    if (const std::optional<Block> block = next.allocate(from, in_use)) {
      blocks.push_back(*block);
    } else {
      ++step;
    }
  }
  if (!entry || blocks.size() < count) return false;

  for (std::size_t i = 0; i < count; ++i) {
    const std::string part = file.bytes.substr(i * d64_payload, d64_payload);
    next.set_link(offset_of(blocks[i]),
                  i + 1 < count ? blocks[i + 1] : Block{0, static_cast<unsigned>(part.size() + 1)});
    next.bytes_.replace(offset_of(blocks[i]) + 2, part.size(), part);
  }
  next.bytes_[*entry + D64Type] = static_cast<char>(D64Closed | static_cast<unsigned>(file.type));
  next.set_link(*entry + D64Start, blocks[0]);
  const std::string rest =
      padded_for_disk(file.name).append(D64Blocks - D64SideSectors, '\0') + word_bytes(count);
  next.bytes_.replace(*entry + D64Name, rest.size(), rest);
  *this = std::move(next);
  return true;
}

void D64Image::scratch(const Entry& entry) {
  bytes_[entry.offset + D64Type] = 0;
  // The last link of a file that was never closed leads anywhere.
  if (!entry.is_closed) return;
  const std::vector<bool> in_use = blocks_in_use();
  for (const Block block : blocks_of(entry)) {
    if (!in_use[index_of(block)]) mark(block, true);
  }
}

void D64Image::rename(const Entry& entry, std::string_view name) {
  bytes_.replace(entry.offset + D64Name, CommodoreFile::longest_name, padded_for_disk(name));
}

}  // namespace typein
