// An assembler's source that a machine's own LOAD finds, in place of the code.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "formats/code_file.hpp"
#include "host/assembler.hpp"
#include "host/storage.hpp"

namespace typein {

struct Inclusion {
  std::string name;
  bool is_source;
};

/// The file that a row of assembler names after INCLUDE or INCBIN.
std::optional<Inclusion> inclusion_in(std::string_view row);

/// A source, and all that it includes.
struct Ingredients {
  std::set<Storage::Path> files;
  std::optional<std::string> stranger;  ///< The first that a program could not have read itself.
};

Ingredients ingredients_of(const Storage& storage, const Storage::Path& source);

/// Nothing if the `build` is to be used instead: it is as new as the source and all that this includes, or
/// the host has no assembler. A program's source may include only the files beside it. Throws FileError.
std::optional<Code> assemble_unless_built(const Storage& storage, Console& console,
                                          const Storage::Path& source,
                                          const std::optional<Storage::Path>& build, Actor actor);

/// Passes on the assembler's warnings. Throws FileError if it has made nothing.
Code code_of(Assembly assembly, const std::string& name, Console& console);

}  // namespace typein
