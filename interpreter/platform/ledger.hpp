#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace typein {

/// Remembers from run to run who made which file. A file stays its maker's only while it holds what the maker
/// left in it, so one that a person has edited or replaced since is theirs.
///
/// A maker is a program's path or an option's name. One with no name is remembered only for as long as this
/// lasts, and so is everything if the ledger cannot be written.
class Ledger {
 public:
  using Path = std::filesystem::path;

  /// `state_folder` may be empty.
  explicit Ledger(const Path& state_folder) : folder_(state_folder.empty() ? "" : state_folder / "made") {}

  bool has(const std::string& maker, const Path& file) const;
  /// The file is the maker's whatever it holds, until seal(). So a run that is killed does not forfeit it.
  void open(const std::string& maker, const Path& file);
  /// The file is the maker's while it holds what it does now. One that is gone is forgotten.
  void seal(const std::string& maker, const Path& file);

 private:
  /// `contents` is a fingerprint, or empty to forget the entry.
  void enter(const std::string& maker, const Path& file, const std::string& contents);
  Path entry_file(const std::string& key) const;

  Path folder_;
  std::map<std::string, std::string> entries_;  ///< Those made here, by key.
};

}  // namespace typein
