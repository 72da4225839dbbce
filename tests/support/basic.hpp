// Runs BASIC inside the test's own process.
#pragma once

#include <string>
#include <string_view>

#include "dialect/interpreter.hpp"
#include "platform/scratch_folder.hpp"

namespace typein::test {

/// Makes a file in the folder, and gives its path.
std::string write_file(const ScratchFolder& folder, const std::string& name, std::string_view bytes);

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
