// What host/files.hpp is made of on a POSIX system.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "host/files.hpp"

namespace typein {

/// The same for every path and symbolic link that leads to a file.
std::filesystem::path resolved(const std::filesystem::path& path);

// These give 0, or the errno of their failure. All are safe in a signal handler.

int write_all(int descriptor, std::string_view bytes) noexcept;
/// Renaming and deleting would get round a file's protection. Its mode counts for root too.
int check_writable(const std::filesystem::path& path) noexcept;
/// With `ends_file`, the file is created if need be, and ends where the bytes do.
int write_at(const std::filesystem::path& path, std::size_t offset, std::string_view bytes,
             bool ends_file = false) noexcept;

/// A file's next contents. They go to a draft beside it, which takes its place only on commit(). A device, a
/// pipe, or the file that a standard stream leads to cannot be replaced, and is written to as it is.
class FileReplacement {
 public:
  explicit FileReplacement(const std::filesystem::path& path);
  FileReplacement(const FileReplacement&) = delete;
  FileReplacement& operator=(const FileReplacement&) = delete;
  ~FileReplacement() { discard(); }

  void write(std::string_view bytes);
  /// For a header that holds the length. A stream keeps the one that it was sent.
  void rewrite_start(std::string_view bytes);
  /// Safe in a signal handler.
  void commit() noexcept;
  /// The same, unless that means waiting for a stream's reader.
  void salvage() noexcept {
    if (!draft_.empty()) commit();
  }

  /// The errno of the first failure, or 0.
  int error() const { return error_; }
  /// Throws FileError if anything has failed.
  void check() const;

 private:
  void flush() noexcept;
  void discard() noexcept;

  std::filesystem::path name_;
  std::filesystem::path target_;  ///< Where the name leads, if it is a link.
  std::filesystem::path draft_;
  int descriptor_ = -1;
  bool replaces_file_ = false;
  std::string unwritten_;
  int error_ = 0;
};

}  // namespace typein
