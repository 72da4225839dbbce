// The host's files that a name in LOAD or SAVE stands for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/sinclair/runtime.hpp"
#include "formats/tape_file.hpp"

namespace typein::sinclair {

/// Whether it asks for a program by a name that ends in .bas.
bool names_text(const TapeRequest& request);
/// Whether the name is a path in a person's own command. Any other name stays inside the folder.
bool is_path(const Runtime& basic, const TapeRequest& request);
/// Without its extension.
std::string host_name(const Runtime& basic, const TapeRequest& request);
/// The file that has the whole of the name, or else what a tape's header keeps of it.
std::optional<Storage::Path> find_file(const Runtime& basic, const TapeRequest& request,
                                       std::string_view extension);

struct NamedFiles {
  std::optional<Storage::Path> tape;  ///< Or a +3DOS file.
  std::optional<Storage::Path> text;  ///< The listing that a program is to be read from in its place.
};
/// None for an empty name.
NamedFiles find_named_files(const Runtime& basic, const TapeRequest& request);

bool holds_recordings(const Storage::Path& path, std::string_view bytes);
/// Passes on the warnings. This and the next throw FileError.
TapeFile read_tape(Runtime& basic, const std::string& name, std::string_view bytes);
/// What a tape would hold in place of the file. Empty if there is none.
std::vector<spectrum::TapeBlock> read_named_file(Runtime& basic, const TapeRequest& request,
                                                 const NamedFiles& files);
/// Differs once any file that read_named_file() might take code from has been changed.
std::size_t version_of_code(const Runtime& basic, const TapeRequest& request, const NamedFiles& files);

}  // namespace typein::sinclair
