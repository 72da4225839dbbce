// Runs BASIC inside the test's own process.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "dialect/interpreter.hpp"

namespace typein::test {

/// A folder that is removed with all in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  /// Gives the new file's path.
  std::string write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

struct Run {
  std::string output;
  std::string notes;
  Outcome::Kind kind;
};

/// Runs a listing, as the file program.bas in `folder`, with `keys` piped to it.
Run run(const std::string& dialect, std::string_view listing, const std::string& keys = {},
        const ScratchFolder& folder = {});
std::string output_of(const std::string& dialect, std::string_view listing, const std::string& keys = {});
/// Pipes lines to the REPL.
Run converse(const std::string& dialect, const std::string& keys, const ScratchFolder& folder = {});

}  // namespace typein::test
