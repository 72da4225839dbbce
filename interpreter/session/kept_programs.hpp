#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace typein {

/// A program with edits that were never saved.
struct KeptProgram {
  std::string dialect;
  std::string summary;  ///< One line, by which a person knows it.
  std::string bytes;    ///< In the machine's own format.

  friend bool operator==(const KeptProgram&, const KeptProgram&) = default;
};

/// The latest of them, each in a file of the state folder.
class KeptPrograms {
 public:
  struct Entry {
    std::filesystem::path file;
    std::string time;  ///< When it was kept, by the local clock.
    KeptProgram program;
  };

  explicit KeptPrograms(const std::filesystem::path& state_folder) : folder_(state_folder / "unsaved") {}

  /// Gives its file. Throws FileError.
  std::filesystem::path add(const KeptProgram& program) const;
  static void remove(const std::filesystem::path& file);
  /// The latest first.
  std::vector<Entry> entries() const;

 private:
  /// Likewise.
  std::vector<std::filesystem::path> files() const;

  std::filesystem::path folder_;
};

}  // namespace typein
