// The sectors of a Commodore disk: a 1541's .d64, and for reading, a 1571's .d71 and a 1581's .d81.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/prg_file.hpp"

namespace typein {

class D64Image {
 public:
  /// A file as the directory has it. It holds until the image is changed.
  struct Entry {
    std::string name;
    CommodoreFile::Type type;
    bool is_closed;
    bool is_locked;
    unsigned blocks;
    std::size_t offset;  ///< In the image.
  };
  struct Model;

  /// Nothing for any other kind of file. Throws FileError.
  static std::optional<D64Image> read(const std::string& name, std::string_view bytes);
  /// A .d64 of 35 tracks.
  static D64Image blank(std::string_view title);

  /// Such as "d64".
  std::string_view format() const;
  const std::string& bytes() const { return bytes_; }
  /// The disk's name, padded to 16 characters.
  std::string_view title() const;
  /// Five characters: the disk's ID and its DOS's.
  std::string_view id() const;
  unsigned free_blocks() const;
  std::vector<Entry> entries() const;
  CommodoreFile file(const Entry& entry) const;
  /// The header's sector and the directory's, read as a file.
  std::string raw_directory() const;

  /// The rest need this to be true. They change no sector that another file uses, whatever the BAM says.
  bool is_writable() const;
  /// Gives false, and changes nothing, if there is no room.
  bool add(const CommodoreFile& file);
  void scratch(const Entry& entry);
  void rename(const Entry& entry, std::string_view name);

 private:
  struct Block {
    unsigned track;
    unsigned sector;
  };
  struct Chain {
    std::vector<Block> blocks;
    std::string fault;
  };

  D64Image(const Model& model, unsigned tracks, std::string_view bytes);

  unsigned byte(std::size_t at) const { return static_cast<unsigned char>(bytes_[at]); }
  std::size_t index_of(Block block) const { return track_starts_[block.track] + block.sector; }
  std::size_t offset_of(Block block) const;
  Block link_at(std::size_t at) const { return {byte(at), byte(at + 1)}; }
  void set_link(std::size_t at, Block block);
  bool has_read_error(Block block) const;
  Chain chain_from(Block block) const;
  Chain directory() const;
  std::string contents_of(const Chain& chain) const;

  std::vector<Block> blocks_of(const Entry& entry) const;
  /// By index, the blocks that the directory and the files really use.
  std::vector<bool> blocks_in_use() const;
  bool is_marked_free(Block block) const;
  void mark(Block block, bool is_free);
  std::optional<Block> allocate(Block from, const std::vector<bool>& in_use);
  std::optional<std::size_t> allocate_entry(const std::vector<bool>& in_use);

  const Model* model_;
  std::vector<std::size_t> track_starts_;  ///< In blocks, from track 1 to one past the last.
  std::string bytes_;
};

}  // namespace typein
