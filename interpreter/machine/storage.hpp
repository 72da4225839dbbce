#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "machine/file_guard.hpp"
#include "machine/host_file.hpp"

namespace typein {

/// The disk of an emulated machine: one folder of the host that it may write in, and the program's own
/// folder, which it may read. Names match whatever their letter case, and only a person may give a path for
/// one. Failures are BASIC errors.
class Storage {
 public:
  using Path = std::filesystem::path;

  /// `program` is empty at the prompt.
  Storage(Console& console, Path folder = ".", const Path& program = {}, FileGuard::Rules rules = {});

  /// An existing file, for reading.
  std::optional<Path> find(std::string_view name, Actor actor = Actor::Program) const;
  /// An existing file in the folder that is written in.
  std::optional<Path> find_writable(std::string_view name) const;
  /// Whether the name is a path, or that of a hidden file, a link that leads out, or anything else but a
  /// file.
  bool refuses(std::string_view name) const;
  /// Where a file of that name is written, whether or not it exists.
  Path place(std::string_view name, Actor actor = Actor::Program) const;
  /// The names of the files in the folder, in order.
  std::vector<std::string> list() const;

  std::string read(const Path& path) const;
  /// Gives fewer bytes at the end of the file.
  std::string read(const Path& path, std::size_t offset, std::size_t length) const;
  /// Nothing if there is no such file.
  static std::optional<std::size_t> size(const Path& path);

  /// For a file that will be written later, so that a refusal comes before the work is done.
  void claim(const Path& path, Actor actor);
  void write(const Path& path, std::size_t offset, std::string_view bytes, Actor actor);
  void replace(const Path& path, std::string_view bytes, Actor actor);
  void remove(const Path& path, Actor actor);
  /// Never replaces a file.
  void rename(const Path& from, const Path& to, Actor actor);

  FileGuard guard;

 private:
  Path folder_;
  std::optional<Path> program_folder_;
};

}  // namespace typein
