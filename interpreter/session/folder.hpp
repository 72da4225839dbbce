// What the front ends' disks have in common.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/storage.hpp"

namespace typein {

/// Finds and reads the files of a folder, and then those beside the program. A front end adds the writing.
class Folder : public Storage {
 public:
  /// `program` may be empty.
  Folder(Path folder, const Path& program);

  std::optional<Path> find(std::string_view name, Actor actor) const override;
  std::optional<Path> find_writable(std::string_view name) const override;
  std::vector<Path> readable() const override;
  bool refuses(std::string_view name) const override;
  Path place(std::string_view name, Actor actor) const override;
  std::vector<std::string> list() const override;

  std::string read(const Path& path) const override;
  std::string read(const Path& path, std::size_t offset, std::size_t length) const override;
  std::optional<std::size_t> size(const Path& path) const override;
  bool is_older(const Path& first, const Path& second) const override;

 protected:
  /// By how much a file grows, or shrinks.
  static std::ptrdiff_t growth(std::size_t from, std::size_t to) {
    return static_cast<std::ptrdiff_t>(to) - static_cast<std::ptrdiff_t>(from);
  }

 private:
  Path folder_;
  std::optional<Path> program_folder_;
};

/// Limits what one run adds to its folder. A refusal is told to the console, and thrown as a full disk.
class Quota {
 public:
  explicit Quota(Console& console) : console_(console) {}

  /// For one more or one fewer file, and for bytes that are added or taken away.
  void allow(int files, std::ptrdiff_t bytes, Actor actor);
  void count(int files, std::ptrdiff_t bytes, Actor actor);

 private:
  static constexpr int most_files = 1000;
  static constexpr std::ptrdiff_t most_bytes = std::ptrdiff_t{64} << 20;

  [[noreturn]] void refuse(std::string_view limit);

  Console& console_;
  int files_added_ = 0;
  std::ptrdiff_t bytes_added_ = 0;
  bool has_told_of_limit_ = false;
};

}  // namespace typein
