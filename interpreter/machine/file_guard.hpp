#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "machine/console.hpp"
#include "machine/ledger.hpp"

namespace typein {

/// Who is asking. Only a command that is typed at a terminal's prompt is a person's.
enum class Actor : std::uint8_t { Program, Person };

/// A file that typein itself is to write, such as `--printer paper.txt`.
struct OutputName {
  std::string_view option;
  std::string path;
};

/// The run needs a file that is also one of its outputs. No program can trap this, and nothing is written.
struct OutputClash : std::runtime_error {
  explicit OutputClash(const OutputName& output);
};

/// Whether two paths lead to one ordinary file, or would once it was made.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

/// The rules on which files a program may change. Storage asks here before it touches any.
///
/// A program may create files, up to a limit, and may change those that it made. Any other needs consent.
/// A refusal is told to the console, and thrown as the machine's own error.
class FileGuard {
 public:
  using Path = std::filesystem::path;

  struct Rules {
    bool has_consent = false;  ///< For the whole folder.
    Path state_folder = {};    ///< Empty to remember nothing after the run.
    std::vector<OutputName> outputs = {};
  };

  enum class Change : std::uint8_t { Write, Delete, Rename };

  /// `program` is empty at the prompt.
  FileGuard(Rules rules, const Path& program, Console& console);
  FileGuard(const FileGuard&) = delete;
  FileGuard& operator=(const FileGuard&) = delete;
  ~FileGuard() { seal_files(); }

  void allow_use(const Path& path) const;
  /// A file that is not there yet becomes the program's.
  void allow_change(const Path& path, Change change, Actor actor);
  /// For one more or one fewer file, and for bytes that are added or taken away.
  void allow_growth(int files, std::ptrdiff_t bytes, Actor actor);
  void count_growth(int files, std::ptrdiff_t bytes, Actor actor);
  /// The program has finished with the file for now, or has deleted it.
  void release(const Path& path);

  // Whose files are whose

  /// A program that a person loads takes over. One that a program starts from the top acts for both.
  /// The path is empty after NEW, or if what is in memory is no longer just that file's program.
  void program_loaded(const Path& path, Actor actor);
  /// The program that a person saves has that name from now on, and keeps the files that it has made.
  void program_saved(const Path& path, Actor actor);
  /// Without its folder or extension. Empty if it has none.
  std::string program_name() const;
  /// At the prompt, files may be edited behind the program's back.
  void end_command();

 private:
  static constexpr int most_files = 1000;
  static constexpr std::ptrdiff_t most_bytes = std::ptrdiff_t{64} << 20;

  std::vector<std::string> makers() const;
  void seal_files();
  bool asks_consent(const Path& path, Change change);
  [[noreturn]] void refuse_growth(std::string_view limit);

  const Rules rules_;
  Console& console_;
  Ledger ledger_;
  std::string program_;  ///< The one that the person started, as the ledger knows it.
  std::string chained_;  ///< The one that it has handed over to, if any.
  std::map<Path, std::vector<std::string>> in_use_;  ///< With their owners.
  std::set<Path> made_;                              ///< Since the program took over.
  std::set<Path> refused_;                           ///< Since the last prompt.
  int files_added_ = 0;
  std::ptrdiff_t bytes_added_ = 0;
  bool has_told_of_limit_ = false;
};

}  // namespace typein
