#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "host/console.hpp"

namespace typein {

/// Who is asking. Only a command that is typed at a terminal's prompt is a person's.
enum class Actor : std::uint8_t { Program, Person };

/// The disk of an emulated machine. Names match whatever their letter case, and only a person may give a path
/// for one. A failure or a refusal is a BASIC error.
class Storage {
 public:
  using Path = std::filesystem::path;

  /// A disk or a tape as one file.
  struct Image {
    std::string name;
    std::string_view bytes;
    bool is_file;         ///< The name is its path on the host. It came in no archive or pipe.
    std::size_t program;  ///< Which of its files was started, from 0.
  };

  virtual ~Storage() = default;

  /// An existing file, for reading.
  virtual std::optional<Path> find(std::string_view name, Actor actor) const = 0;
  /// An existing file in the folder that is written in.
  virtual std::optional<Path> find_writable(std::string_view name) const = 0;
  /// Whether the program that is running made that file, which has not been changed since.
  virtual bool is_own(const Path& path) const = 0;
  /// The files that came in one archive or image with the program, itself included, for reading. Those of its
  /// own folder come first.
  virtual std::vector<Path> mounted() const { return {}; }
  /// The one that the program was started from, if any.
  virtual std::optional<Image> image() const { return std::nullopt; }
  /// All that a program could find(), in the order in which it looks.
  virtual std::vector<Path> readable() const = 0;
  /// Whether the name is a path, or that of a hidden file, a link that leads out, or anything else but a
  /// file.
  virtual bool refuses(std::string_view name) const = 0;
  /// Where a file of that name is written, whether or not it exists.
  virtual Path place(std::string_view name, Actor actor) const = 0;
  /// The names of the files in the folder, in order.
  virtual std::vector<std::string> list() const = 0;

  virtual std::string read(const Path& path) const = 0;
  /// Gives fewer bytes at the end of the file.
  virtual std::string read(const Path& path, std::size_t offset, std::size_t length) const = 0;
  /// Nothing if there is no such file.
  virtual std::optional<std::size_t> size(const Path& path) const = 0;
  /// Whether the first file was last changed before the second. False if that is not known.
  virtual bool is_older(const Path& first, const Path& second) const = 0;

  /// For a file that will be written later, so that a refusal comes before the work is done.
  virtual void claim(const Path& path, Actor actor) = 0;
  virtual void write(const Path& path, std::size_t offset, std::string_view bytes, Actor actor) = 0;
  /// After the last write() for now.
  virtual void close(const Path& path) = 0;
  virtual void replace(const Path& path, std::string_view bytes, Actor actor) = 0;
  virtual void remove(const Path& path, Actor actor) = 0;
  /// Never replaces a file.
  virtual void rename(const Path& from, const Path& to, Actor actor) = 0;
  /// Writes to a file that has been claimed, from a signal handler. With `ends_file`, it ends where the bytes
  /// do.
  virtual void salvage(const Path& path, std::size_t offset, std::string_view bytes,
                       bool ends_file) const noexcept = 0;

  // Which program is running decides which files are its own.

  /// A program that a person loads takes over. One that a program starts from the top acts for both.
  /// The path is empty after NEW, or if what is in memory is no longer just that file's program.
  virtual void program_loaded(const Path& path, Actor actor) = 0;
  /// The program that a person saves has that name from now on, and keeps the files that it has made.
  virtual void program_saved(const Path& path, Actor actor) = 0;
  /// Without its folder or extension. Empty if it has none.
  virtual std::string program_name() const = 0;
  /// At the prompt, files may be edited behind the program's back.
  virtual void end_command() = 0;
};

/// A file that typein itself is to write, such as `--printer paper.txt`.
struct OutputName {
  std::string_view option;
  std::string path;
};

/// The run needs a file that is also one of its outputs. No program can trap this, and nothing is written.
struct OutputClash : std::runtime_error {
  explicit OutputClash(const OutputName& output)
      : runtime_error(std::string(output.option) + " would replace " + output.path +
                      ", which is also one of the files that are read; give the output another name") {}
};

struct StorageRules {
  bool has_consent = false;         ///< For the whole folder.
  Storage::Path state_folder = {};  ///< Empty to remember nothing after the run.
  std::vector<OutputName> outputs = {};
};

/// A folder to write in, with the folder of the `program` to read as well. Each front end defines this.
std::unique_ptr<Storage> open_storage(Console& console, const Storage::Path& folder = ".",
                                      const Storage::Path& program = {}, const StorageRules& rules = {});

}  // namespace typein
