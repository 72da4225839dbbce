// The cassette recorder: what CLOAD finds, and what CSAVE writes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/container.hpp"
#include "dialect/microsoft/mbasic/cpm_files.hpp"
#include "dialect/microsoft/saved_program.hpp"

namespace typein::microsoft {

/// After the name of a cassette with no BASIC on it.
inline constexpr std::string_view is_system_tape =
    " is a TRS-80 SYSTEM tape, which holds machine code and no BASIC program; --load takes it";

/// The programs of a .cas, as tokenised files. Each is named by its letter, and a number if that is taken.
/// Nothing for any other file, or for a cassette with only machine code. Throws FileError.
std::optional<Container> unpack_cassette(const std::string& name, std::string_view bytes);
/// Of tokenised files, each under the first letter of its name.
std::string pack_cassette(std::string_view extension, std::span<const Member> programs);

class Recorder {
 public:
  struct Recording {
    char name;
    Storage::Path path;  ///< Of the file that holds it.
    ProgramFile file;
  };

  explicit Recorder(Runtime& basic) : basic_(basic) {}

  /// If that program came on a cassette, leaves the cassette in the recorder, wound past it.
  void start_after(const Storage::Path& program);
  /// The next program of that name on the cassette, or one in a file of that name. With no name, the next of
  /// all. Throws BasicError, or Halt for a file that is no BASIC.
  Recording play(std::string_view name);
  /// Whether the program that play() finds is the one in memory. With no name, the file that was last saved
  /// or loaded comes first, since its owner would have rewound the tape to it.
  bool verify(std::string_view name);
  void record(std::string_view name);

 private:
  /// Those of the files that came with the program which are in that cassette, or that folder of an archive.
  std::vector<Recording> mounted_in(const Storage::Path& cassette) const;
  std::optional<Storage::Path> find_file(std::string_view name) const;
  std::optional<std::size_t> find_on_tape(std::string_view name) const;
  /// Gives whether the file is a cassette.
  bool insert(const Storage::Path& path, const ProgramFile& file);
  Recording play_file(const Storage::Path& path, std::string_view name);
  Recording play_at(std::size_t place);

  Runtime& basic_;
  Files names_{basic_.environment.storage, cpm_files};  ///< A cassette is named alike in both editions.
  std::vector<Recording> tape_;
  std::size_t next_ = 0;
  std::optional<Storage::Path> latest_;  ///< The file last saved or loaded, until the cassette is played.
};

}  // namespace typein::microsoft
