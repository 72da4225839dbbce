#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/storage.hpp"
#include "machine/spectrum/tape.hpp"

namespace typein::sinclair {

/// The host's name for a file on a tape, without its extension. Any name will do, but for one that starts
/// like a path, which the storage refuses.
std::string host_stem(std::string name, std::size_t longest = spectrum::TapeHeader::name_length);

/// Puts what is saved on the run's tape, and in .tap files of the host.
class TapeRecorder {
 public:
  TapeRecorder(spectrum::Tape& tape, Storage& storage, Console& console)
      : tape_(tape), storage_(storage), console_(console) {}

  /// SAVE. It replaces the file of that name and type, and leaves the others as they are.
  void save(const Storage::Path& path, const spectrum::TapeHeader& header, std::string_view data,
            Actor actor);
  /// For machine code, which saves one block at a time.
  void save_block(const spectrum::TapeBlock& block);
  /// What was saved before this may be replaced by anything of its name and type.
  void begin_command() { saved_.clear(); }

 private:
  using Blocks = std::vector<spectrum::TapeBlock>;

  /// Gives the index of its header.
  std::optional<std::size_t> find_replaced(const Blocks& blocks, const spectrum::TapeHeader& header) const;
  void write_file(const Storage::Path& path, const spectrum::TapeHeader& header,
                  const spectrum::TapeBlock& data, Actor actor);
  void write_nameless(const spectrum::TapeBlock& block);
  void remember(const spectrum::TapeHeader& header);

  spectrum::Tape& tape_;
  Storage& storage_;
  Console& console_;
  std::vector<spectrum::TapeHeader> saved_;      ///< Since the last prompt.
  std::optional<spectrum::TapeHeader> waiting_;  ///< From machine code, for its data.
  bool has_told_of_nameless_ = false;
};

}  // namespace typein::sinclair
