#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "platform/file_use.hpp"

namespace typein {

/// Tells when one of a run's sources has been saved by anything but that run.
///
/// Editors replace a file as often as they write to it, so inotify watches its folder. An event says only
/// when to look: what counts is that the file has another version, and that its writer has finished.
class SaveWatcher {
 public:
  SaveWatcher();

  /// The file need not exist. An assembler's source brings the files that it includes.
  void add(const std::filesystem::path& path);
  void note(const FileUse& use);
  /// The run has ended, perhaps with files open.
  void end_changes();

  int descriptor() const { return inotify_.get(); }
  /// How soon saved_file() should be asked again, if the descriptor stays quiet.
  std::chrono::milliseconds patience() const;
  std::optional<std::filesystem::path> saved_file();

 private:
  using Path = std::filesystem::path;
  using Clock = std::chrono::steady_clock;

  void add(const Path& path, FileVersion version);
  void set_version(const Path& path, FileVersion version);
  void take_events();

  OwnedDescriptor inotify_;
  std::map<Path, FileVersion> sources_;
  std::set<std::pair<int, std::string>> entries_;  ///< Each a folder's watch, and a name in that folder.
  std::set<Path> data_;                            ///< What the run has read, and is no source.
  std::set<Path> changing_;                        ///< By the run. These are resolved.
  Clock::time_point settled_at_;
};

}  // namespace typein
