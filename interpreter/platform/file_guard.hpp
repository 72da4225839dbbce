#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "host/storage.hpp"
#include "platform/ledger.hpp"

namespace typein {

/// The rules on which files a program may change. The folder asks here before it touches any.
///
/// A program may create files, and may change those that it made. Any other needs consent.
/// A refusal is told to the console, and thrown as the machine's own error.
class FileGuard {
 public:
  using Path = std::filesystem::path;

  enum class Change : std::uint8_t { Write, Delete, Rename };

  /// `program` is empty at the prompt.
  FileGuard(StorageRules rules, const Path& program, Console& console);
  FileGuard(const FileGuard&) = delete;
  FileGuard& operator=(const FileGuard&) = delete;
  ~FileGuard() { seal_files(); }

  bool is_own(const Path& path) const;
  void allow_use(const Path& path) const;
  /// A file that is not there yet becomes the program's.
  void allow_change(const Path& path, Change change, Actor actor);
  /// The program has finished with the file for now, or has deleted it.
  void release(const Path& path);

  // As for Storage.
  void program_loaded(const Path& path, Actor actor);
  void program_saved(const Path& path, Actor actor);
  std::string program_name() const;
  void end_command();

 private:
  std::vector<std::string> makers() const;
  void seal_files();
  bool asks_consent(const Path& path, Change change);

  const StorageRules rules_;
  Console& console_;
  Ledger ledger_;
  std::string program_;  ///< The one that the person started, as the ledger knows it.
  std::string chained_;  ///< The one that it has handed over to, if any.
  std::map<Path, std::vector<std::string>> in_use_;  ///< With their owners.
  std::set<Path> made_;                              ///< Since the program took over.
  std::set<Path> refused_;                           ///< Since the last prompt.
};

}  // namespace typein
