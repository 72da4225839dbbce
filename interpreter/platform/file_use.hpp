// A run under --watch tells the process that started it which files it reads and writes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "platform/owned_descriptor.hpp"

namespace typein {

/// Differs after any save, even of the same bytes. It is all zeros for a file that is not there.
struct FileVersion {
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t seconds = 0;
  std::int64_t nanoseconds = 0;

  static FileVersion of(const std::filesystem::path& path);
  bool operator==(const FileVersion&) const = default;
};

struct FileUse {
  enum class Kind : std::uint8_t {
    Read,  ///< As a program, code or data.
    Changing,
    Changed,
  };

  Kind kind;
  FileVersion version;
  std::filesystem::path path;
};

/// Call before reading or changing a file, and once a change is complete. Without --watch it does nothing.
void report_use(FileUse::Kind kind, const std::filesystem::path& path);

/// Carries those reports from a child process to its parent.
class FileUseChannel {
 public:
  FileUseChannel();

  /// In the child: has report_use() send its reports here.
  void start_reporting();
  int descriptor() const { return receiver_.get(); }
  /// The next that is waiting, if any.
  std::optional<FileUse> receive();

 private:
  OwnedDescriptor sender_;
  OwnedDescriptor receiver_;
};

}  // namespace typein
